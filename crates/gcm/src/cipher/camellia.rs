//! GCM over Camellia.

use super::{Cipher, Sealed};
use crate::mode::CounterMode;
use aead::inout::InOutBuf;
use bitlane_camellia::{Camellia128, Camellia192, Camellia256, internal::SizedKey};
use bitlane_simd::{Block, Selection, bytewise::BytewiseIsa, carryless::CarrylessIsa};

macro_rules! camellia {
    ($name:literal, $public:ident) => {
        impl Cipher for $public {}

        impl Sealed for $public {
            type Expanded = SizedKey<Self::KeySize>;
            const GCM_NAME: &str = $name;

            #[inline]
            fn selection(isa: CarrylessIsa) -> BytewiseIsa {
                same_backend(isa)
            }
        }
    };
}

camellia!("Camellia128Gcm", Camellia128);
camellia!("Camellia192Gcm", Camellia192);
camellia!("Camellia256Gcm", Camellia256);

fn same_backend(isa: CarrylessIsa) -> BytewiseIsa {
    BytewiseIsa::detect(isa.backend()).expect("Camellia asks less of each backend than GCM does")
}

impl<N> CounterMode for SizedKey<N> {
    fn span(&self) -> usize {
        self.key.span()
    }

    fn encrypt_blocks(&self, blocks: &mut [Block]) {
        self.key.encrypt_blocks(blocks);
    }

    fn add_keystream(&self, counter: &Block, blocks: InOutBuf<'_, '_, Block>) {
        self.key.add_keystream(counter, 4, blocks);
    }
}
