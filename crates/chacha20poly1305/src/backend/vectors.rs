//! The vector backends.
//!
//! Whole batches go [`across`] the lanes. What is left over is computed first, in [`rows`] and
//! together with block 0, so that a message of any length waits only once for a chain of rounds.

use super::{BLOCK_LEN, Seed, across, first_two_blocks, rows};
use crate::Tag;
use crate::mode::{self};
use crate::poly1305::{Accumulator, clamp, lanes, limbs64::Limbs64};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Isa, Shuffle, outline};
use bitlane_support::{authenticated::Call, partial};

/// Block 0, and then the keystream that follows the last whole batch: at most nine blocks, which
/// the widest registers compute in pairs.
#[repr(align(32))]
struct Ahead([u8; 10 * BLOCK_LEN]);

#[inline(always)]
pub fn crypt<I: Shuffle>(
    isa: I,
    call: Call,
    seed: Seed<'_>,
    counter: u32,
    ad: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
) -> Tag {
    let len = buffer.len();
    let whole = len - len % across::batch_len::<I>();
    let mut ahead = Ahead([0; _]);
    rows::block_zero_and_more(
        isa,
        seed,
        counter.wrapping_add((whole / BLOCK_LEN) as u32),
        1 + (len - whole).div_ceil(BLOCK_LEN),
        Block::slice_as_chunks_mut(&mut ahead.0).0,
    );
    let [r, s] = first_two_blocks(&ahead.0);
    let mut hash = Limbs64::new(&clamp(r));
    absorb_padded(isa, &mut hash, ad);

    // A ciphertext must be hashed before it is overwritten.
    let (stitched, mut hashed) = (across::hashes::<I>(whole), 0);
    if call == Call::Open && !stitched {
        absorb_padded(isa, &mut hash, buffer.get_in());
        hashed = len;
    }
    if whole > 0 {
        let (batches, before) = (buffer.reborrow().split_at(whole).0.into_chunks().0, hash);
        let blocks;
        (hash, blocks) = outline!(
            isa,
            across::crypt(isa, call, seed, counter, before, batches)
        );
        hashed += 16 * blocks;
    }
    if call == Call::Open && stitched {
        absorb_padded(isa, &mut hash, &buffer.get_in()[hashed..]);
    }
    xor(
        isa.single(),
        &ahead.0[BLOCK_LEN..],
        buffer.reborrow().split_at(whole).1,
    );
    if call == Call::Seal {
        absorb_padded(isa, &mut hash, &buffer.get_out()[hashed..]);
    }
    mode::tag(&mut hash, s, ad.len(), len)
}

#[inline(always)]
fn absorb_padded<I: Shuffle>(isa: I, hash: &mut Limbs64, bytes: &[u8]) {
    let (mut blocks, rest) = Block::slice_as_chunks(bytes);
    if blocks.len() >= lanes::MIN_BLOCKS {
        let before = *hash;
        (*hash, blocks) = outline!(isa, lanes::absorb(isa, before, blocks));
    }
    hash.absorb(blocks);
    if !rest.is_empty() {
        hash.absorb(&[partial::read(rest).to_le_bytes().into()]);
    }
}

/// Adds the start of `keystream`, whose length is in whole blocks, to `buffer`.
#[inline(always)]
fn xor<I: Isa>(isa: I, keystream: &[u8], buffer: InOutBuf<'_, '_, u8>) {
    let keystream = Block::slice_as_chunks(keystream).0;
    let (blocks, mut rest) = buffer.into_chunks();
    let whole = blocks.len();
    for (mut block, keystream) in blocks.into_iter().zip(keystream) {
        let sum = isa.load_block(block.get_in()) ^ isa.load_block(keystream);
        *block.get_out() = isa.to_block(sum);
    }
    if !rest.is_empty() {
        let sum = partial::read(rest.get_in()) ^ u128::from_le_bytes(keystream[whole].0);
        partial::write(sum, rest.get_out());
    }
}
