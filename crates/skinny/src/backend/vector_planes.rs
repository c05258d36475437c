//! Row planes in vectors. Each 32-bit word holds a row of eight blocks, with a byte for each column.

use super::row_planes::{self, Rows};
use super::row_steps::{Slicing, constant_column};
use super::vector_tweakeys::{Counters, KeyPlanes, NoTweaks, TweakPlanes, TweakRows, slice_tweaks};
use super::{Blocks, take};
use crate::sub_cells::finishing;
use crate::tweakey::{PERIOD, Tweakey, Tweaks};
use bitlane_simd::planes::transpose_registers;
use bitlane_simd::registers::{load_padded, store_truncated};
use bitlane_simd::{
    Aligned, Direction, Encrypt, Shuffle, frame, outline, pointer_barrier, table, unroll,
};
use cipher::array::{Array, ArraySize};

/// `ROTATE[count]` moves each cell that many columns to the right.
const ROTATE: [Aligned; 4] = [rotation(0), rotation(1), rotation(2), rotation(3)];

const fn rotation(count: usize) -> Aligned {
    table!(|byte| byte / 4 * 4 + (byte + 4 - count) % 4)
}

/// The words of [`Slicing::constant`], for a period of the lags.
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
            if const { BITS == 8 }
                && let Tweaks::Counting(_) = tweakey.tweaks
            {
                debug_assert!(!D::DECRYPT);
                count_batch(isa, tweakey, keys, first, rows);
            } else {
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
        // Only the last cell differs within 256 blocks. The others go with the key.
        if first.is_multiple_of(256) {
            keys.fill(isa, tweakey.round_keys, Some(&tweakey.tweak(first)));
        }
        rounds::<Encrypt, I, _, BITS>(isa, keys, &Counters::new(isa, first as u8), rows);
    });
}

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

impl<I: Shuffle, T: TweakRows<I::V>, const BITS: usize> Slicing<BITS> for &Vectors<'_, I, T, BITS> {
    type Plane = I::V;
    const STAGGERED: bool = BITS == 8 && !I::HAS_32_REGISTERS;

    #[inline(always)]
    fn ones(self) -> I::V {
        self.isa.repeat(u8::MAX)
    }

    #[inline(always)]
    fn constant(self, round: usize) -> I::V {
        self.isa.repeat_word(CONSTANT_WORDS[round % 8])
    }

    #[inline(always)]
    fn rotate(self, plane: I::V, count: usize) -> I::V {
        self.isa.shuffle_bytes(plane, &ROTATE[count])
    }

    #[inline(always)]
    fn key(self, round: usize, row: usize, bit: usize) -> I::V {
        self.keys.plane(self.isa, round, row, bit)
    }

    #[inline(always)]
    fn add_tweaks(self, mut planes: [I::V; BITS], round: usize, row: usize) -> [I::V; BITS] {
        if let Some(tweak) = self.tweaks.row(round, row) {
            // An address with an index would cost each XOR a second micro-operation.
            let tweak = pointer_barrier(tweak);
            unroll!(for i in 0..BITS {
                let bit = const { finishing::<Encrypt, BITS>() }[i];
                planes[bit] = self.isa.value_barrier(planes[bit] ^ tweak[bit]);
            });
        }
        planes
    }

    #[inline(always)]
    fn frame<R>(self, step: impl FnOnce() -> R) -> R {
        frame!(self.isa, step())
    }

    #[inline(always)]
    fn order_barrier(self, plane: I::V) -> I::V {
        self.isa.value_barrier(plane)
    }
}

/// Slices up to a batch of bytes.
#[inline(always)]
pub fn pack<I: Shuffle, const BITS: usize>(isa: I, bytes: &[u8], rows: &mut Rows<I::V, BITS>) {
    const ZIP_CELLS: Aligned = table!(|cell| cell / 2 + cell % 2 * 8);
    outline!(isa, {
        // First each quarter of the batch gets planes of its own, with a byte for each cell.
        for (i, quarters) in rows.chunks_exact_mut(8 / BITS).enumerate() {
            let start = bytes.len().min(8 * 16 * I::BLOCKS * i);
            let registers = frame!(isa, load_padded(isa, &bytes[start..]));
            let planes = frame!(isa, transpose_registers(isa, registers));
            unroll!(for bit in 0..BITS {
                if BITS == 8 {
                    quarters[0][bit] = planes[bit];
                } else {
                    // The high nibbles are the even cells, of two blocks side by side.
                    let [first, second] = isa.zip64(planes[bit % 4 + 4], planes[bit]);
                    quarters[0][bit] = isa.shuffle_bytes(first, &ZIP_CELLS);
                    quarters[1][bit] = isa.shuffle_bytes(second, &ZIP_CELLS);
                }
            });
        }
        frame!(isa, transpose_rows(isa, rows));
    });
}

/// The inverse of [`pack`], for as much of a batch as `bytes` has room for.
#[inline(always)]
pub fn unpack<I: Shuffle, const BITS: usize>(
    isa: I,
    rows: &mut Rows<I::V, BITS>,
    bytes: &mut [u8],
) {
    const UNZIP_CELLS: Aligned = table!(|byte| byte % 8 * 2 + byte / 8);
    outline!(isa, {
        frame!(isa, transpose_rows(isa, rows));
        for (i, quarters) in rows.chunks_exact(8 / BITS).enumerate() {
            let mut planes = [isa.zero(); 8];
            unroll!(for bit in 0..BITS {
                if BITS == 8 {
                    planes[bit] = quarters[0][bit];
                } else {
                    let first = isa.shuffle_bytes(quarters[0][bit], &UNZIP_CELLS);
                    let second = isa.shuffle_bytes(quarters[1][bit], &UNZIP_CELLS);
                    [planes[bit % 4 + 4], planes[bit]] = isa.zip64(first, second);
                }
            });
            let start = bytes.len().min(8 * 16 * I::BLOCKS * i);
            let registers = frame!(isa, transpose_registers(isa, planes));
            frame!(isa, store_truncated(isa, registers, &mut bytes[start..]));
        }
    });
}

/// Converts between four quarters of the batch and four rows of all of it.
#[inline(always)]
fn transpose_rows<I: Shuffle, const BITS: usize>(isa: I, [a, b, c, d]: &mut Rows<I::V, BITS>) {
    unroll!(for bit in 0..BITS {
        [a[bit], b[bit], c[bit], d[bit]] = isa.transpose_words([a[bit], b[bit], c[bit], d[bit]]);
    });
}
