//! A byte for each bit of the state, holding that bit of eight blocks. A slice is two registers, and
//! a move at most one shuffle of each. Wider registers run eight blocks in each 128 bits.

use super::byte_keys::round_key;
use super::byte_moves::{move_slice, regroup};
use super::form::{Batch, Form};
use crate::sub_cells;
use crate::variant::{Size, each_round};
use bitlane_simd::planes::transpose_registers;
use bitlane_simd::registers::{self, load, store};
use bitlane_simd::{Aligned, Block, Direction, Encrypt, Isa, Pair, Paired, Shuffle};
use bitlane_simd::{enter, table, unroll};
use bitlane_support::seam::Chain;
use core::convert::identity;

#[derive(Clone, Copy)]
pub struct Bytesliced<'a, S: Size, I> {
    pub isa: I,
    pub keys: &'a S::KeyBytes,
    /// [`Variant::SLICED`](crate::variant::Variant::SLICED), as a value, so that GIFT-128 and
    /// GIFTb-128 share their code.
    pub sliced: bool,
}

/// Transposes a block as a matrix of 4 by 4 bytes.
pub const TRANSPOSE_BYTES: Aligned = Aligned(table!(for i in 0..16 => (i % 4 * 4 + i / 4) as u8));

#[inline(always)]
fn transpose<I: Isa>(isa: I, registers: [I::V; 8]) -> [I::V; 8] {
    enter!(isa, transpose_registers(isa, registers))
}

impl<S: Size, I: Shuffle> Chain for Bytesliced<'_, S, I> {
    type State = [Pair<I::V>; 4];
    const WIDTH: usize = 8 * I::BLOCKS;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        let isa = self.isa;
        let bits = transpose(isa, load(isa, blocks));
        let mut state = [Pair([isa.zero(); 2]); 4];
        if const { !S::TWINS } && self.sliced {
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
                state[j] = Pair(regroup::<S, I>(isa, [bits[j], bits[4 + j]]));
            });
        }
        state
    }

    #[inline(always)]
    fn unpack(self, state: Self::State, blocks: &mut [Block]) {
        let isa = self.isa;
        let mut bits = [isa.zero(); 8];
        if const { !S::TWINS } && self.sliced {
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
                [bits[j], bits[4 + j]] = regroup::<S, I>(isa, state[j].0);
            });
        }
        store(isa, transpose(isa, bits), blocks);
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

impl<S: Size, I: Shuffle> Form for Bytesliced<'_, S, I> {
    #[inline(always)]
    fn transform<D: Direction>(self, mut x: Self::State) -> Self::State {
        let (isa, ones) = (self.isa, Pair([self.isa.repeat(0xff); 2]));
        x[3] ^= ones;
        each_round::<S, D>(
            #[inline(always)]
            |number, phase| {
                if const { S::TWINS && pins_order::<I>() } {
                    // GIFT-64's halves are independent. With a whole round of one and then of the
                    // other, the shuffles of each overlap the gates of the other.
                    unroll!(for half in 0..2 {
                        let mut y = x;
                        unroll!(for slice in 0..4 {
                            y[slice] = Pair([x[slice].0[half]; 2]);
                        });
                        y = round::<S, D, I, 1>(isa, y, self.keys, number, phase);
                        unroll!(for slice in 0..4 {
                            x[slice].0[half] = y[slice].0[0];
                        });
                    });
                } else {
                    x = round::<S, D, I, 2>(isa, x, self.keys, number, phase);
                }
            },
        );
        x[3] ^= ones;
        x
    }
}

impl<'a, S: Size, I: Shuffle> Batch for Bytesliced<'a, S, I> {
    type Blocks = S::Blocks<I::EightRegisters, I::SixteenRegisters>;
    type Narrow = Bytesliced<'a, S, I::Single>;
    type Widest = Bytesliced<'a, S, I::Widest>;

    #[inline(always)]
    fn widest(self) -> Self::Widest {
        let (isa, keys, sliced) = (self.isa.widest(), self.keys, self.sliced);
        Bytesliced { isa, keys, sliced }
    }

    #[inline(always)]
    fn narrow(self) -> Self::Narrow {
        let (isa, keys, sliced) = (self.isa.single(), self.keys, self.sliced);
        Bytesliced { isa, keys, sliced }
    }
}

/// Whether barriers keep the gates in the order in which they are written. With AVX2, that order
/// keeps more execution ports busy than the one that LLVM would choose.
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
    let steps = Steps::<I, HALVES>(isa);
    // Both sizes key slice 1. GIFT-64 also keys slice 0, and GIFT-128 slice 2.
    let other = if S::TWINS { 0 } else { 2 };
    let load_key = identity(
        #[inline(always)]
        || match round_key::<S, _, 0xff>(isa, Paired(isa), keys, number) {
            [first, second, constant] if S::TWINS => [second, first, constant],
            key => key,
        },
    );
    if D::DECRYPT {
        let [key_1, other_key, constant] = load_key();
        // What the first gates need comes first.
        x[1] = steps.move_slice::<S, D>(steps.add(x[1], key_1), phase, 1);
        x[3] = steps.add(x[3], constant);
        x[other] = steps.move_slice::<S, D>(steps.add(x[other], other_key), phase, other);
        x[2 - other] = steps.move_slice::<S, D>(x[2 - other], phase, 2 - other);
        return steps.sub_cells::<S, D>(x);
    }
    // GIFT-64 has too few registers to load its key this early.
    let early_key = if const { S::TWINS } {
        None
    } else {
        Some(load_key())
    };
    x = steps.sub_cells::<S, D>(x);
    unroll!(for i in 0..3 {
        let slice = if S::TWINS { [0, 1, 2] } else { [1, 2, 0] }[i];
        x[slice] = steps.move_slice::<S, D>(x[slice], phase, slice);
    });
    let [key_1, other_key, constant] = match early_key {
        Some(key) => key,
        None => load_key(),
    };
    x[1] = steps.add(x[1], key_1);
    x[other] = steps.add(x[other], other_key);
    x[3] = steps.add(x[3], constant);
    x
}

/// The steps of a [`round`].
#[derive(Clone, Copy)]
struct Steps<I, const HALVES: usize>(I);

impl<I: Shuffle, const HALVES: usize> Steps<I, HALVES> {
    /// Returns `v`, after a barrier if [`pins_order`].
    #[inline(always)]
    fn pin(self, mut v: Pair<I::V>) -> Pair<I::V> {
        if const { pins_order::<I>() } {
            return enter!(self.0, {
                unroll!(for half in 0..HALVES {
                    v.0[half] = self.0.order_barrier(v.0[half]);
                });
                v
            });
        }
        v
    }

    #[inline(always)]
    fn add(self, x: Pair<I::V>, key: Pair<I::V>) -> Pair<I::V> {
        enter!(self.0, self.pin(x ^ key))
    }

    #[inline(always)]
    fn move_slice<S: Size, D: Direction>(
        self,
        x: Pair<I::V>,
        phase: usize,
        slice: usize,
    ) -> Pair<I::V> {
        self.pin(move_slice::<S, D, _>(
            self.0,
            Paired(self.0),
            x,
            phase,
            slice,
        ))
    }

    #[inline(always)]
    fn sub_cells<S: Size, D: Direction>(self, x: [Pair<I::V>; 4]) -> [Pair<I::V>; 4] {
        let isa = self.0;
        let ones = Pair([isa.repeat(0xff); 2]);
        let pin = identity(
            #[inline(always)]
            |v| self.pin(v),
        );
        if const { D::DECRYPT && pins_order::<I>() } {
            sub_cells::inverse_in_order(x, ones, pin)
        } else if D::DECRYPT {
            sub_cells::inverse(x, ones)
        } else if I::HAS_TERNARY_LOGIC {
            sub_cells::forward_ternary(
                x,
                ones,
                #[inline(always)]
                |Pair([a, b])| Pair([isa.value_barrier(a), isa.value_barrier(b)]),
            )
        } else {
            sub_cells::forward(x, ones, pin, S::TWINS)
        }
    }
}
