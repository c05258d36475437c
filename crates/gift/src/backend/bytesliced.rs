//! A byte for each bit of the state, holding that bit of eight blocks. A slice is two registers, and
//! a move at most one shuffle of each. Wider registers run eight blocks in each 128 bits.

use super::byte_keys::round_key;
use super::byte_moves::{move_slice, regroup};
use super::form::{Batch, Form};
use crate::sub_cells;
use crate::variant::{Size, Variant, each_round};
use bitlane_simd::planes::transpose_registers;
use bitlane_simd::registers::{self, load, store};
use bitlane_simd::{Aligned, Block, Direction, Encrypt, Isa, Pair, Paired, Shuffle, table, unroll};
use bitlane_support::seam::Chain;
use core::convert::identity;

#[derive(Clone, Copy)]
pub struct Bytesliced<'a, V: Variant, I> {
    pub isa: I,
    pub keys: &'a <V::Size as Size>::KeyBytes,
}

/// Transposes a block as a matrix of 4 by 4 bytes.
pub const TRANSPOSE_BYTES: Aligned = Aligned(table!(for i in 0..16 => (i % 4 * 4 + i / 4) as u8));

impl<V: Variant, I: Shuffle> Chain for Bytesliced<'_, V, I> {
    type State = [Pair<I::V>; 4];
    const WIDTH: usize = 8 * I::BLOCKS;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        let isa = self.isa;
        let bits = transpose_registers(isa, load(isa, blocks));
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
        store(isa, transpose_registers(isa, bits), blocks);
    }

    #[inline(always)]
    fn xor(self, a: Self::State, b: Self::State) -> Self::State {
        registers::xor(a, b)
    }

    #[inline(always)]
    fn encrypt(self, state: Self::State) -> Self::State {
        self.transform::<Encrypt>(state)
    }
}

impl<V: Variant, I: Shuffle> Form for Bytesliced<'_, V, I> {
    #[inline(always)]
    fn transform<D: Direction>(self, mut x: Self::State) -> Self::State {
        let (isa, ones) = (self.isa, Pair([self.isa.repeat(0xff); 2]));
        x[3] ^= ones;
        each_round::<V::Size, D>(
            #[inline(always)]
            |number, phase| {
                if const { V::Size::TWINS && pins_order::<I>() } {
                    // GIFT-64's halves never meet. In turns, they do not want the shuffler at once.
                    unroll!(for half in 0..2 {
                        let mut y = x;
                        unroll!(for slice in 0..4 {
                            y[slice] = Pair([x[slice].0[half]; 2]);
                        });
                        y = round::<V::Size, D, I, 1>(isa, y, self.keys, number, phase);
                        unroll!(for slice in 0..4 {
                            x[slice].0[half] = y[slice].0[0];
                        });
                    });
                } else {
                    x = round::<V::Size, D, I, 2>(isa, x, self.keys, number, phase);
                }
            },
        );
        x[3] ^= ones;
        x
    }
}

impl<'a, V: Variant, I: Shuffle> Batch for Bytesliced<'a, V, I> {
    type Blocks = <V::Size as Size>::Blocks<I::EightRegisters, I::SixteenRegisters>;
    type Narrow = Bytesliced<'a, V, I::Single>;
    type Widest = Bytesliced<'a, V, I::Widest>;

    #[inline(always)]
    fn widest(self) -> Self::Widest {
        let (isa, keys) = (self.isa.widest(), self.keys);
        Bytesliced { isa, keys }
    }

    #[inline(always)]
    fn narrow(self) -> Self::Narrow {
        let (isa, keys) = (self.isa.single(), self.keys);
        Bytesliced { isa, keys }
    }
}

/// Whether gates run in the order in which they are written. With three operands and few ports, that
/// keeps more ports busy than LLVM's order does.
const fn pins_order<I: Isa>() -> bool {
    I::BLOCKS == 2 && !I::HAS_TERNARY_LOGIC
}

/// A round, of which only the first `HALVES` halves of each slice are wanted. The orders of its steps
/// are the fastest that were measured on Skylake.
#[inline(always)]
fn round<S: Size, D: Direction, I: Shuffle, const HALVES: usize>(
    isa: I,
    mut x: [Pair<I::V>; 4],
    keys: &S::KeyBytes,
    number: usize,
    phase: usize,
) -> [Pair<I::V>; 4] {
    let (halves, ones) = (Paired(isa), Pair([isa.repeat(0xff); 2]));
    let barrier = identity(
        #[inline(always)]
        |mut v: Pair<I::V>| {
            unroll!(for half in 0..HALVES {
                if const { pins_order::<I>() } {
                    v.0[half] = isa.order_barrier(v.0[half]);
                }
            });
            v
        },
    );
    if D::DECRYPT {
        let key = round_key::<S, _, 0xff>(halves, keys, number);
        // What the first gates need comes first.
        unroll!(for i in 0..4 {
            let slice = if S::TWINS { [1, 3, 0, 2] } else { [1, 3, 2, 0] }[i];
            if slice == 3 || slice == S::KEYED || slice == S::KEYED + 1 {
                x[slice] = barrier(x[slice] ^ key[slice]);
            }
            if slice < 3 {
                x[slice] = barrier(move_slice::<S, D, _>(halves, x[slice], phase, slice));
            }
        });
        return sub_cells::inverse(x, ones, barrier, pins_order::<I>());
    }
    let mut early_key = None;
    if !S::TWINS {
        early_key = Some(round_key::<S, _, 0xff>(halves, keys, number));
    }
    x = if const { I::HAS_TERNARY_LOGIC } {
        sub_cells::forward_ternary(
            x,
            ones,
            #[inline(always)]
            |Pair([a, b])| Pair([isa.value_barrier(a), isa.value_barrier(b)]),
        )
    } else {
        sub_cells::forward(x, ones, barrier, S::TWINS)
    };
    unroll!(for i in 0..3 {
        let slice = if S::TWINS { [0, 1, 2] } else { [1, 2, 0] }[i];
        x[slice] = barrier(move_slice::<S, D, _>(halves, x[slice], phase, slice));
    });
    let key = match early_key {
        Some(key) => key,
        None => round_key::<S, _, 0xff>(halves, keys, number),
    };
    unroll!(for i in 0..3 {
        let slice = if S::TWINS { [1, 0, 3] } else { [1, 2, 3] }[i];
        x[slice] = barrier(x[slice] ^ key[slice]);
    });
    x
}
