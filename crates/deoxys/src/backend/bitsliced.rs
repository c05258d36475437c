//! Bit planes, in integers or in vectors. Each block of a batch has its own tweak.

use crate::tweakey::H_ORDER;
use bitlane_simd::registers::xor;
use bitlane_simd::{Aligned, Block, Direction, inline_with_vectors, unroll};
use bitlane_support::aes::fixsliced::{LastRound, Planes, Slicing, down_column, run_rounds};

/// Encrypts or decrypts up to a batch of blocks.
#[inline(always)]
pub fn transform<D: Direction, S: Slicing>(
    slicing: S,
    key_parts: &[Aligned],
    tweaks: &[Block],
    blocks: &mut [Block],
) {
    let images = images(slicing, pack(slicing, tweaks));
    let output = run_rounds::<S, D>(
        slicing,
        pack(slicing, blocks),
        key_parts.len() / S::KEY_BLOCKS - 1,
        LastRound::Full,
        #[inline(always)]
        |round| xor(slicing.round_key(round, key_parts), images[round % H_ORDER]),
    );
    unpack(slicing, output, blocks);
}

#[inline(always)]
fn pack<S: Slicing>(slicing: S, blocks: &[Block]) -> Planes<S> {
    inline_with_vectors!(slicing.pack(blocks))
}

#[inline(always)]
fn unpack<S: Slicing>(slicing: S, planes: Planes<S>, blocks: &mut [Block]) {
    inline_with_vectors!(slicing.unpack(planes, blocks));
}

/// The planes of `h^r(tweak)` for each round `r`, until they repeat.
#[inline(always)]
fn images<S: Slicing>(slicing: S, tweaks: Planes<S>) -> [Planes<S>; H_ORDER] {
    // h is ShiftRows after a move up the columns. The layout of the next round absorbs the
    // ShiftRows, as it does for the state.
    inline_with_vectors!({
        let mut images = [tweaks; H_ORDER];
        unroll!(for round in 0..7 {
            images[round + 1] = down_column(slicing, images[round], 1, round);
        });
        images
    })
}
