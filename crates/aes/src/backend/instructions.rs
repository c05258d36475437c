//! AES instructions: AES-NI, VAES and Arm's.

use bitlane_simd::registers::{load, load_padded, repeat, store, store_truncated};
use bitlane_simd::{Aes, Aligned, Block, Direction, Isa};
use bitlane_simd::{enter, frame, outline, pointer_barrier, unroll};
use bitlane_support::aes::instructions::{Fused, begin, last_round, nine_rounds, round};
use bitlane_support::aes::{Keys, RoundKeys, Table};
use bitlane_support::block::{Batch, Kernel};
use cipher::{Array, InOut, InOutBuf, consts::U16};
use core::marker::PhantomData;

/// The kernel. `keys` is a closure, so that a number of keys which is constant stays so inside `enter!`.
///
/// The closure's type also gives each mode its own copy of `batch`. LLVM inlines that into its one
/// caller, which can then hand over its blocks in registers.
#[derive(Clone, Copy)]
pub struct Instructions<A, K> {
    pub isa: A,
    pub keys: K,
}

impl<'a, A: Aes<Narrow: Aes>, K: Copy + Fn() -> Keys<'a>> Kernel for Instructions<A, K> {
    type BlockSize = U16;
    type BatchSize = A::EightRegisters;

    #[inline(always)]
    fn one<D: Direction>(self, block: InOut<'_, '_, Block>) {
        enter!(self.isa, {
            let blocks = block.into_buf().into_chunks().0;
            Rounds::<D>::of((self.keys)()).registers::<_, 1>(self.isa.narrow(), blocks);
        });
    }

    #[inline(always)]
    fn batch<D: Direction>(self, blocks: InOut<'_, '_, Batch<Self>>) {
        enter!(self.isa, {
            Rounds::<D>::of((self.keys)()).registers::<A, 8>(self.isa, blocks.into_buf());
        });
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        many::<A, D>(self.isa, (self.keys)(), blocks);
    }
}

/// [`Kernel::many`], of which all modes and key sizes share one copy.
#[inline(always)]
fn many<A: Aes<Narrow: Aes>, D: Direction>(
    isa: A,
    keys: Keys<'_>,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    let widest = isa.widest();
    enter!(isa, {
        let rounds = Rounds::<D>::of(keys);
        if blocks.len() >= 8 * A::Widest::BLOCKS {
            // Unlike the rest, this may spill round keys.
            blocks = outline!(isa, callee_stack: 64, rounds.whole_batches(widest, blocks));
        }
        if const { A::Widest::BLOCKS > A::BLOCKS } {
            if blocks.len() > 4 * A::Widest::BLOCKS {
                return outline!(isa, callee_stack: 64, rounds.padded_batch(widest, blocks));
            }
            blocks = rounds.registers::<_, 4>(widest, blocks);
        }
        // These are independent, so the CPU overlaps them.
        blocks = rounds.registers::<A, 4>(isa, blocks);
        blocks = rounds.registers::<A, 2>(isa, blocks);
        blocks = rounds.registers::<A, 1>(isa, blocks);
        if const { A::BLOCKS > 1 } {
            rounds.registers::<_, 1>(isa.narrow(), blocks);
        }
    });
}

/// One block by itself, in place. It needs no stack: the job is two words, which go in registers, and a
/// constant number of `keys` makes it straight code.
pub struct OneBlock<'a, D, const KEYS: usize> {
    pub keys: &'a RoundKeys<KEYS>,
    pub block: &'a mut Block,
    pub direction: PhantomData<D>,
}

impl<D: Direction, const KEYS: usize> Fused for OneBlock<'_, D, KEYS> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        let rounds = Rounds::<D>::of(self.keys.any_size());
        let [output] = rounds.transform(isa, [isa.load_block(self.block)]);
        *self.block = isa.to_block(output);
    }
}

/// The round keys of the direction `D`, cut where the key sizes differ.
#[derive(Clone, Copy)]
pub struct Rounds<'a, D> {
    pub first: &'a Aligned,
    /// The keys that AES-192 (one pair) and AES-256 (two pairs) have beyond those of AES-128.
    pub extra: &'a [[Aligned; 2]],
    pub last_ten: &'a [Aligned; 10],
    direction: PhantomData<D>,
}

impl<'a, D: Direction> Rounds<'a, D> {
    #[inline(always)]
    pub fn of(keys: Keys<'a>) -> Self {
        let keys = keys.table(Table::of::<D>());
        let (early, last_ten) = keys.split_last_chunk().expect("AES has ten rounds or more");
        Self {
            first: &early[0],
            extra: early[1..].as_chunks().0,
            last_ten,
            direction: PhantomData,
        }
    }

    /// The same keys, loaded where they are used. Otherwise LLVM loads them early, and spills them.
    #[inline(always)]
    pub fn pinned(self) -> Self {
        let last_ten = pointer_barrier(self.last_ten);
        Self { last_ten, ..self }
    }

    /// Cipher of FIPS 197 (section 5.1), or the equivalent inverse cipher (section 5.3.5).
    #[inline(always)]
    pub fn transform<A: Aes, const N: usize>(self, isa: A, blocks: [A::V; N]) -> [A::V; N] {
        let mut states = begin::<D, A, N>(isa, blocks, repeat(isa, isa.splat(self.first)));
        self.full_rounds(
            isa,
            &mut states,
            #[inline(always)]
            |_| (),
        );
        last_round::<D, A, N>(isa, states, repeat(isa, isa.splat(&self.last_ten[9])))
    }

    /// Every round but the last, with `after(0..9)` after each of the last nine of them.
    #[inline(always)]
    pub fn full_rounds<A: Aes, const N: usize>(
        self,
        isa: A,
        states: &mut [A::State; N],
        after: impl FnMut(usize),
    ) {
        for pair in self.extra {
            round::<D, A, N>(isa, states, isa.splat(&pair[0]));
            round::<D, A, N>(isa, states, isa.splat(&pair[1]));
        }
        nine_rounds::<D, A, N>(
            isa,
            states,
            #[inline(always)]
            |i| isa.splat(&self.last_ten[i]),
            after,
        );
    }

    /// Transforms as many batches of eight registers as `blocks` has. Returns the rest.
    #[inline(always)]
    fn whole_batches<'i, 'o, A: Aes>(
        self,
        isa: A,
        blocks: InOutBuf<'i, 'o, Block>,
    ) -> InOutBuf<'i, 'o, Block> {
        // A store to the output cannot alias a copy, so LLVM keeps that in registers.
        let copy = *self.last_ten;
        let last_ten = if A::HAS_32_REGISTERS {
            &copy
        } else {
            self.last_ten
        };
        let (batches, rest) = blocks.into_chunks::<A::EightRegisters>();
        for mut batch in batches {
            let output =
                Rounds { last_ten, ..self }.transform::<A, 8>(isa, load(isa, batch.get_in()));
            store(isa, output, batch.get_out());
        }
        rest
    }

    /// Transforms less than a batch, in the time of a whole one.
    #[inline(always)]
    fn padded_batch<A: Aes>(self, isa: A, mut blocks: InOutBuf<'_, '_, Block>) {
        let input = load_padded(isa, Array::slice_as_flattened(blocks.get_in()));
        let mut output = self.transform::<A, 8>(isa, input);
        // Otherwise LLVM moves each last round behind the test of whether it is stored.
        unroll!(for i in 0..8 {
            output[i] = isa.value_barrier(output[i]);
        });
        store_truncated(isa, output, Array::slice_as_flattened_mut(blocks.get_out()));
    }

    /// Transforms the first `N` registers' worth of `blocks`, if it has as many. Returns the rest.
    #[inline(always)]
    pub fn registers<'i, 'o, A: Aes, const N: usize>(
        self,
        isa: A,
        blocks: InOutBuf<'i, 'o, Block>,
    ) -> InOutBuf<'i, 'o, Block> {
        if blocks.len() < N * A::BLOCKS {
            return blocks;
        }
        let (mut part, rest) = blocks.split_at(N * A::BLOCKS);
        frame!(isa, {
            let output = self
                .pinned()
                .transform::<A, N>(isa, load(isa, part.get_in()));
            store(isa, output, part.get_out());
        });
        rest
    }
}
