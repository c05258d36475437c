//! The engine of the vector backends.
//!
//! Whole batches go [`across`] the lanes. What is left over is computed first, in [`rows`] and
//! together with block 0, so that a message of any length waits only once for a chain of rounds.

use super::{BLOCK_LEN, Engine, Seed, across, first_two_blocks, rows};
use crate::poly1305::{Form, lanes, limbs64::Limbs64};
use crate::{Tag, mode};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Isa, Shuffle, outline};
use bitlane_support::{partial, secret::Zero};

#[derive(Clone, Copy)]
pub struct Vectors<I>(pub I);

/// Block 0, and then the keystream that follows the last whole batch: at most nine blocks, which
/// the widest registers compute in pairs.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Ahead([u8; 10 * BLOCK_LEN]);

impl Zero for Ahead {
    const ZERO: Self = Self(Zero::ZERO);
}

impl<I: Shuffle> Engine for Vectors<I> {
    type Ahead = Ahead;

    #[inline(always)]
    fn begin(self, seed: Seed<'_>, counter: u32, len: usize, ahead: &mut Ahead) {
        let rest = len % across::batch_len::<I>();
        let counter = counter.wrapping_add(((len - rest) / BLOCK_LEN) as u32);
        let blocks = 1 + rest.div_ceil(BLOCK_LEN);
        let keystream = Block::slice_as_chunks_mut(&mut ahead.0).0;
        rows::block_zero_and_more(self.0, seed, counter, blocks, keystream);
    }

    #[inline(always)]
    fn one_time_key(ahead: &Ahead) -> &[Block; 2] {
        first_two_blocks(&ahead.0)
    }

    #[inline(always)]
    fn apply_keystream(
        self,
        seed: Seed<'_>,
        counter: u32,
        ahead: &Ahead,
        buffer: InOutBuf<'_, '_, u8>,
    ) {
        let (isa, len) = (self.0, buffer.len());
        let (batches, rest) = buffer.split_at(len - len % across::batch_len::<I>());
        if !batches.is_empty() {
            let batches = batches.into_chunks().0;
            outline!(isa, across::apply_keystream(isa, seed, counter, batches));
        }
        xor(isa.single(), &ahead.0[BLOCK_LEN..], rest);
    }

    #[inline(always)]
    fn authenticate(self, one_time_key: &[Block; 2], ad: &[u8], ciphertext: &[u8]) -> Tag {
        mode::authenticate(
            one_time_key,
            ad,
            ciphertext,
            #[inline(always)]
            |hash, bytes| absorb_padded(self.0, hash, bytes),
        )
    }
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
