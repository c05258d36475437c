//! Batches as row planes in vectors.

use super::blocks::{Blocks, take};
use super::row_planes;
use super::row_steps::{Round, Rows, Slicing, constant_column};
use super::vector_packing::{pack, unpack};
use super::vector_tweakeys::{Counters, KeyPlanes, NoTweaks, TweakPlanes, TweakRows};
use super::vector_tweakeys::{key_plane, slice_tweaks};
use crate::sub_cells::finishing_order;
use crate::tweakey::{PERIOD, Tweakey, Tweaks};
use bitlane_simd::{Aligned, Direction, Encrypt, Isa, Shuffle};
use bitlane_simd::{frame, outline, pointer_barrier, table, unroll};
use cipher::array::{Array, ArraySize};

/// `ROTATE[count]` moves each cell that many columns to the right.
const ROTATE: [Aligned; 4] = [rotation(0), rotation(1), rotation(2), rotation(3)];

const fn rotation(count: usize) -> Aligned {
    table!(|byte| byte / 4 * 4 + (byte + 4 - count) % 4)
}

/// The word that [`Slicing::constant`] repeats, in each of the 8 rounds after which the lags repeat.
static CONSTANT_WORDS: [u32; 8] = {
    let mut words = [0; 8];
    let mut round = 0;
    while round < 8 {
        words[round] = 0xff << (8 * constant_column(round));
        round += 1;
    }
    words
};

/// Transforms `blocks` in batches, the last one padded.
#[inline(always)]
pub fn transform<D: Direction, I: Shuffle, N: ArraySize, const BITS: usize>(
    isa: I,
    tweakey: &Tweakey<'_>,
    mut blocks: Blocks<'_, N>,
) {
    outline!(isa, {
        let size = 32 * I::BLOCKS;
        let keys = &mut KeyPlanes::<BITS>::default();
        let rows = &mut [[isa.zero(); BITS]; 4];
        if const { BITS == 8 }
            && let Tweaks::Each(tweaks) = tweakey.tweaks
        {
            keys.fill(isa, tweakey.round_keys, None);
            return frame!(isa, {
                let planes: &mut TweakPlanes<_> = &mut [[[isa.zero(); 8]; 2]; PERIOD];
                for tweaks in tweaks.chunks(size) {
                    let mut batch = take(&mut blocks, size);
                    slice_tweaks(isa, tweaks, planes);
                    pack(isa, Array::slice_as_flattened(batch.get_in()), rows);
                    rounds::<D, I, _, BITS>(isa, keys, planes, rows);
                    unpack(isa, rows, Array::slice_as_flattened_mut(batch.get_out()));
                }
            });
        }
        for first in (0..blocks.len()).step_by(size) {
            let mut batch = take(&mut blocks, size);
            pack(isa, Array::slice_as_flattened(batch.get_in()), rows);
            if const { BITS == 8 && !D::DECRYPT }
                && let Tweaks::Counting(_) = tweakey.tweaks
            {
                count_batch(isa, tweakey, keys, first, rows);
            } else {
                debug_assert!(!tweakey.is_tweaked::<BITS>());
                if first == 0 {
                    keys.fill(isa, tweakey.round_keys, None);
                }
                rounds::<D, I, _, BITS>(isa, keys, &NoTweaks, rows);
            }
            unpack(isa, rows, Array::slice_as_flattened_mut(batch.get_out()));
        }
    });
}

/// Encrypts the batch from block `first` on, under counting tweaks. Batches must come in order.
#[inline(always)]
pub fn count_batch<I: Shuffle, const BITS: usize>(
    isa: I,
    tweakey: &Tweakey<'_>,
    keys: &mut KeyPlanes<BITS>,
    first: usize,
    rows: &mut Rows<I::V, BITS>,
) {
    outline!(isa, {
        // Within 256 blocks the tweaks differ only in their last cell, so the others are added to the key.
        if first.is_multiple_of(256) {
            keys.fill(isa, tweakey.round_keys, Some(&tweakey.tweak(first)));
        }
        rounds::<Encrypt, I, _, BITS>(isa, keys, &Counters::new(isa, first as u8), rows);
    });
}

/// All the rounds on one batch.
#[inline(always)]
fn rounds<D: Direction, I: Shuffle, T: TweakRows<I::V>, const BITS: usize>(
    isa: I,
    keys: &KeyPlanes<BITS>,
    tweaks: &T,
    rows: &mut Rows<I::V, BITS>,
) {
    outline!(isa, {
        let slicing = &Vectors { isa, keys, tweaks };
        row_planes::run::<D, _, BITS>(slicing, keys.pairs(), rows);
    });
}

struct Vectors<'a, I, T, const BITS: usize> {
    isa: I,
    keys: &'a KeyPlanes<BITS>,
    tweaks: &'a T,
}

impl<'a, I, T, const BITS: usize> Slicing<BITS> for &Vectors<'a, I, T, BITS>
where
    I: Shuffle,
    T: TweakRows<I::V>,
{
    type Plane = I::V;
    type RowKey = &'a [Aligned];
    const STAGGERED: bool = BITS == 8 && !I::HAS_32_REGISTERS;

    #[inline(always)]
    fn isa(self) -> impl Isa {
        self.isa
    }

    #[inline(always)]
    fn ones(self) -> I::V {
        self.isa.repeat(u8::MAX)
    }

    #[inline(always)]
    fn constant(self, round: Round) -> I::V {
        self.isa.repeat_word(CONSTANT_WORDS[round.number() % 8])
    }

    #[inline(always)]
    fn rotate(self, plane: I::V, count: usize) -> I::V {
        self.isa.shuffle_bytes(plane, &ROTATE[count])
    }

    #[inline(always)]
    fn row_key(self, round: Round, row: usize) -> &'a [Aligned] {
        self.keys.row(round, row)
    }

    #[inline(always)]
    fn key_plane(self, key: &[Aligned], bit: usize) -> I::V {
        key_plane(self.isa, key, bit)
    }

    #[inline(always)]
    fn add_tweaks(self, planes: &mut [I::V; BITS], round: Round, row: usize) {
        if const { T::ANY }
            && let Some(tweak) = self.tweaks.row(round, row)
        {
            // An address with an index would cost each XOR a second micro-operation.
            let tweak = pointer_barrier(tweak);
            let order = const { &finishing_order::<Encrypt, BITS>() };
            unroll!(for i in 0..BITS {
                let bit = order[i];
                planes[bit] = self.isa.value_barrier(planes[bit] ^ tweak[bit]);
            });
        }
    }

    #[inline(always)]
    fn barrier(self, plane: I::V) -> I::V {
        self.isa.value_barrier(plane)
    }
}
