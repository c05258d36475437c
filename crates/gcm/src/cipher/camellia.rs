//! GCM over Camellia.

use super::{Cipher, Sealed};
use crate::mode::CounterMode;
use aead::{Key, inout::InOutBuf};
use bitlane_camellia::{Camellia128, Camellia192, Camellia256, internal::CamelliaKey};
use bitlane_simd::{Block, Selection, bytewise::BytewiseIsa, carryless::CarrylessIsa};

macro_rules! camellia {
    ($name:literal, $public:ident) => {
        impl Cipher for $public {}

        impl Sealed for $public {
            type Expanded = CamelliaKey;
            const GCM_NAME: &str = $name;

            #[inline]
            fn begin(key: &Key<Self>, isa: CarrylessIsa) -> CamelliaKey {
                CamelliaKey::blank(key.len(), same_backend(isa))
            }

            #[inline]
            fn fill(expanded: &mut CamelliaKey, key: &Key<Self>) {
                expanded.fill(key);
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

impl CounterMode for CamelliaKey {
    fn span(&self) -> usize {
        Self::span(self)
    }

    fn encrypt_blocks(&self, blocks: &mut [Block]) {
        Self::encrypt_blocks(self, blocks);
    }

    fn add_keystream(&self, counter: &Block, blocks: InOutBuf<'_, '_, Block>) {
        Self::add_keystream(self, counter, 4, blocks);
    }
}
