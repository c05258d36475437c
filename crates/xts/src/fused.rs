//! The tweaks in vector registers, where a cipher can compute them between its rounds.

use crate::mode::Tweak;
use bitlane_simd::{Aligned, Doubling, Isa, table, unroll, unroll_long};
use bitlane_support::seam::xex::{MaskGroups, VectorMasks, gather_group};

/// [`Doubling`] is big-endian, and XTS little-endian.
const REVERSED: Aligned = table!(|i| 15 - i);

/// The next group of tweaks, each with its bytes reversed.
struct Groups<I: Isa> {
    isa: I,
    reversed: [I::V; 4],
    addend: I::V,
}

impl VectorMasks for Tweak {
    #[inline(always)]
    fn groups<I: Isa>(self, isa: I, addend: I::V) -> impl MaskGroups<I> {
        let narrow = isa.narrow();
        let mut tweaks = [narrow.permute(narrow.load_block(&self.0.into()), &REVERSED); 16];
        unroll_long!(for j in 0..(4 * I::BLOCKS - 1) {
            tweaks[j + 1] = tweaks[j].double();
        });
        let reversed = gather_group(isa, &tweaks);
        Groups {
            isa,
            reversed,
            addend,
        }
    }
}

impl<I: Isa> MaskGroups<I> for Groups<I> {
    #[inline(always)]
    fn next(&mut self) -> [I::V; 4] {
        let mut masks = self.reversed;
        unroll!(for i in 0..4 {
            masks[i] = self.isa.permute(masks[i], &REVERSED) ^ self.addend;
        });
        self.reversed = Doubling::continue_doubling(self.reversed);
        masks
    }
}
