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
    /// The register of `current` that leads to the first of `next`. Each batch waits for it, so it does
    /// not go through memory.
    lead: I::V,
    /// Its [`Doubling::reductions_le`].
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
        let lead = current[8 - lag::<I>()];
        Tweaks {
            isa,
            current,
            next,
            lead,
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
        let Some(i) = step.checked_sub(1) else {
            return self.reductions = self.isa.value_barrier(self.lead.reductions_le());
        };
        let earlier = match i.checked_sub(lag::<I>()) {
            Some(earlier) => self.next[earlier],
            None if i == 0 => self.lead,
            None => self.current[8 - lag::<I>() + i],
        };
        self.next[i] = earlier.times_x8_le(self.reductions, i);
        if i == 8 - lag::<I>() {
            self.lead = self.next[i];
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
