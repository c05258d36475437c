//! Camellia behind the seam for XTS and OCB. Its rounds take so long that the masks can have passes of
//! their own.

use crate::bulk::transform;
use crate::key::{CamelliaKey, SizedKey};
use bitlane_simd::Block;
use bitlane_simd::bytewise::{Affine, Bytewise, BytewiseMethods, SubBytes};
use bitlane_support::seam::xex::{Checksums, VectorMasks, Xex128, XexKey};
use bitlane_support::seam::xex::{add_masks, add_masks_in_vectors};
use bitlane_support::seam::{Decrypt128, Encrypt128};
use cipher::InOutBuf;

impl<N> XexKey for SizedKey<N> {
    #[inline(always)]
    fn xex128(&self) -> impl Xex128 {
        AnySize(&self.0)
    }
}

/// A key whose size is a run-time value.
struct AnySize<'a>(&'a CamelliaKey);

impl Encrypt128 for AnySize<'_> {
    #[inline]
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        transform(self.0, false, blocks);
    }
}

impl Decrypt128 for AnySize<'_> {
    #[inline]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        transform(self.0, true, blocks);
    }
}

impl Xex128 for AnySize<'_> {
    #[inline]
    fn add_masks(&self, masks: impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
        self.0.isa.dispatch(AddMasks(masks, blocks))
    }
}

struct AddMasks<'i, 'o, M>(M, InOutBuf<'i, 'o, Block>);

impl<M: VectorMasks> BytewiseMethods for AddMasks<'_, '_, M> {
    type Output = Checksums;

    #[inline(always)]
    fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn shuffles<B: Bytewise>(self, isa: B) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn portable(self) -> Checksums {
        add_masks(self.0, self.1)
    }
}
