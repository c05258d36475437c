//! AES behind the seam.

use crate::key::AesKey;
use bitlane_simd::{Block, Decrypt, Encrypt};
use bitlane_support::block::BlockCore;
use bitlane_support::seam::{Decrypt128, Encrypt128};
use cipher::InOutBuf;

macro_rules! seam {
    ($($keys:literal),+) => {$(
        impl Encrypt128 for AesKey<$keys, false> {
            fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
                self.many::<Encrypt>(blocks);
            }

            fn encrypt_one(&self, block: &mut Block) {
                self.one::<Encrypt>(block.into());
            }
        }

        impl Encrypt128 for AesKey<$keys, true> {
            fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
                self.many::<Encrypt>(blocks);
            }

            fn encrypt_one(&self, block: &mut Block) {
                self.one::<Encrypt>(block.into());
            }
        }

        impl Decrypt128 for AesKey<$keys, true> {
            fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
                self.many::<Decrypt>(blocks);
            }

            fn decrypt_one(&self, block: &mut Block) {
                self.one::<Decrypt>(block.into());
            }
        }
    )+};
}

seam!(11, 13, 15);
