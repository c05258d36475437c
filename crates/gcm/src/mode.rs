//! GCM over any block cipher: counter mode and GHASH take turns, a few KiB at a time.

use crate::ghash::{HashKey, length_block};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Isa, Portable};
use bitlane_support::{authenticated::Call, partial};

/// Blocks that fill a whole number of any cipher's batches, or on a small core fit its stack.
const BATCH: usize = if usize::BITS < 64 { 8 } else { 32 };

/// Camellia with AVX-512 takes little longer over so many.
const LARGE_BATCH: usize = if cfg!(target_arch = "x86_64") {
    128
} else {
    BATCH
};

/// The bytes of a turn, which stay in the first-level cache for their second use.
const TURN: usize = 8192;

/// A message within the length limits, and what to do with it.
pub struct Message<'a> {
    pub call: Call,
    pub nonce: &'a [u8],
    pub ad: &'a [u8],
    pub buffer: InOutBuf<'a, 'a, u8>,
}

/// The counter block that masks the tag, as a big-endian integer. Unless the nonce has 12 bytes, it
/// is secret.
#[inline(always)]
pub fn first_counter(hash: &HashKey, nonce: &[u8]) -> u128 {
    if nonce.len() == 12 {
        partial::read(nonce).swap_bytes() | 1
    } else {
        hash.absorb(0, nonce, Some(length_block(0, nonce.len())))
    }
}

/// The counter block that comes `steps` after `counter`. Only its last 32 bits count.
#[inline(always)]
fn advance(counter: u128, steps: usize) -> Block {
    let count = (counter as u32).wrapping_add(steps as u32);
    (counter >> 32 << 32 | u128::from(count))
        .to_be_bytes()
        .into()
}

/// A keyed block cipher.
pub trait CounterMode {
    /// So many blocks are best given in one call.
    fn span(&self) -> usize {
        BATCH
    }

    fn encrypt_blocks(&self, blocks: &mut [Block]);

    /// Adds the encryptions of `counter` and its successors to whole batches of `blocks`.
    fn add_keystream(&self, counter: &Block, blocks: InOutBuf<'_, '_, Block>);
}

/// [`CounterMode::add_keystream`] for a cipher that has no better way.
#[cfg(feature = "aes")]
pub fn add_buffered_keystream(
    cipher: &dyn CounterMode,
    counter: &Block,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    let counter = u128::from_be_bytes(counter.0);
    let mut keystream = [Block::default(); BATCH];
    for done in (0..blocks.len()).step_by(BATCH) {
        for (i, block) in keystream.iter_mut().enumerate() {
            *block = advance(counter, done + i);
        }
        cipher.encrypt_blocks(&mut keystream);
        let (batch, rest) = blocks.split_at(BATCH);
        add_blocks(&keystream, batch);
        blocks = rest;
    }
}

#[inline(always)]
fn add_blocks(keystream: &[Block], blocks: InOutBuf<'_, '_, Block>) {
    for (mut block, keystream) in blocks.into_iter().zip(keystream) {
        let sum = u128::from_ne_bytes(block.get_in().0) ^ u128::from_ne_bytes(keystream.0);
        block.get_out().0 = sum.to_ne_bytes();
    }
}

/// Adds the start of `keystream` to `bytes`.
#[inline(always)]
pub fn add_bytes(keystream: &[Block], bytes: InOutBuf<'_, '_, u8>) {
    let (blocks, rest) = bytes.into_chunks();
    if !rest.is_empty() {
        partial::add(
            Portable,
            Portable.load_block(&keystream[blocks.len()]),
            rest,
        );
    }
    add_blocks(keystream, blocks);
}

/// Encrypts or decrypts, and returns the whole tag.
pub fn crypt(cipher: &dyn CounterMode, hash: &HashKey, message: &mut Message<'_>) -> Block {
    let (ad, mut buffer) = (message.ad, message.buffer.reborrow());
    let counter = first_counter(hash, message.nonce);
    let lengths = length_block(ad.len(), buffer.len());
    let mut state = 0;
    if !ad.is_empty() {
        state = hash.absorb(state, ad, None);
    }

    let is_large = LARGE_BATCH > BATCH && cipher.span() >= LARGE_BATCH;
    let batch_len = 16 * if is_large { LARGE_BATCH } else { BATCH };
    let mut steps = 1;
    loop {
        let len = buffer.len().min(TURN);
        let (mut turn, later) = buffer.split_at(len);
        let last = later.is_empty().then_some(lengths);
        if message.call == Call::Open {
            state = hash.absorb(state, turn.get_in(), last);
        }
        let (batches, tail) = turn.reborrow().split_at(len & !(batch_len - 1));
        if !batches.is_empty() {
            let blocks = batches.into_chunks().0;
            let first = advance(counter, steps);
            steps += blocks.len();
            cipher.add_keystream(&first, blocks);
        }
        let mask = last.map(|_| {
            if is_large && tail.len() > 16 * BATCH {
                finish_keystream::<{ 1 + LARGE_BATCH }>(cipher, counter, steps, tail)
            } else {
                finish_keystream::<{ 1 + BATCH }>(cipher, counter, steps, tail)
            }
        });
        if message.call == Call::Seal {
            state = hash.absorb(state, turn.get_out(), last);
        }
        if let Some(mask) = mask {
            return (state ^ mask).to_be_bytes().into();
        }
        buffer = later;
    }
}

/// Adds the keystream to less than a batch of bytes, and returns the mask of the tag. They share a
/// call, since a single block may cost a cipher as much as a batch.
fn finish_keystream<const ROOM: usize>(
    cipher: &dyn CounterMode,
    counter: u128,
    steps: usize,
    tail: InOutBuf<'_, '_, u8>,
) -> u128 {
    let mut blocks = [Block::default(); ROOM];
    let blocks = &mut blocks[..1 + tail.len().div_ceil(16)];
    blocks[0] = advance(counter, 0);
    for (i, block) in blocks[1..].iter_mut().enumerate() {
        *block = advance(counter, steps + i);
    }
    cipher.encrypt_blocks(blocks);
    add_bytes(&blocks[1..], tail);
    u128::from_be_bytes(blocks[0].0)
}
