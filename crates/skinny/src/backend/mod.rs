//! The choice between two forms of the state, each of which exists in vectors and in integers.
//!
//! A batch of blocks is bitsliced into *row planes*. Blocks that are too few to be worth a batch keep a
//! byte for each of their *cells*.
//!
//! Everything here is generic over the `BITS` in a cell, and takes the rounds as a run-time count.

pub mod blocks;
mod integer_cells;
mod integer_planes;
mod row_planes;
mod row_steps;
mod vector_cells;
mod vector_packing;
pub mod vector_passes;
mod vector_planes;
mod vector_tweakeys;

use crate::tweakey::Tweakey;
use bitlane_simd::planes::blocks_to_slice;
use bitlane_simd::target::{HAS_VECTORS, WIDEST_BLOCKS};
use bitlane_simd::{
    Direction, Isa, Portable, SMALL_CORE, Shuffle, ShuffleIsa, ShuffleMethods, outline,
};
use blocks::{Blocks, take};
use cipher::array::{ArraySize, AssocArraySize};
use cipher::typenum::Unsigned;
use core::marker::PhantomData;
use vector_cells::transform as cells;

/// The blocks in a batch of the target's widest backend.
pub const WIDEST_BATCH: usize = if HAS_VECTORS {
    32 * WIDEST_BLOCKS
} else {
    integer_planes::BatchSize::USIZE
};

/// The blocks that a mode should give at a time. A batch of AVX-512 is 128, but a mode's buffers of
/// that size would slow down every other backend.
pub type BatchSize =
    <[u8; if WIDEST_BATCH > 64 { 64 } else { WIDEST_BATCH }] as AssocArraySize>::Size;

/// Encrypts or decrypts any number of blocks.
#[inline(always)]
pub fn transform<D: Direction, N: ArraySize, const BITS: usize>(
    isa: ShuffleIsa,
    tweakey: &Tweakey<'_>,
    blocks: Blocks<'_, N>,
) {
    const { assert!(N::USIZE == 2 * BITS) };
    isa.dispatch(Transform::<D, N, BITS>(tweakey, blocks, PhantomData));
}

struct Transform<'a, D, N: ArraySize, const BITS: usize>(
    &'a Tweakey<'a>,
    Blocks<'a, N>,
    PhantomData<D>,
);

impl<D: Direction, N: ArraySize, const BITS: usize> ShuffleMethods for Transform<'_, D, N, BITS> {
    type Output = ();

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        let Self(tweakey, blocks, _) = self;
        let untweaked_128 = BITS == 8 && !tweakey.is_tweaked::<BITS>();
        // Up to this many blocks after the last whole batch are faster as cells.
        let max_tail = match I::BLOCKS {
            1 => 8,
            _ if untweaked_128 && !I::HAS_32_REGISTERS => 12,
            _ => 16,
        };
        let (len, wide) = (blocks.len(), isa.widest());
        let is_long = const { I::Widest::BLOCKS > I::BLOCKS } && len > 32 * I::BLOCKS;
        let width = if is_long {
            I::Widest::BLOCKS
        } else {
            I::BLOCKS
        };
        let mut first = blocks_to_slice(len, 32 * width, max_tail);
        let (batches, mut tail) = blocks.split_at(first);
        if is_long {
            vector_planes::transform::<D, _, N, BITS>(wide, tweakey, batches);
        } else if first > 0 {
            vector_planes::transform::<D, I, N, BITS>(isa, tweakey, batches);
        }
        // Each step of a round waits for the one before, so up to four registers run side by side.
        while !tail.is_empty() {
            let few = take(&mut tail, 4 * I::Widest::BLOCKS);
            match few.len() {
                1 => cells::<D, _, N, BITS, 1>(isa.single(), tweakey, first, few),
                len if len <= I::BLOCKS => cells::<D, I, N, BITS, 1>(isa, tweakey, first, few),
                len if const { I::Widest::BLOCKS > I::BLOCKS } && len <= I::Widest::BLOCKS => {
                    cells::<D, _, N, BITS, 1>(wide, tweakey, first, few)
                }
                len if len <= 2 * I::Widest::BLOCKS => {
                    cells::<D, _, N, BITS, 2>(wide, tweakey, first, few)
                }
                _ => cells::<D, _, N, BITS, 4>(wide, tweakey, first, few),
            }
            first += 4 * I::Widest::BLOCKS;
        }
    }

    #[inline(always)]
    fn portable(self) {
        let Self(tweakey, mut blocks, _) = self;
        let batch_size = integer_planes::BatchSize::USIZE;
        // Up to this many blocks after the last whole batch are faster as cells.
        let max_tail = if tweakey.is_tweaked::<BITS>() { 4 } else { 2 };
        // The planes of tweaks take more stack than a small core has.
        let sliced = if SMALL_CORE && tweakey.is_tweaked::<BITS>() {
            0
        } else {
            blocks_to_slice(blocks.len(), batch_size, max_tail)
        };
        if sliced > 0 {
            let blocks = &mut blocks;
            outline!(Portable, callee_stack: 3840, {
                for i in 0..sliced.div_ceil(integer_planes::BatchSize::USIZE) {
                    let batch = take(blocks, batch_size);
                    integer_planes::transform::<D, N, BITS>(tweakey, i * batch_size, batch);
                }
            });
        }
        for (i, block) in blocks.into_iter().enumerate() {
            integer_cells::transform::<D, N, BITS>(tweakey, sliced + i, block);
        }
    }
}
