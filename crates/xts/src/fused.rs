//! The tweaks in vector registers, where a cipher can compute them between its rounds.
//!
//! The tweak of a block is x^8 times that of the block eight before, which is a shift by one byte and a
//! reduction.

use crate::mode::Tweak;
use bitlane_simd::{Doubling, Isa};
use bitlane_support::seam::xex::{Batch, BatchMasks, VectorMasks};

struct Tweaks<'a, I: Isa> {
    isa: I,
    current: &'a mut Batch<I>,
    next: &'a mut Batch<I>,
    /// The register of `current` that `next` is derived from, but only right in its top bytes. Those decide
    /// the reductions, and follow from the previous batch by shifts alone. So one batch's reductions need
    /// not wait for those of the batch before.
    top_bytes: I::V,
    reductions: I::V,
}

/// The registers that hold eight blocks.
const fn lag<I: Isa>() -> usize {
    8 / I::BLOCKS
}

impl VectorMasks for Tweak {
    #[inline(always)]
    fn batches<I: Isa>(self, isa: I, room: [&mut Batch<I>; 2]) -> impl BatchMasks<I> {
        let ([current, next], t) = (room, isa.load_block(&self.0.into()));
        for (i, register) in current[..lag::<I>()].iter_mut().enumerate() {
            *register = t.multiples_le(i);
        }
        let reductions = current[0].reductions_le();
        for i in 0..8 - lag::<I>() {
            current[i + lag::<I>()] = current[i].times_x8_le(reductions, i);
        }
        let top_bytes = current[8 - lag::<I>()];
        Tweaks {
            isa,
            current,
            next,
            top_bytes,
            reductions,
        }
    }
}

impl<I: Isa> BatchMasks<I> for Tweaks<'_, I> {
    #[inline(always)]
    fn table(&self) -> &Batch<I> {
        self.current
    }

    #[inline(always)]
    fn base(&self) -> I::V {
        self.isa.zero()
    }

    /// Step 0 finds the reductions, and each later step one register.
    #[inline(always)]
    fn prepare(&mut self, step: usize) {
        let (isa, start) = (self.isa, 8 - lag::<I>());
        if let Some(i) = step.checked_sub(1) {
            let earlier = match i.checked_sub(lag::<I>()) {
                Some(earlier) => self.next[earlier],
                None => self.current[start + i],
            };
            self.next[i] = earlier.times_x8_le(self.reductions, i);
        } else {
            self.reductions = isa.value_barrier(self.top_bytes.reductions_le());
            self.top_bytes = self.current[start];
            for _ in 0..I::BLOCKS {
                self.top_bytes = self.top_bytes.times_x8_le(isa.zero(), 0);
            }
        }
    }

    #[inline(always)]
    fn advance(&mut self, in_registers: bool) {
        if in_registers {
            *self.current = *self.next;
        } else {
            core::mem::swap(&mut self.current, &mut self.next);
        }
    }
}
