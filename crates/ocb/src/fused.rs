//! The offsets in vector registers, where a cipher can compute them between its rounds.
//!
//! A group of `n` blocks follows a block `i` that is a multiple of `n`, so `ntz(i + j) = ntz(j)` for all
//! but its last block. Those offsets are `Offset_i` XOR constants of the key.

use crate::mode::{L, Offsets};
use bitlane_simd::{Isa, registers::xor, unroll_long};
use bitlane_support::seam::xex::{MaskGroups, VectorMasks, gather_group};

struct Groups<'a, I: Isa> {
    isa: I,
    l: &'a L,
    i: usize,
    /// `Offset_i` XOR the addend, in every block.
    offset: I::V,
    /// For each block `j` of a group, from 1, the XOR of `L_{ntz(1)}` to `L_{ntz(j)}`. The last block
    /// lacks its own term.
    constants: [I::V; 4],
}

impl VectorMasks for Offsets<'_> {
    #[inline(always)]
    fn groups<I: Isa>(self, isa: I, addend: I::V) -> impl MaskGroups<I> {
        let Self { l, i, offset } = self;
        debug_assert!(i.is_multiple_of(4 * I::BLOCKS));
        let (narrow, mut sums) = (isa.narrow(), [isa.narrow().zero(); 16]);
        unroll_long!(for j in 0..(4 * I::BLOCKS - 1) {
            sums[j] ^= narrow.load_block(&l.get((j + 1).trailing_zeros()).into());
            sums[j + 1] = sums[j];
        });
        let constants = gather_group(isa, &sums);
        Groups {
            isa,
            l,
            i,
            offset: isa.load_block(&offset.into()) ^ addend,
            constants,
        }
    }
}

impl<I: Isa> MaskGroups<I> for Groups<'_, I> {
    #[inline(always)]
    fn next(&mut self) -> [I::V; 4] {
        let (isa, narrow, last) = (self.isa, self.isa.narrow(), I::BLOCKS - 1);
        self.i += 4 * I::BLOCKS;
        let last_term = narrow.load_block(&self.l.get(self.i.trailing_zeros()).into());
        let mut masks = xor(self.constants, [self.offset; 4]);
        masks[3] ^= isa.gather(
            #[inline(always)]
            |block| {
                if block == last {
                    last_term
                } else {
                    narrow.zero()
                }
            },
        );
        self.offset = isa.broadcast(isa.block(masks[3], last));
        masks
    }
}
