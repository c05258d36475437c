//! A slice in each 32-bit lane, of an integer or of vectors.

use super::bit_moves::{Shifts, exchange};
use super::form::{Batch, Form};
use super::key_schedule::{MAX_ROUNDS, round_constants};
use super::lanes::Lanes;
use crate::perm_bits::{MAX_PHASES, movement};
use crate::sub_cells;
use crate::variant::{RoundKey, Size, Variant, each_round};
use bitlane_simd::leaves::gift::ENCRYPT;
use bitlane_simd::{Block, Direction, Encrypt, outline, registers, table, unroll};
use bitlane_support::seam::Chain;
use cipher::typenum::Unsigned;
use core::{convert::identity, marker::PhantomData};

/// One round's keys for every lane.
pub trait KeyRow: Sized {
    /// What the round adds to the first or the second of its keyed slices.
    fn word<L: Lanes>(&self, lanes: L, which: usize) -> L::Word;

    /// `rows`, if they are one key of GIFT-128 that all lanes share.
    #[inline(always)]
    fn shared(_rows: &[Self]) -> Option<&[RoundKey; MAX_ROUNDS]> {
        None
    }
}

impl KeyRow for RoundKey {
    #[inline(always)]
    fn word<L: Lanes>(&self, lanes: L, which: usize) -> L::Word {
        lanes.repeat(self[which])
    }

    #[inline(always)]
    fn shared(rows: &[Self]) -> Option<&[RoundKey; MAX_ROUNDS]> {
        rows.try_into().ok()
    }
}

pub struct Fixsliced<'a, V, L, K> {
    lanes: L,
    keys: &'a [K],
    variant: PhantomData<V>,
}

impl<V, L: Copy, K> Copy for Fixsliced<'_, V, L, K> {}

impl<V, L: Copy, K> Clone for Fixsliced<'_, V, L, K> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<'a, V: Variant, L: Lanes, K> Fixsliced<'a, V, L, K> {
    /// The steps from a row of cells to slices. Each exchanges a bit of the word's index with a bit
    /// of the position, until the index has the two bits that number the slice.
    const SLICING: [(usize, usize); 5] = if V::Size::TWINS {
        [(0, 4), (0, 3), (0, 2), (0, 1), (1, 0)]
    } else {
        [(1, 4), (0, 3), (1, 2), (0, 1), (1, 0)]
    };

    #[inline(always)]
    pub fn new(lanes: L, keys: &'a [K]) -> Self {
        Self {
            lanes,
            keys,
            variant: PhantomData,
        }
    }

    #[inline(always)]
    fn slicing_step(self, words: &mut [L::Word; 4], step: usize) {
        let (index_bit, bit) = Self::SLICING[step];
        exchange(self.lanes, words, [0, 1 << index_bit], bit);
        exchange(self.lanes, words, [2 >> index_bit, 3], bit);
    }
}

impl<V: Variant, L: Lanes, K: KeyRow> Chain for Fixsliced<'_, V, L, K> {
    type State = [L::Word; 4];
    const WIDTH: usize = L::Count::USIZE;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        let [a, b, c, d] = self.lanes.load_blocks(blocks);
        if const { V::SLICED } {
            return [a, b, c, d];
        }
        let mut words = [d, c, b, a];
        unroll!(for step in 0..5 {
            self.slicing_step(&mut words, step);
        });
        [words[0], words[2], words[1], words[3]]
    }

    #[inline(always)]
    fn unpack(self, mut state: Self::State, blocks: &mut [Block]) {
        if const { !V::SLICED } {
            let mut words = [state[0], state[2], state[1], state[3]];
            unroll!(for step in 0..5 {
                self.slicing_step(&mut words, 4 - step);
            });
            state = [words[3], words[2], words[1], words[0]];
        }
        self.lanes.store_blocks(state, blocks);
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

impl<V: Variant, L: Lanes, K: KeyRow> Form for Fixsliced<'_, V, L, K> {
    #[inline(always)]
    fn transform<D: Direction>(self, mut state: Self::State) -> Self::State {
        if let Some(encrypt) = ENCRYPT
            && const { !D::DECRYPT && L::Count::USIZE == 1 }
            && let Some(keys) = K::shared(self.keys)
        {
            let mut block = [Block::default()];
            self.lanes.store_blocks(state, &mut block);
            encrypt(&mut block[0].0, keys);
            return self.lanes.load_blocks(&block);
        }
        rounds::<V::Size, D, L, K>(self.lanes, self.keys, &mut state);
        state
    }
}

impl<V: Variant, L: Lanes, K: KeyRow> Batch for Fixsliced<'_, V, L, K> {
    type Blocks = <V::Size as Size>::Blocks<L::Count, L::DoubleCount>;
    type Narrow = Self;
    type Widest = Self;

    #[inline(always)]
    fn widest(self) -> Self {
        self
    }

    #[inline(always)]
    fn narrow(self) -> Self {
        self
    }
}

#[inline(always)]
fn moves<S: Size, D: Direction>() -> &'static [[Shifts; 3]; MAX_PHASES] {
    const {
        &table!(for phase in 0..MAX_PHASES => table!(for slice in 0..3 => {
            Shifts::new(movement(S::CELLS, phase, slice, D::DECRYPT))
        }))
    }
}

/// All the rounds. They are the twin of [`ENCRYPT`].
#[inline(always)]
pub fn rounds<S: Size, D: Direction, L: Lanes, K: KeyRow>(
    lanes: L,
    keys: &[K],
    state: &mut [L::Word; 4],
) {
    outline!(lanes.isa(), callee_stack: 64, {
        let (keys, constants) = (&keys[..S::ROUNDS], round_constants::<S>());
        let ones = lanes.repeat(u32::MAX);
        let mut x = *state;
        x[3] ^= ones;
        each_round::<S, D>(
            #[inline(always)]
            |round, phase| {
                let mut key = [lanes.repeat(0); 4];
                key[S::KEYED] = keys[round].word(lanes, 0);
                key[S::KEYED + 1] = keys[round].word(lanes, 1);
                key[3] = lanes.repeat(constants[round]);

                if !D::DECRYPT {
                    x = registers::xor(sub_cells::forward(x, ones, identity, false), key);
                }
                unroll!(for slice in 0..3 {
                    x[slice] = moves::<S, D>()[phase][slice].apply(lanes, x[slice]);
                });
                if D::DECRYPT {
                    x = sub_cells::inverse(registers::xor(x, key), ones);
                }
            },
        );
        x[3] ^= ones;
        *state = x;
    });
}
