//! A byte for each cell of one block. SubCells is one lookup, which makes for the shortest round.

use super::bit_moves::Exchanges;
use super::byte_keys::round_key;
use super::byte_moves::{move_slice, regroup};
use super::bytesliced::TRANSPOSE_BYTES;
use super::lanes::VectorLanes;
use crate::engine::Form;
use crate::perm_bits::table;
use crate::sub_cells::TABLES;
use crate::variant::{Size, Variant, each_round};
use bitlane_simd::{Aligned, Block, Direction, Halves, Isa, Lookup, Pair, Shuffle};
use bitlane_simd::{registers, unroll};

/// `N` blocks, each in registers of its own.
#[derive(Clone, Copy)]
pub struct Cells<'a, V: Variant, I, const N: usize> {
    pub isa: I,
    pub keys: &'a <V::Size as Size>::KeyBytes,
}

type Whole<I> = <<I as Shuffle>::Halves as Halves>::Whole;

/// From a byte of each slice to a big-endian row of eight cells.
const INTERLEAVE: Exchanges = Exchanges::new(table!(for p in 0..32 => (p % 8 * 4 + p / 8) ^ 24));
/// The inverse of [`INTERLEAVE`].
const SEPARATE: Exchanges = Exchanges::new(table!(for p in 0..32 => p % 4 * 8 + (p ^ 24) / 4));

#[inline(always)]
fn in_each_word<I: Shuffle>(isa: I, exchanges: &Exchanges, v: I::V) -> I::V {
    exchanges.apply(VectorLanes(isa), Pair([v; 2])).0[0]
}

impl<V: Variant, I: Shuffle, const N: usize> Cells<'_, V, I, N> {
    /// The bit of `slice` in every cell.
    #[inline(always)]
    fn bit(self, slice: usize) -> Whole<I> {
        self.isa
            .halves()
            .load_halves([&Aligned([1 << slice; 16]); 2])
    }

    /// What `round` adds to each cell.
    #[inline(always)]
    fn round_key(self, round: usize) -> Whole<I> {
        let mut slices = round_key::<V::Size, _>(self.isa.halves(), self.keys, round);
        unroll!(for slice in 0..4 {
            slices[slice] = slices[slice] & self.bit(slice);
        });
        self.isa.halves().opaque_halves(registers::sum(slices))
    }

    /// `x` after the moves of `phase`, plus `key`.
    #[inline(always)]
    fn move_cells<D: Direction>(self, x: Whole<I>, phase: usize, key: Whole<I>) -> Whole<I> {
        let halves = self.isa.halves();
        let mut sum = (x & self.bit(3)) ^ key;
        // Slice 1 is ready first, since it crosses between the halves least.
        unroll!(for i in 0..3 {
            let slice = [1, 0, 2][i];
            let moved = move_slice::<V::Size, D, _>(halves, x, phase, slice);
            sum = halves.opaque_halves(sum) ^ (moved & self.bit(slice));
        });
        sum
    }
}

impl<V: Variant, I: Shuffle, const N: usize> Form for Cells<'_, V, I, N> {
    type State = [Whole<I>; N];
    const WIDTH: usize = N;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        let isa = self.isa.single();
        let mut state = [self.bit(0); N];
        unroll!(for i in 0..N {
            let mut v = isa.load_block(&blocks[i]);
            if V::SLICED {
                v = in_each_word(isa, &INTERLEAVE, isa.permute(v, &TRANSPOSE_BYTES));
            }
            let nibbles = [v & isa.repeat(0x0f), isa.high_nibbles(v)];
            state[i] = self.isa.halves().join(regroup::<V::Size, _>(isa, nibbles));
        });
        state
    }

    #[inline(always)]
    fn unpack(self, state: Self::State, blocks: &mut [Block]) {
        let isa = self.isa.single();
        unroll!(for i in 0..N {
            let [low, high] = regroup::<V::Size, _>(isa, self.isa.halves().split(state[i]));
            let mut v = low | high << 4;
            if V::SLICED {
                v = isa.permute(in_each_word(isa, &SEPARATE, v), &TRANSPOSE_BYTES);
            }
            blocks[i] = isa.to_block(v);
        });
    }

    #[inline(always)]
    fn xor(self, a: Self::State, b: Self::State) -> Self::State {
        registers::xor(a, b)
    }

    #[inline(always)]
    fn transform<D: Direction>(self, state: Self::State) -> Self::State {
        let halves = self.isa.halves();
        let (sbox, zero) = (
            &TABLES[usize::from(D::DECRYPT)],
            halves.load_halves([&Aligned::ZERO; 2]),
        );
        let mut x = registers::xor(state, [self.bit(3); N]);
        each_round::<V::Size, D>(
            #[inline(always)]
            |round, phase| {
                let key = self.round_key(round);
                unroll!(for i in 0..N {
                    x[i] = if D::DECRYPT {
                        halves.lookup_halves(sbox, self.move_cells::<D>(x[i] ^ key, phase, zero))
                    } else {
                        self.move_cells::<D>(halves.lookup_halves(sbox, x[i]), phase, key)
                    };
                });
            },
        );
        registers::xor(x, [self.bit(3); N])
    }
}
