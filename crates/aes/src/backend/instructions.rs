//! AES instructions: AES-NI, VAES and Arm's.

use super::round_by_round::{keys, transform, transform_under};
use crate::engine::Engine;
use crate::round_keys::RoundKeys;
use bitlane_simd::registers::{load, store};
use bitlane_simd::{Aes, Block, Direction, Narrow, Vector, outline, reload, unroll, unroll_rounds};
use cipher::InOutBuf;

/// Enough registers to keep the AES units of any core busy.
type Registers<A> = [Vector<A>; 8];

/// The engine of CPUs with AES instructions.
#[derive(Clone, Copy)]
pub struct Instructions<'a, A, const KEYS: usize> {
    pub(crate) isa: A,
    pub(crate) keys: &'a RoundKeys<KEYS>,
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Instructions<'_, A, KEYS> {
    /// Transforms eight registers, and runs `between(0..)` after each round but the last.
    ///
    /// That is how a mode keeps the other vector units busy: a core looks too short a way ahead to
    /// overlap a whole batch with the work that follows it.
    #[inline(always)]
    pub fn stitch<D: Direction>(
        self,
        mut blocks: Registers<A>,
        mut between: impl FnMut(usize),
    ) -> Registers<A> {
        let (isa, keys) = (self.isa, reload(keys::<D, KEYS>(self.keys)));
        let first_key = isa.splat(&keys[0]);
        let mut states = [isa.begin::<D>(blocks[0], first_key); 8];
        unroll!(for i in 0..8 {
            states[i] = isa.begin::<D>(blocks[i], first_key);
        });
        unroll_rounds!(for round in 0..(KEYS - 2) {
            let key = isa.splat(&keys[1 + round]);
            unroll!(for i in 0..8 {
                states[i] = isa.opaque_state(isa.round::<D>(states[i], key));
            });
            between(round);
        });
        let last_key = isa.splat(&keys[KEYS - 1]);
        unroll!(for i in 0..8 {
            blocks[i] = isa.opaque(isa.last_round::<D>(states[i], last_key));
        });
        blocks
    }

    /// A function that transforms eight registers, for a loop to call.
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
    fn few<D: Direction>(self, blocks: &mut [Block]) {
        let isa = self.isa.narrow();
        outline!(self.isa, {
            let mut blocks = InOutBuf::from(blocks);
            while blocks.len() >= 8 {
                blocks = self.part::<D, _, 8>(isa, blocks);
            }
            blocks = self.part::<D, _, 4>(isa, blocks);
            blocks = self.part::<D, _, 2>(isa, blocks);
            self.part::<D, _, 1>(isa, blocks);
        });
    }
}
