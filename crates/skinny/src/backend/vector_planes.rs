//! Batches as row planes in vectors.

use super::blocks::{Blocks, take};
use super::row_planes;
use super::row_steps::{Round, Rows, Slicing, constant_column};
use super::vector_packing::{pack, unpack};
use super::vector_tweakeys::{Counters, KeyPlanes, TweakPlanes, TweakRows};
use super::vector_tweakeys::{add_key, slice_tweaks};
use crate::sub_cells::{finishing_order, substitute};
use crate::tweakey::{PERIOD, Tweakey, Tweaks};
use bitlane_simd::{Aligned, Direction, Encrypt, Isa, Shuffle};
use bitlane_simd::{enter, outline, pointer_barrier, table, unroll};
use cipher::array::{Array, ArraySize};

/// `ROTATE[count]` moves each cell that many columns to the right.
const ROTATE: [Aligned; 4] =
    table!(for count in 0..4 => table!(|byte| byte / 4 * 4 + (byte + 4 - count) % 4));

/// The word that [`Slicing::constant`] repeats, in each of the 8 rounds after which the lags repeat.
static CONSTANT_WORDS: [u32; 8] = table!(for round in 0..8 => 0xff << (8 * constant_column(round)));

/// Transforms `blocks` in batches, the last one padded.
#[inline(always)]
pub fn transform<D: Direction, I: Shuffle, N: ArraySize, const BITS: usize>(
    isa: I,
    tweakey: &Tweakey<'_>,
    mut blocks: Blocks<'_, N>,
) {
    outline!(isa, {
        let size = 32 * I::BLOCKS;
        let keys = &mut KeyPlanes::<BITS>::blank();
        let rows = &mut [[isa.zero(); BITS]; 4];
        if const { BITS == 8 }
            && let Tweaks::Each(tweaks) = tweakey.tweaks
        {
            keys.fill(isa, tweakey.round_keys, None);
            // In a function of its own, so that only these calls have the table on their stack.
            return outline!(isa, {
                let planes: &mut TweakPlanes<_> = &mut [[[isa.zero(); 8]; 2]; PERIOD];
                // The call's last tweaks may belong to blocks that are not in a batch.
                for tweaks in tweaks[..blocks.len()].chunks(size) {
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
                rounds::<D, I, _, BITS>(isa, keys, &None, rows);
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
        let counters = Counters::new(isa, first as u8);
        rounds::<Encrypt, I, _, BITS>(isa, keys, &Some(&counters), rows);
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
        row_planes::run::<D, _, BITS>(slicing, keys.pairs, rows);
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
    fn substitute<D: Direction, const COMPLEMENTED: bool>(
        self,
        planes: [I::V; BITS],
    ) -> [I::V; BITS] {
        substitute_in_order::<D, I, COMPLEMENTED, BITS>(self.isa, planes)
    }

    #[inline(always)]
    fn rotate(self, plane: I::V, count: usize) -> I::V {
        rotate(self.isa, plane, &ROTATE[count])
    }

    #[inline(always)]
    fn row_key(self, round: Round, row: usize) -> &'a [Aligned] {
        self.keys.row(round, row)
    }

    #[inline(always)]
    fn add_key(self, plane: I::V, key: &[Aligned], bit: usize) -> I::V {
        add_key(self.isa, plane, key, bit)
    }

    #[inline(always)]
    fn add_tweaks(self, planes: &mut [I::V; BITS], round: Round, row: usize) {
        if const { BITS == 8 }
            && let Some(tweak) = self.tweaks.row(round, row)
        {
            // An address with an index would cost each XOR a second micro-operation.
            add_in_order(self.isa, planes, pointer_barrier(tweak));
        }
    }

    #[inline(always)]
    fn barrier(self, plane: I::V) -> I::V {
        self.isa.value_barrier(plane)
    }
}

// These steps stand outside the `impl`, so that their `enter!` depends on as few parameters as it can.

#[inline(always)]
fn substitute_in_order<D: Direction, I: Shuffle, const COMPLEMENTED: bool, const BITS: usize>(
    isa: I,
    planes: [I::V; BITS],
) -> [I::V; BITS] {
    enter!(
        isa,
        substitute::<D, _, BITS>(
            planes,
            COMPLEMENTED,
            #[inline(always)]
            |plane| isa.value_barrier(plane)
        )
    )
}

#[inline(always)]
fn rotate<I: Shuffle>(isa: I, plane: I::V, order: &Aligned) -> I::V {
    enter!(isa, isa.shuffle_bytes(plane, order))
}

#[inline(always)]
fn add_in_order<I: Shuffle, const BITS: usize>(
    isa: I,
    planes: &mut [I::V; BITS],
    tweak: &[I::V; 8],
) {
    enter!(isa, {
        let order = const { &finishing_order::<Encrypt, BITS>() };
        unroll!(for i in 0..BITS {
            let bit = order[i];
            planes[bit] = isa.value_barrier(planes[bit] ^ tweak[bit]);
        });
    });
}
