//! Row planes in vectors. Each 32-bit word holds a row of eight blocks, with a byte for each column.

use super::row_planes::{self, Rows, Slicing};
use super::vector_tweakeys::{Counters, KeyPlanes, Schedule, TweakPlanes};
use super::{Blocks, take};
use crate::cells::table;
use crate::tweakey::{PERIOD, Tweakey, Tweaks};
use bitlane_simd::planes::transpose;
use bitlane_simd::registers::{load, store};
use bitlane_simd::{Aligned, Block, Direction, Shuffle, ShuffleIsa, outline, unroll};
use cipher::array::{Array, ArraySize};

/// The blocks in the widest batch of this build.
pub const MAX_BATCH: usize = 32 * ShuffleIsa::MAX_BLOCKS;

/// `ROTATE[count]` moves each cell that many columns to the right.
pub const ROTATE: [Aligned; 4] = [rotation(0), rotation(1), rotation(2), rotation(3)];

const fn rotation(count: usize) -> Aligned {
    table!(|byte| byte / 4 * 4 + (byte + 4 - count) % 4)
}

/// Transforms `blocks` in batches, the last one padded.
#[inline(always)]
pub fn transform<D: Direction, I: Shuffle, N: ArraySize, const BITS: usize>(
    isa: I,
    tweakey: &Tweakey<'_>,
    mut blocks: Blocks<'_, N>,
) {
    outline!(isa, {
        let size = 32 * I::BLOCKS;
        let firsts = (0..blocks.len()).step_by(size);
        let mut keys = KeyPlanes::<BITS>::default();
        match tweakey.tweaks {
            Tweaks::Each(tweaks) if const { BITS == 8 } => {
                keys.fill(isa, tweakey.round_keys, None);
                let mut planes = TweakPlanes::new(isa);
                for tweaks in tweaks.chunks(size) {
                    planes.fill(isa, tweaks);
                    let blocks = take(&mut blocks, size);
                    batch::<D, I, N, BITS>(isa, &keys, &planes.schedule(), blocks);
                }
            }
            // What the blocks of a batch have in common goes with the key.
            Tweaks::Counting(_) if const { BITS == 8 } => {
                let counters = Counters::new(isa);
                let schedule = counters.schedule();
                for first in firsts {
                    keys.fill(isa, tweakey.round_keys, Some(&tweakey.tweak(first)));
                    batch::<D, I, N, BITS>(isa, &keys, &schedule, take(&mut blocks, size));
                }
            }
            _ => {
                keys.fill(isa, tweakey.round_keys, None);
                for _ in firsts {
                    batch::<D, I, N, BITS>(
                        isa,
                        &keys,
                        &[[None; 2]; PERIOD],
                        take(&mut blocks, size),
                    );
                }
            }
        }
    });
}

#[inline(always)]
fn batch<D: Direction, I: Shuffle, N: ArraySize, const BITS: usize>(
    isa: I,
    keys: &KeyPlanes<BITS>,
    tweaks: &Schedule<'_, I::V>,
    mut blocks: Blocks<'_, N>,
) {
    outline!(isa, {
        let rows = &mut [[isa.zero(); BITS]; 4];
        pack(isa, Array::slice_as_flattened(blocks.get_in()), rows);
        row_planes::run::<D, _, BITS>(Vectors { isa, keys, tweaks }, rows);
        unpack(isa, rows, Array::slice_as_flattened_mut(blocks.get_out()));
    });
}

#[derive(Clone, Copy)]
struct Vectors<'a, I: Shuffle, const BITS: usize> {
    isa: I,
    keys: &'a KeyPlanes<BITS>,
    tweaks: &'a Schedule<'a, I::V>,
}

impl<I: Shuffle, const BITS: usize> Slicing<BITS> for Vectors<'_, I, BITS> {
    type Plane = I::V;

    #[inline(always)]
    fn rounds(self) -> usize {
        self.keys.rounds()
    }

    #[inline(always)]
    fn columns(self, count: usize) -> I::V {
        self.isa.repeat_word(u32::MAX >> (32 - 8 * count))
    }

    #[inline(always)]
    fn rotate(self, plane: I::V, count: usize) -> I::V {
        self.isa.permute_once(plane, &ROTATE[count])
    }

    #[inline(always)]
    fn add_tweakey(self, mut planes: [I::V; BITS], row: usize, round: usize) -> [I::V; BITS] {
        unroll!(for bit in 0..BITS {
            planes[bit] ^= self.keys.plane(self.isa, round, row, bit);
        });
        if BITS == 8
            && let Some(tweak) = self.tweaks[round % PERIOD][row]
        {
            unroll!(for bit in 0..BITS {
                planes[bit] ^= tweak[bit];
            });
        }
        planes
    }

    #[inline(always)]
    fn pin(self, plane: I::V) -> I::V {
        self.isa.opaque(plane)
    }
}

/// Slices up to a batch of bytes.
#[inline(always)]
pub fn pack<I: Shuffle, const BITS: usize>(isa: I, bytes: &[u8], rows: &mut Rows<I::V, BITS>) {
    const ZIP_CELLS: Aligned = table!(|cell| cell / 2 + cell % 2 * 8);
    outline!(isa, {
        let mut padded;
        let mut blocks = Block::slice_as_chunks(bytes).0;
        if blocks.len() < 4 * BITS * I::BLOCKS {
            padded = [Array([0; 16]); MAX_BATCH];
            Array::slice_as_flattened_mut(&mut padded)[..bytes.len()].copy_from_slice(bytes);
            blocks = &padded;
        }
        // First each quarter of the batch gets planes of its own, with a byte for each cell.
        for (i, quarters) in rows.chunks_exact_mut(8 / BITS).enumerate() {
            let planes = transpose_bits(isa, load(isa, &blocks[8 * I::BLOCKS * i..]));
            unroll!(for bit in 0..BITS {
                if BITS == 8 {
                    quarters[0][bit] = planes[bit];
                } else {
                    // The high nibbles are the even cells, of two blocks side by side.
                    let [first, second] = isa.zip64(planes[bit % 4 + 4], planes[bit]);
                    quarters[0][bit] = isa.permute_once(first, &ZIP_CELLS);
                    quarters[1][bit] = isa.permute_once(second, &ZIP_CELLS);
                }
            });
        }
        transpose_rows(isa, rows);
    });
}

/// The inverse of [`pack`], for as much of a batch as `bytes` has room for.
#[inline(always)]
fn unpack<I: Shuffle, const BITS: usize>(isa: I, rows: &mut Rows<I::V, BITS>, bytes: &mut [u8]) {
    const UNZIP_CELLS: Aligned = table!(|byte| byte % 8 * 2 + byte / 8);
    outline!(isa, {
        let mut padded = None;
        let mut blocks = Block::slice_as_chunks_mut(bytes).0;
        if blocks.len() < 4 * BITS * I::BLOCKS {
            blocks = padded.insert([Array([0; 16]); MAX_BATCH]);
        }
        transpose_rows(isa, rows);
        for (i, quarters) in rows.chunks_exact(8 / BITS).enumerate() {
            let mut planes = [isa.zero(); 8];
            unroll!(for bit in 0..BITS {
                if BITS == 8 {
                    planes[bit] = quarters[0][bit];
                } else {
                    let first = isa.permute_once(quarters[0][bit], &UNZIP_CELLS);
                    let second = isa.permute_once(quarters[1][bit], &UNZIP_CELLS);
                    [planes[bit % 4 + 4], planes[bit]] = isa.zip64(first, second);
                }
            });
            store(
                isa,
                transpose_bits(isa, planes),
                &mut blocks[8 * I::BLOCKS * i..],
            );
        }
        if let Some(padded) = &padded {
            bytes.copy_from_slice(&Array::slice_as_flattened(padded)[..bytes.len()]);
        }
    });
}

#[inline(always)]
fn transpose_bits<I: Shuffle>(isa: I, words: [I::V; 8]) -> [I::V; 8] {
    transpose(
        words,
        #[inline(always)]
        |byte| isa.repeat(byte),
    )
}

/// Converts between four quarters of the batch and four rows of all of it.
#[inline(always)]
fn transpose_rows<I: Shuffle, const BITS: usize>(isa: I, [a, b, c, d]: &mut Rows<I::V, BITS>) {
    unroll!(for bit in 0..BITS {
        [a[bit], b[bit], c[bit], d[bit]] = isa.transpose_words([a[bit], b[bit], c[bit], d[bit]]);
    });
}
