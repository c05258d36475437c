//! GCM over AES.

use super::{Cipher, Sealed};
use crate::backend::stitched;
use crate::ghash::HashKey;
use crate::mode::{self, CounterMode, Message};
use aead::{Key, inout::InOutBuf};
use bitlane_aes::cipher::BlockCipherEncrypt;
use bitlane_aes::internal::EncryptOnly;
use bitlane_aes::{Aes128, Aes128Enc, Aes192, Aes192Enc, Aes256, Aes256Enc};
use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, Slide};
use bitlane_simd::{Aligned, Block, HAS_VECTORS};

macro_rules! aes {
    ($name:literal, $both_ways:ident, $encrypt_only:ident) => {
        aes!(@public $name, $both_ways, $encrypt_only);
        aes!(@public $name, $encrypt_only, $encrypt_only);

        impl CounterMode for $encrypt_only {
            #[inline]
            fn encrypt_blocks(&self, blocks: &mut [Block]) {
                BlockCipherEncrypt::encrypt_blocks(self, blocks);
            }

            #[inline]
            fn add_keystream(&self, counter: &Block, blocks: InOutBuf<'_, '_, Block>) {
                mode::add_buffered_keystream(self, counter, blocks);
            }
        }
    };
    (@public $name:literal, $public:ident, $encrypt_only:ident) => {
        impl Cipher for $public {}

        impl Sealed for $public {
            type Expanded = $encrypt_only;
            const GCM_NAME: &str = $name;

            #[inline]
            fn begin(key: &Key<Self>, isa: CarrylessIsa) -> $encrypt_only {
                EncryptOnly::expand(key, isa.aes())
            }

            #[inline]
            fn crypt(key: &$encrypt_only, hash: &HashKey, message: &mut Message<'_>) -> Block {
                match key.instruction_keys() {
                    Some(round_keys) if HAS_VECTORS => {
                        with_instructions(round_keys, hash, message)
                    }
                    _ => mode::crypt(key, hash, message),
                }
            }
        }
    };
}

aes!("Aes128Gcm", Aes128, Aes128Enc);
aes!("Aes192Gcm", Aes192, Aes192Enc);
aes!("Aes256Gcm", Aes256, Aes256Enc);

fn with_instructions(round_keys: &[Aligned], hash: &HashKey, message: &mut Message<'_>) -> Block {
    hash.isa.dispatch(Stitch {
        round_keys,
        hash,
        message,
    })
}

struct Stitch<'a, 'm> {
    round_keys: &'a [Aligned],
    hash: &'a HashKey,
    message: &'a mut Message<'m>,
}

impl CarrylessMethods for Stitch<'_, '_> {
    type Output = Block;

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) -> Block {
        stitched::crypt(isa, self.round_keys, self.hash, self.message)
    }

    #[inline(always)]
    fn shuffles<S: Slide>(self, _: S) -> Block {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) -> Block {
        unreachable!("the cipher has instructions only where the hash does")
    }
}
