//! AES instructions: AES-NI, VAES and Arm's.

use super::round_by_round::{keys, transform, transform_under};
use super::stitched::Stitched;
use crate::engine::Engine;
use bitlane_simd::registers::{load, load_padded, store, store_truncated};
use bitlane_simd::{
    Aes, Aligned, Block, Direction, Isa, Narrow, frame, pointer_barrier, unroll, unroll_long,
};
use bitlane_support::aes::RoundKeys;
use cipher::{Array, InOutBuf};

/// Round keys at full width. As copies, which a store to the output cannot alias, they are free to
/// stay in registers.
#[inline(always)]
pub fn wide_keys<A: Aes, const KEYS: usize>(isa: A, stored: &[Aligned; KEYS]) -> [A::V; KEYS] {
    let mut keys = [isa.zero(); KEYS];
    unroll_long!(for round in 0..KEYS {
        keys[round] = isa.splat(&stored[round]);
    });
    keys
}

/// The engine of CPUs with AES instructions.
#[derive(Clone, Copy)]
pub struct Instructions<'a, A, const KEYS: usize> {
    pub(crate) isa: A,
    pub(crate) keys: &'a RoundKeys<KEYS>,
}

impl<'a, A: Aes<Narrow: Aes>, const KEYS: usize> Instructions<'a, A, KEYS> {
    /// The same key on the registers for long inputs.
    #[inline(always)]
    pub fn widest(self) -> Instructions<'a, A::Widest, KEYS> {
        let (isa, keys) = (self.isa.widest(), self.keys);
        Instructions { isa, keys }
    }

    /// The cipher for a mode's loop, to get beforehand.
    #[inline(always)]
    pub fn stitched<D: Direction>(self) -> Stitched<A, D, KEYS> {
        Stitched::new(self.isa, self.wide_keys::<D>())
    }

    #[inline(always)]
    fn wide_keys<D: Direction>(self) -> [A::V; KEYS] {
        wide_keys(self.isa, keys::<D, KEYS>(self.keys))
    }

    #[inline(always)]
    fn under<D: Direction, const N: usize>(
        self,
        keys: &[A::V; KEYS],
        blocks: [A::V; N],
    ) -> [A::V; N] {
        transform::<D, A::V, KEYS, N>(
            self.isa,
            blocks,
            #[inline(always)]
            |round| keys[round],
        )
    }

    /// Transforms as many batches as `blocks` has. Returns the rest.
    #[inline(always)]
    fn whole_batches<'i, 'o, D: Direction>(
        self,
        blocks: InOutBuf<'i, 'o, Block>,
    ) -> InOutBuf<'i, 'o, Block> {
        let (isa, (batches, rest)) = (self.isa, blocks.into_chunks::<A::EightRegisters>());
        if !batches.is_empty() {
            frame!(isa, {
                let keys = &self.wide_keys::<D>();
                for mut batch in batches {
                    if const { A::HAS_32_REGISTERS } {
                        let output = self.under::<D, 8>(keys, load(isa, batch.get_in()));
                        store(isa, output, batch.get_out());
                        continue;
                    }
                    // Only half a batch has room beside the keys.
                    unroll!(for half in 0..2 {
                        let first = 4 * A::BLOCKS * half;
                        let output = self.under::<D, 4>(keys, load(isa, &batch.get_in()[first..]));
                        store(isa, output, &mut batch.get_out()[first..]);
                    });
                }
            });
        }
        rest
    }

    /// Transforms less than a batch, in the time of a whole one.
    #[inline(always)]
    fn padded_batch<D: Direction>(self, mut blocks: InOutBuf<'_, '_, Block>) {
        let isa = self.isa;
        frame!(isa, {
            let input = load_padded(isa, Array::slice_as_flattened(blocks.get_in()));
            let mut output = self.under::<D, 8>(&self.wide_keys::<D>(), input);
            unroll!(for i in 0..8 {
                output[i] = isa.value_barrier(output[i]);
            });
            store_truncated(isa, output, Array::slice_as_flattened_mut(blocks.get_out()));
        });
    }

    /// Transforms the first `N` registers' worth of `blocks`, if it has as many. Returns the rest.
    #[inline(always)]
    fn part<'i, 'o, D: Direction, W: Aes, const N: usize>(
        self,
        isa: W,
        blocks: InOutBuf<'i, 'o, Block>,
    ) -> InOutBuf<'i, 'o, Block> {
        if blocks.len() < N * W::BLOCKS {
            return blocks;
        }
        let (mut part, rest) = blocks.split_at(N * W::BLOCKS);
        frame!(isa, {
            let mut output = transform_under::<D, W, KEYS, N>(
                isa,
                isa,
                pointer_barrier(self.keys),
                load(isa, part.get_in()),
            );
            // Otherwise LLVM moves each block's rounds down to its first use, one block after another.
            unroll!(for i in 0..N {
                output[i] = isa.value_barrier(output[i]);
            });
            store(isa, output, part.get_out());
        });
        rest
    }
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Engine for Instructions<'_, A, KEYS> {
    type Isa = A;
    type BatchSize = A::EightRegisters;
    const INSTRUCTIONS: bool = true;

    #[inline(always)]
    fn isa(self) -> A {
        self.isa
    }

    #[inline(always)]
    fn one<D: Direction>(self, block: Narrow<A>) -> Narrow<A> {
        let narrow = self.isa.narrow();
        transform_under::<D, A::Narrow, KEYS, 1>(narrow, narrow, self.keys, [block])[0]
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        let (isa, mut tail) = (self.isa, blocks);
        if const { A::Widest::BLOCKS > A::BLOCKS } {
            tail = self.widest().whole_batches::<D>(tail);
            if tail.len() > 8 * A::BLOCKS {
                return self.widest().padded_batch::<D>(tail);
            }
        }
        tail = self.whole_batches::<D>(tail);
        // The parts are independent, so the CPU overlaps them.
        tail = self.part::<D, A, 4>(isa, tail);
        tail = self.part::<D, A, 2>(isa, tail);
        tail = self.part::<D, A, 1>(isa, tail);
        if A::BLOCKS > 1 {
            self.part::<D, A::Narrow, 1>(isa.narrow(), tail);
        }
    }

    #[inline(always)]
    fn few<D: Direction>(self, blocks: &mut [Block]) {
        let isa = self.isa.narrow();
        let mut blocks = InOutBuf::from(blocks);
        while blocks.len() >= 5 {
            blocks = self.part::<D, _, 5>(isa, blocks);
        }
        blocks = self.part::<D, _, 4>(isa, blocks);
        blocks = self.part::<D, _, 3>(isa, blocks);
        blocks = self.part::<D, _, 2>(isa, blocks);
        self.part::<D, _, 1>(isa, blocks);
    }
}
