//! A byte for each bit of the state, holding that bit of eight blocks. A slice is two registers, and
//! a move at most one shuffle of each. AVX2 runs eight more blocks in its upper halves.

use super::byte_keys::round_key;
use super::byte_moves::{move_slice, regroup};
use crate::engine::{Batch, Form};
use crate::perm_bits::table;
use crate::sub_cells;
use crate::variant::{Size, Variant, each_round};
use bitlane_simd::registers::{self, load, store};
use bitlane_simd::{Aligned, Block, Direction, Isa, Pair, Paired, Shuffle, unroll};

#[derive(Clone, Copy)]
pub struct Bytesliced<'a, V: Variant, I> {
    pub isa: I,
    pub keys: &'a <V::Size as Size>::KeyBytes,
}

/// Transposes a block as a matrix of 4 by 4 bytes.
pub const TRANSPOSE_BYTES: Aligned = Aligned(table!(for i in 0..16 => (i % 4 * 4 + i / 4) as u8));

impl<V: Variant, I: Shuffle> Form for Bytesliced<'_, V, I> {
    type State = [Pair<I::V>; 4];
    const WIDTH: usize = 8 * I::BLOCKS;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        let isa = self.isa;
        let bits = transpose_bits(isa, load(isa, blocks));
        let mut state = [Pair([isa.zero(); 2]); 4];
        if V::SLICED {
            // Word `j` of every register belongs to slice `j`.
            unroll!(for half in 0..2 {
                let words = [bits[6 + half], bits[4 + half], bits[2 + half], bits[half]];
                let slices = isa.transpose_words(words);
                unroll!(for j in 0..4 {
                    state[j].0[half] = isa.permute(slices[j], &TRANSPOSE_BYTES);
                });
            });
        } else {
            unroll!(for j in 0..4 {
                state[j] = Pair(regroup::<V::Size, I>(isa, [bits[j], bits[4 + j]]));
            });
        }
        state
    }

    #[inline(always)]
    fn unpack(self, state: Self::State, blocks: &mut [Block]) {
        let isa = self.isa;
        let mut bits = [isa.zero(); 8];
        if V::SLICED {
            unroll!(for half in 0..2 {
                let mut slices = [isa.zero(); 4];
                unroll!(for j in 0..4 {
                    slices[j] = isa.permute(state[j].0[half], &TRANSPOSE_BYTES);
                });
                [bits[6 + half], bits[4 + half], bits[2 + half], bits[half]] =
                    isa.transpose_words(slices);
            });
        } else {
            unroll!(for j in 0..4 {
                [bits[j], bits[4 + j]] = regroup::<V::Size, I>(isa, state[j].0);
            });
        }
        store(isa, transpose_bits(isa, bits), blocks);
    }

    #[inline(always)]
    fn xor(self, a: Self::State, b: Self::State) -> Self::State {
        registers::xor(a, b)
    }

    #[inline(always)]
    fn transform<D: Direction>(self, mut x: Self::State) -> Self::State {
        let (halves, ones) = (Paired(self.isa), Pair([self.isa.repeat(0xff); 2]));
        x[3] ^= ones;
        each_round::<V::Size, D>(
            #[inline(always)]
            |round, phase| {
                let key = round_key::<V::Size, _, 0xff>(halves, self.keys, round);
                x = if D::DECRYPT {
                    registers::xor(x, key)
                } else {
                    sub_cells::forward(x, ones)
                };
                unroll!(for slice in 0..3 {
                    x[slice] = move_slice::<V::Size, D, _>(halves, x[slice], phase, slice);
                });
                x = if D::DECRYPT {
                    sub_cells::inverse(x, ones)
                } else {
                    registers::xor(x, key)
                };
            },
        );
        x[3] ^= ones;
        x
    }
}

impl<'a, V: Variant, I: Shuffle> Batch for Bytesliced<'a, V, I> {
    type Blocks = <V::Size as Size>::Blocks<I::EightRegisters, I::SixteenRegisters>;
    type Narrow = Bytesliced<'a, V, I::Single>;

    #[inline(always)]
    fn narrow(self) -> Self::Narrow {
        let (isa, keys) = (self.isa.single(), self.keys);
        Bytesliced { isa, keys }
    }
}

/// In each byte, bit `i` of register `j` trades places with bit `j` of register `i`.
#[inline(always)]
fn transpose_bits<I: Isa>(isa: I, mut x: [I::V; 8]) -> [I::V; 8] {
    unroll!(for level in 0..3 {
        let (distance, mask) = (1 << level, isa.repeat([0x55, 0x33, 0x0f][level]));
        unroll!(for i in 0..8 {
            if i & distance == 0 {
                let difference = ((x[i] >> distance as u32) ^ x[i | distance]) & mask;
                x[i | distance] ^= difference;
                x[i] ^= difference << distance as u32;
            }
        });
    });
    x
}
