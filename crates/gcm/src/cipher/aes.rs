//! GCM over AES.

use super::{Cipher, Sealed};
use crate::backend::stitched;
use crate::ghash::HashKey;
use crate::mode::{self, CounterMode, Message};
use aead::inout::InOutBuf;
use bitlane_aes::internal::AesKey;
use bitlane_aes::{Aes128, Aes128Enc, Aes192, Aes192Enc, Aes256, Aes256Enc};
use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{AesIsa, Aligned, Block, Encrypt, HAS_VECTORS};
use bitlane_support::block::BlockCore;

impl<const KEYS: usize> CounterMode for AesKey<KEYS, false> {
    fn encrypt_blocks(&self, blocks: &mut [Block]) {
        self.many::<Encrypt>(blocks.into());
    }

    fn add_keystream(&self, counter: &Block, blocks: InOutBuf<'_, '_, Block>) {
        mode::add_buffered_keystream(self, counter, blocks);
    }
}

macro_rules! aes {
    ($name:literal, $keys:literal: $($public:ident),+) => {$(
        impl Cipher for $public {}

        impl Sealed for $public {
            type Expanded = AesKey<$keys, false>;
            const GCM_NAME: &str = $name;

            #[inline]
            fn selection(isa: CarrylessIsa) -> AesIsa {
                isa.aes()
            }

            #[inline]
            fn crypt(key: &Self::Expanded, hash: &HashKey, message: &mut Message<'_>) -> Block {
                match key.instruction_keys() {
                    Some(round_keys) if HAS_VECTORS => {
                        with_instructions(round_keys, hash, message)
                    }
                    _ => mode::crypt(key, hash, message),
                }
            }
        }
    )+};
}

aes!("Aes128Gcm", 11: Aes128, Aes128Enc);
aes!("Aes192Gcm", 13: Aes192, Aes192Enc);
aes!("Aes256Gcm", 15: Aes256, Aes256Enc);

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
    fn shuffles<S: ShiftInByte>(self, _: S) -> Block {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) -> Block {
        unreachable!("the cipher has instructions only where the hash does")
    }
}
