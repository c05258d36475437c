//! The offsets in vector registers.
//!
//! A batch of `n` blocks follows a block `i` that is a multiple of `n`, so `ntz(i + j) = ntz(j)` for all
//! but its last block. Those offsets are `Offset_i` XOR constants of the key.

use crate::mode::{L, Offsets};
use bitlane_simd::Isa;
use bitlane_support::seam::xex::{Batch, BatchMasks, VectorMasks};

struct BatchOffsets<'a, 'b, I: Isa> {
    isa: I,
    l: &'a L,
    /// The number of this batch's last block.
    end: usize,
    /// `Offset_i`, in every block.
    base: I::V,
    /// `Offset_{i+j} ^ Offset_i`, for `j` from 1 to `n`.
    table: &'b mut Batch<I>,
    /// The last register of the table without `L_{ntz(end)}`, the only term that differs between batches.
    constant: I::V,
}

impl VectorMasks for Offsets<'_> {
    #[inline(always)]
    fn batches<I: Isa>(self, isa: I, [table, _]: [&mut Batch<I>; 2]) -> impl BatchMasks<I> {
        let (Self { l, i, offset }, narrow, n) = (self, isa.narrow(), 8 * I::BLOCKS);
        debug_assert!(i.is_multiple_of(n));
        let mut sum = narrow.zero();
        for (register, entry) in table.iter_mut().enumerate() {
            let mut sums = [sum; 4];
            for (block, slot) in sums[..I::BLOCKS].iter_mut().enumerate() {
                let j = register * I::BLOCKS + block + 1;
                if j < n {
                    sum ^= narrow.load_block(&l.of_ntz(j).into());
                }
                *slot = sum;
            }
            // Otherwise LLVM stores it block by block, and its first load stalls.
            *entry = isa.value_barrier(isa.gather(
                #[inline(always)]
                |block| sums[block],
            ));
        }
        let mut offsets = BatchOffsets {
            isa,
            l,
            end: i,
            base: isa.load_block(&offset.into()),
            constant: table[7],
            table,
        };
        offsets.complete_table();
        offsets
    }
}

impl<I: Isa> BatchOffsets<'_, '_, I> {
    /// Moves `end` on by a batch, and gives that block its `L_{ntz(end)}`.
    #[inline(always)]
    fn complete_table(&mut self) {
        let (isa, narrow) = (self.isa, self.isa.narrow());
        self.end += 8 * I::BLOCKS;
        let mut terms = [narrow.zero(); 4];
        terms[I::BLOCKS - 1] = narrow.load_block(&self.l.of_ntz(self.end).into());
        self.table[7] = self.constant
            ^ isa.gather(
                #[inline(always)]
                |block| terms[block],
            );
    }
}

impl<I: Isa> BatchMasks<I> for BatchOffsets<'_, '_, I> {
    #[inline(always)]
    fn table(&self) -> &Batch<I> {
        self.table
    }

    #[inline(always)]
    fn base(&self) -> I::V {
        self.base
    }

    #[inline(always)]
    fn prepare(&mut self, _: usize) {}

    #[inline(always)]
    fn advance(&mut self, _: bool) {
        self.base ^= self
            .isa
            .broadcast(self.isa.block(self.table[7], I::BLOCKS - 1));
        self.complete_table();
    }
}
