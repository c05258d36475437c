//! Camellia behind the seam for XTS and OCB. Its rounds take so long that the masks can have passes of
//! their own.

use crate::bulk::transform;
use crate::key::{CamelliaKey, SizedKey};
use bitlane_simd::bytewise::{Affine, Bytewise, BytewiseMethods, SubBytes};
use bitlane_simd::{Block, Portable, outline};
use bitlane_support::seam::xex::{Checksums, VectorMasks, Xex128, XexJob, XexKey};
use bitlane_support::seam::xex::{add_masks, add_masks_in_vectors};
use cipher::InOutBuf;

impl<Size> XexKey for SizedKey<Size> {
    #[inline(always)]
    fn run<J: XexJob<N>, const N: usize>(keys: [&Self; N], job: &mut J) -> J::Output {
        run(&core::array::from_fn(|i| AnySize(&keys[i].0)), job)
    }
}

#[inline(always)]
fn run<J: XexJob<N>, const N: usize>(keys: &[AnySize<'_>; N], job: &mut J) -> J::Output {
    outline!(Portable, job.run(keys))
}

/// A key whose size is a run-time value.
struct AnySize<'a>(&'a CamelliaKey);

impl Xex128 for AnySize<'_> {
    #[inline(always)]
    fn crypt(&self, decrypt: bool, blocks: &mut [Block]) {
        transform(self.0, decrypt, blocks.into());
    }

    #[inline]
    fn add_masks(&self, masks: &impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
        self.0.isa.dispatch(AddMasks(masks, blocks))
    }
}

struct AddMasks<'a, M>(&'a M, InOutBuf<'a, 'a, Block>);

impl<M: VectorMasks> BytewiseMethods for AddMasks<'_, M> {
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
