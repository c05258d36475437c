//! A byte for each cell of a block. SubCells is one lookup, which makes for the shortest round.

use super::bit_moves::Exchanges;
use super::byte_keys::round_key;
use super::byte_moves::{move_slice, regroup};
use super::bytesliced::TRANSPOSE_BYTES;
use super::form::Form;
use super::lanes::VectorLanes;
use crate::sub_cells::TABLES;
use crate::variant::{Size, each_round};
use bitlane_simd::{Aligned, Block, Direction, Encrypt, Halves, Isa, Pair, Shuffle};
use bitlane_simd::{enter, table, unroll};
use bitlane_support::seam::Chain;

/// As many blocks as a register of `I` holds, with their cells in the two halves of `H`.
#[derive(Clone, Copy)]
pub struct Cells<'a, S: Size, W, I, H> {
    /// The instruction set that `H` needs, which may be wider than `I`.
    features: W,
    isa: I,
    halves: H,
    keys: &'a S::KeyBytes,
    /// As in [`Bytesliced`](super::bytesliced::Bytesliced).
    sliced: bool,
}

/// From four big-endian slices to a big-endian row of cells.
#[inline(always)]
fn interleave<I: Shuffle>(isa: I, v: I::V) -> I::V {
    // In each word, from a byte of each slice to eight cells.
    const BITS: Exchanges = Exchanges::new(table!(for p in 0..32 => (p % 8 * 4 + p / 8) ^ 24));
    enter!(isa, {
        let words = Pair([isa.permute(v, &TRANSPOSE_BYTES); 2]);
        BITS.apply(VectorLanes(isa), words).0[0]
    })
}

/// The inverse of [`interleave`].
#[inline(always)]
fn separate<I: Shuffle>(isa: I, v: I::V) -> I::V {
    const BITS: Exchanges = Exchanges::new(table!(for p in 0..32 => p % 4 * 8 + (p ^ 24) / 4));
    enter!(isa, {
        let words = BITS.apply(VectorLanes(isa), Pair([v; 2]));
        isa.permute(words.0[0], &TRANSPOSE_BYTES)
    })
}

impl<'a, S: Size, W: Isa, I: Shuffle, H: Halves<Half = I::V>> Cells<'a, S, W, I, H> {
    #[inline(always)]
    pub fn new(features: W, isa: I, halves: H, keys: &'a S::KeyBytes, sliced: bool) -> Self {
        Self {
            features,
            isa,
            halves,
            keys,
            sliced,
        }
    }

    /// `bits` in every cell. Bit `j` belongs to slice `j`.
    #[inline(always)]
    fn repeat(self, bits: u8) -> H::Whole {
        self.halves.join([self.isa.repeat(bits); 2])
    }

    /// What `round` adds to each cell.
    #[inline(always)]
    fn round_key(self, round: usize) -> H::Whole {
        let [first, second, constant] =
            round_key::<S, H, 0b1000>(self.features, self.halves, self.keys, round);
        if const { I::HAS_TERNARY_LOGIC } {
            let sum = self.value_barrier(self.add_slices(constant, first, 1 << S::KEYED));
            return self.value_barrier(self.add_slices(sum, second, 2 << S::KEYED));
        }
        enter!(
            self.features,
            (first & self.repeat(1 << S::KEYED)) | (second & self.repeat(2 << S::KEYED)) | constant
        )
    }

    #[inline(always)]
    fn move_slice<D: Direction>(self, x: H::Whole, phase: usize, slice: usize) -> H::Whole {
        move_slice::<S, D, H>(self.features, self.halves, x, phase, slice)
    }

    /// `sum`, plus the bits of `x` that belong to `slices`.
    #[inline(always)]
    fn add_slices(self, sum: H::Whole, x: H::Whole, slices: u8) -> H::Whole {
        enter!(self.features, sum ^ (x & self.repeat(slices)))
    }

    /// `x` after the moves of `phase`, plus `key`.
    #[inline(always)]
    fn move_cells<D: Direction>(self, x: H::Whole, phase: usize, key: H::Whole) -> H::Whole {
        let mut sum = self.add_slices(self.halves.order_barrier_if_one_register(key), x, 0b1000);
        // Slice 1 is ready first, since it crosses between the halves least.
        unroll!(for i in 0..3 {
            let slice = [1, 0, 2][i];
            let moved = self.move_slice::<D>(x, phase, slice);
            sum = self.halves.order_barrier_if_one_register(sum);
            sum = self.add_slices(sum, moved, 1 << slice);
        });
        sum
    }

    /// [`Self::move_cells`] for gates of three inputs, arranged so that the result is only two
    /// gates after the moves.
    #[inline(always)]
    fn move_and_select<D: Direction>(self, x: H::Whole, phase: usize, key: H::Whole) -> H::Whole {
        let mut moved = [x; 3];
        unroll!(for slice in 0..3 {
            moved[slice] = self.move_slice::<D>(x, phase, slice);
        });
        let staying = self.value_barrier(self.add_slices(key, x, 0b1000));
        let high = self.value_barrier(self.add_slices(staying, moved[2], 0b0100));
        let low = self.value_barrier(self.add_slices(moved[1], moved[0] ^ moved[1], 0b0001));
        self.add_slices(high, low, 0b0011)
    }

    #[inline(always)]
    fn value_barrier(self, v: H::Whole) -> H::Whole {
        let [first, second] = self.halves.split(v);
        self.halves.join([
            self.isa.value_barrier(first),
            self.isa.value_barrier(second),
        ])
    }

    /// A round of encryption in fewer operations, but with one move waiting for another. The move of
    /// slice 2 equals that of slice 1 followed by that of slice 0, so two moves serve all three.
    #[inline(always)]
    fn round_in_two_moves(self, x: H::Whole, phase: usize, key: H::Whole) -> H::Whole {
        const fn only(bits: u8) -> Aligned {
            Aligned(table!(for cell in 0..16 => TABLES[0].0[cell] & bits))
        }
        let halves = self.halves;
        let moving = halves.lookup_halves(const { &only(0b0110) }, x);
        let staying = halves.lookup_halves(const { &only(0b1001) }, x);
        let y = self.move_slice::<Encrypt>(moving, phase, 1) | staying;
        let moved = self.move_slice::<Encrypt>(y, phase, 0);
        self.add_slices(self.add_slices(key, y, 0b1010), moved, 0b0101)
    }
}

impl<S: Size, W: Isa, I: Shuffle, H: Halves<Half = I::V>> Chain for Cells<'_, S, W, I, H> {
    type State = H::Whole;
    const WIDTH: usize = I::BLOCKS;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> H::Whole {
        let isa = self.isa;
        let mut v = isa.load(blocks);
        if const { !S::TWINS } && self.sliced {
            v = interleave(isa, v);
        }
        self.halves.join(regroup::<S, I>(isa, isa.nibbles(v)))
    }

    #[inline(always)]
    fn unpack(self, state: H::Whole, blocks: &mut [Block]) {
        let isa = self.isa;
        let [low, high] = regroup::<S, I>(isa, self.halves.split(state));
        let mut v = low | high << 4;
        if const { !S::TWINS } && self.sliced {
            v = separate(isa, v);
        }
        isa.store(v, blocks);
    }

    #[inline(always)]
    fn xor(self, a: H::Whole, b: H::Whole) -> H::Whole {
        a ^ b
    }

    #[inline(always)]
    fn encrypt(self, state: H::Whole) -> H::Whole {
        self.transform::<Encrypt>(state)
    }
}

impl<S: Size, W: Isa, I: Shuffle, H: Halves<Half = I::V>> Form for Cells<'_, S, W, I, H> {
    #[inline(always)]
    fn transform<D: Direction>(self, state: H::Whole) -> H::Whole {
        let (halves, sbox) = (self.halves, &TABLES[usize::from(D::DECRYPT)]);
        let mut x = state ^ self.repeat(0b1000);
        each_round::<S, D>(
            #[inline(always)]
            |round, phase| {
                let key = self.round_key(round);
                x = if const { I::HAS_TERNARY_LOGIC && !D::DECRYPT } {
                    self.move_and_select::<D>(halves.lookup_halves(sbox, x), phase, key)
                } else if const { I::HAS_TERNARY_LOGIC } {
                    let moved = self.move_and_select::<D>(x ^ key, phase, self.repeat(0));
                    halves.lookup_halves(sbox, moved)
                } else if const { D::DECRYPT } {
                    halves.lookup_halves(sbox, self.move_cells::<D>(x ^ key, phase, self.repeat(0)))
                } else if const { H::IN_ONE_REGISTER } {
                    self.move_cells::<D>(halves.lookup_halves(sbox, x), phase, key)
                } else {
                    self.round_in_two_moves(x, phase, key)
                };
            },
        );
        x ^ self.repeat(0b1000)
    }
}
