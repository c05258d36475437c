//! AES behind the seam for XTS and OCB.

use crate::backend::xex::Xex;
use crate::{bulk, key::AesKey};
use bitlane_simd::{Aes, AesIsa, AesMethods, Block, Block128, Decrypt, Lookup};
use bitlane_support::aes::{Keys, instructions::Fused};
use bitlane_support::seam::xex::{Checksums, VectorMasks, Xex128, XexKey};
use bitlane_support::seam::xex::{add_masks, add_masks_in_vectors, xex_in_passes};
use bitlane_support::seam::{Decrypt128, Encrypt128};
use cipher::InOutBuf;

impl<const KEYS: usize> XexKey for AesKey<KEYS, true> {
    #[inline(always)]
    fn xex128(&self) -> impl Xex128 {
        let (keys, isa) = self.any_size::<Decrypt>();
        Invertible { keys, isa }
    }
}

/// A key for both directions, whose size is a run-time value.
struct Invertible<'a> {
    keys: Keys<'a>,
    isa: AesIsa,
}

impl Encrypt128 for Invertible<'_> {
    #[inline(always)]
    fn encrypt(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        bulk::encrypt(self.keys, self.isa, &mut blocks);
    }

    #[inline(always)]
    fn encrypt_one(&self, block: &mut Block) {
        bulk::encrypt_one(self.keys, self.isa, block.into());
    }
}

impl Decrypt128 for Invertible<'_> {
    #[inline(always)]
    fn decrypt(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        bulk::decrypt(self.keys, self.isa, &mut blocks);
    }

    #[inline(always)]
    fn decrypt_one(&self, block: &mut Block) {
        bulk::decrypt_one(self.keys, self.isa, block.into());
    }
}

impl Xex128 for Invertible<'_> {
    #[inline]
    fn add_masks(&self, masks: impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
        self.isa.dispatch(AddMasks(masks, blocks))
    }

    #[inline]
    fn xex(
        &self,
        decrypt: bool,
        masks: impl VectorMasks,
        mut blocks: InOutBuf<'_, '_, Block>,
    ) -> Block128 {
        let fused = Xex {
            keys: self.keys,
            decrypt,
            masks,
            blocks: blocks.reborrow(),
        };
        let checksum = fused.try_on(self.isa);
        checksum.unwrap_or_else(|| xex_in_passes(self, decrypt, masks, blocks))
    }
}

struct AddMasks<'i, 'o, M>(M, InOutBuf<'i, 'o, Block>);

impl<M: VectorMasks> AesMethods for AddMasks<'_, '_, M> {
    type Output = Checksums;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn portable(self) -> Checksums {
        add_masks(self.0, self.1)
    }
}
