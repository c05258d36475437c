//! The vector backends.
//!
//! Whole batches go [`across`] the lanes. What is left over is computed first, in [`rows`] and
//! together with block 0, so that a message of any length waits only once for a chain of rounds.

use super::{BLOCK_LEN, Seed, across, first_two_blocks, rows};
use crate::Tag;
use crate::mode;
use crate::poly1305::{Accumulator, clamp, lanes, limbs64::Limbs64};
use aead::{array::Array, inout::InOutBuf};
use bitlane_simd::{Block, Isa, Shuffle, outline};
use bitlane_support::{authenticated::Call, partial};

/// Block 0, and then the keystream that the batches leave: at most twenty registers.
#[repr(align(64))]
struct Ahead<I: Isa>([Array<Block, I::EightRegisters>; 3]);

#[inline(always)]
pub fn crypt<I: Shuffle>(
    isa: I,
    call: Call,
    seed: Seed<'_>,
    counter: u32,
    ad: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
) -> Tag {
    let (len, wide) = (buffer.len(), isa.widest());
    let whole = len - len % across::batch_len::<I::Widest>();
    // Sealing hashes a batch behind. With blocks before it, the first has some to hash too.
    let stitched = across::hashes::<I::Widest>();
    let leads = stitched && call == Call::Seal && whole > 0;
    let lead = if leads {
        (len - whole) / BLOCK_LEN * BLOCK_LEN
    } else {
        0
    };
    let around = rows::Around {
        first_counter: counter,
        lead: lead / BLOCK_LEN,
        batched: whole / BLOCK_LEN,
    };
    let mut ahead = Ahead::<I::Widest>(Default::default());
    let ahead = Array::slice_as_flattened_mut(&mut ahead.0);
    rows::block_zero_and_more(
        wide,
        seed,
        around,
        1 + (len - whole).div_ceil(BLOCK_LEN),
        ahead,
    );
    let ahead = Array::slice_as_flattened(ahead);
    let [r, s] = first_two_blocks(ahead);
    let mut hash = Limbs64::new(&clamp(r));
    absorb_padded(isa, &mut hash, ad);

    // A ciphertext must be hashed before it is overwritten.
    let (ahead, mut hashed) = (&ahead[BLOCK_LEN..], 0);
    if call == Call::Open && !stitched {
        absorb_padded(isa, &mut hash, buffer.get_in());
        hashed = len;
    }
    if whole > 0 {
        xor(isa.single(), ahead, buffer.reborrow().split_at(lead).0);
        let start = buffer.reborrow().split_at(lead + whole).0.into_chunks().0;
        let (counter, before) = (counter.wrapping_add(around.lead as u32), hash);
        let blocks;
        (hash, blocks) = outline!(
            isa,
            across::crypt(wide, call, seed, counter, before, start, lead / 16)
        );
        hashed += 16 * blocks;
    }
    if call == Call::Open && stitched {
        absorb_padded(isa, &mut hash, &buffer.get_in()[hashed..]);
    }
    xor(
        isa.single(),
        &ahead[lead..],
        buffer.reborrow().split_at(lead + whole).1,
    );
    if call == Call::Seal {
        absorb_padded(isa, &mut hash, &buffer.get_out()[hashed..]);
    }
    mode::tag(&mut hash, s, ad.len(), len)
}

#[inline(always)]
fn absorb_padded<I: Shuffle>(isa: I, hash: &mut Limbs64, bytes: &[u8]) {
    let (mut blocks, rest) = Block::slice_as_chunks(bytes);
    let before = *hash;
    if const { I::Widest::BLOCKS > I::BLOCKS } && blocks.len() >= lanes::MIN_WIDEST_BLOCKS {
        (*hash, blocks) = outline!(isa, lanes::absorb(isa.widest(), before, blocks));
    } else if blocks.len() >= lanes::MIN_BLOCKS {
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
    let (blocks, rest) = buffer.into_chunks();
    let whole = blocks.len();
    for (mut block, keystream) in blocks.into_iter().zip(keystream) {
        let sum = isa.load_block(block.get_in()) ^ isa.load_block(keystream);
        *block.get_out() = isa.to_block(sum);
    }
    if !rest.is_empty() {
        partial::add(isa, isa.load_block(&keystream[whole]), rest);
    }
}
