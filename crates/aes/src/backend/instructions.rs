//! AES instructions: AES-NI, VAES and Arm's.

use super::round_by_round::{keys, transform, transform_under};
use crate::engine::{Engine, Registers};
use crate::round_keys::RoundKeys;
use bitlane_simd::registers::{load, store};
use bitlane_simd::{Aes, Block, Direction, Narrow};
use cipher::InOutBuf;

#[derive(Clone, Copy)]
pub struct Instructions<'a, A, const KEYS: usize> {
    pub isa: A,
    pub keys: &'a RoundKeys<KEYS>,
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Instructions<'_, A, KEYS> {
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
        let output =
            transform_under::<D, W, KEYS, N>(isa, isa, self.keys, load(isa, part.get_in()));
        store(isa, output, part.get_out());
        rest
    }
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Engine for Instructions<'_, A, KEYS> {
    type Isa = A;
    type BatchSize = A::EightRegisters;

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
        let isa = self.isa;
        let (batches, mut tail) = blocks.into_chunks::<A::EightRegisters>();
        if !batches.is_empty() {
            let transform = self.batches::<D>();
            for mut batch in batches {
                store(isa, transform(load(isa, batch.get_in())), batch.get_out());
            }
        }
        // The parts are independent, so the CPU overlaps them.
        tail = self.part::<D, A, 4>(isa, tail);
        tail = self.part::<D, A, 2>(isa, tail);
        tail = self.part::<D, A, 1>(isa, tail);
        if A::BLOCKS > 1 {
            self.part::<D, A::Narrow, 1>(isa.narrow(), tail);
        }
    }

    #[inline(always)]
    fn batches<D: Direction>(self) -> impl Fn(Registers<A>) -> Registers<A> {
        // Copies, which a store to the output cannot alias, are free to stay in registers.
        let mut loaded = [self.isa.zero(); KEYS];
        for (register, key) in loaded.iter_mut().zip(keys::<D, KEYS>(self.keys)) {
            *register = self.isa.splat(key);
        }
        #[inline(always)]
        move |blocks| {
            transform::<D, A::V, KEYS, 8>(
                self.isa,
                blocks,
                #[inline(always)]
                |round| loaded[round],
            )
        }
    }
}
