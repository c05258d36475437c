//! SUNDAE on one message.
//!
//! The tag is the end of a chain of encryptions that absorbs two strings: the *header*, which is the
//! nonce and then the associated data, and the message. The keystream is a chain from the tag. Both
//! are handled by their *pending* block, the one that is to be encrypted next.

use crate::block::{body, end_string, last_len, read_last, split_last_inout};
use crate::cipher::Chain;
use aead::inout::{InOut, InOutBuf};
use bitlane_simd::{Aligned, Block, Cursors, Isa};
use bitlane_support::partial;

/// The first byte of the block that the chain of the tag starts from. The others are zero.
#[inline(always)]
fn flags(nonce_len: usize, has_header: bool, has_message: bool) -> u128 {
    let nonce_flags = match nonce_len {
        0 => 0x00,
        8 => 0x10,
        12 => 0x20,
        _ => 0x30,
    };
    u128::from(has_header) << 7 | u128::from(has_message) << 6 | nonce_flags
}

/// The encryptions of [`common_flags`]. They are as secret as the key.
pub type FirstBlocks = [Aligned; 2];

/// The flags for just one string, and for both. One string is the header if there is a nonce, and
/// otherwise most likely the message.
pub fn common_flags(nonce_len: usize) -> [u128; 2] {
    let one_string = flags(nonce_len, nonce_len > 0, nonce_len == 0);
    [one_string, flags(nonce_len, true, true)]
}

/// The first string.
#[derive(Clone, Copy)]
pub struct Header<'a> {
    pub nonce: &'a [u8],
    pub ad: &'a [u8],
}

impl Header<'_> {
    #[inline(always)]
    fn is_empty(self) -> bool {
        self.nonce.is_empty() && self.ad.is_empty()
    }
}

/// Adds the first block of `nonce || bytes` to `v`. Returns the pending block and the other bytes.
#[inline(always)]
fn begin_string<'a, I: Isa>(isa: I, v: I::V, nonce: &[u8], bytes: &'a [u8]) -> (I::V, &'a [u8]) {
    let (head, rest) = bytes.split_at(bytes.len().min(16 - nonce.len()));
    let block = if nonce.is_empty() {
        partial::load(isa, head)
    } else {
        let head = partial::read(head).wrapping_shl(8 * nonce.len() as u32);
        isa.load_le(partial::read(nonce) | head)
    };
    if rest.is_empty() {
        (end_string(isa, v ^ block, nonce.len() + head.len()), rest)
    } else {
        (v ^ block, rest)
    }
}

/// Starts the chain of the tag, whatever the bytes of `message`. Returns its pending block, and what
/// is left of the header.
#[inline(always)]
pub fn begin_header<'a, I: Isa>(
    isa: I,
    first_blocks: &FirstBlocks,
    header: Header<'a>,
    message: &[u8],
) -> (I::V, &'a [u8]) {
    if header.is_empty() || header.nonce.is_empty() && message.is_empty() {
        let flags = flags(0, !header.is_empty(), !message.is_empty());
        return (isa.load_le(flags), header.ad);
    }
    let first = isa.splat(&first_blocks[usize::from(!message.is_empty())]);
    begin_string(isa, first, header.nonce, header.ad)
}

/// The first encryption in the chain of a message that has no header, unless it is empty too.
#[inline(always)]
pub fn without_header<'k>(
    first_blocks: &'k FirstBlocks,
    header: Header<'_>,
    message: &[u8],
) -> Option<&'k Aligned> {
    (header.is_empty() && !message.is_empty()).then_some(&first_blocks[0])
}

/// [`begin_header`], but a message without a header starts from its cached block. Returns what is left
/// of both strings.
#[inline(always)]
pub fn begin<'a, I: Isa>(
    isa: I,
    first_blocks: &FirstBlocks,
    header: Header<'a>,
    message: &'a [u8],
) -> (I::V, [&'a [u8]; 2]) {
    if let Some(first) = without_header(first_blocks, header, message) {
        let (pending, rest) = begin_string(isa, isa.splat(first), &[], message);
        return (pending, [&[], rest]);
    }
    let (pending, rest) = begin_header(isa, first_blocks, header, message);
    (pending, [rest, message])
}

/// Absorbs `string` to its end, and returns the new pending block.
#[inline(always)]
pub fn absorb<I: Isa>(isa: I, one: impl Chain<I::V, 1>, pending: I::V, string: &[u8]) -> I::V {
    if string.is_empty() {
        return pending;
    }
    let mut state = one.pack([pending]);
    for block in body(string) {
        state = one.encrypt_and_add(state, [isa.load_block(block)]);
    }
    let [v] = one.unpack(one.encrypt_and_add(state, [read_last(isa, string)]));
    end_string(isa, v, last_len(string.len()))
}

/// The tag, from what [`begin`] returned.
#[inline(always)]
pub fn finish_tag<I: Isa>(
    isa: I,
    one: impl Chain<I::V, 1>,
    (mut pending, strings): (I::V, [&[u8]; 2]),
) -> I::V {
    for string in strings {
        pending = absorb(isa, one, pending, string);
    }
    one.encrypt_blocks([pending])[0]
}

/// Adds `keystream` to `block`, and returns the sum.
#[inline(always)]
fn add<I: Isa>(isa: I, keystream: I::V, mut block: InOut<'_, '_, Block>) -> I::V {
    let sum = isa.load_block(block.get_in()) ^ keystream;
    *block.get_out() = isa.to_block(sum);
    sum
}

/// Adds the keystream whose pending block is given: at the start of a message, the tag.
///
/// The output may lie a block above the input, since each block is stored during the encryption for
/// the next. That also keeps an in-order core from waiting for the store.
#[inline(always)]
pub fn add_keystream<I: Isa>(
    isa: I,
    one: impl Chain<I::V, 1>,
    pending: I::V,
    mut data: Cursors<'_>,
) {
    if data.input().is_empty() {
        return;
    }
    let count = body(data.input()).len();
    let last = partial::load(isa, &data.input()[16 * count..]);
    let mut state = one.pack([pending]);
    if let Some(others) = count.checked_sub(1) {
        state = one.encrypt(state);
        let mut sum = isa.load(body(data.input())) ^ one.unpack(state)[0];
        for i in 0..others {
            let input = isa.load_block(&body(data.input())[1..][..others][i]);
            state = one.encrypt(state);
            Block::slice_as_chunks_mut(data.output()).0[..others][i] = isa.to_block(sum);
            sum = input ^ one.unpack(state)[0];
        }
        Block::slice_as_chunks_mut(data.output()).0[others] = isa.to_block(sum);
    }
    let [keystream] = one.unpack(one.encrypt(state));
    partial::store(isa, last ^ keystream, &mut data.output()[16 * count..]);
}

/// From this many blocks, it pays to spend one more encryption on letting the keystream get ahead.
const SHORTEST_STAGGERED: usize = 16;

/// Decrypts `buffer` with both chains at once, and returns the tag that its plaintext has.
#[inline(always)]
pub fn open<I: Isa>(
    isa: I,
    (one, two): (impl Chain<I::V, 1>, impl Chain<I::V, 2>),
    first_blocks: &FirstBlocks,
    header: Header<'_>,
    buffer: InOutBuf<'_, '_, u8>,
    tag: I::V,
) -> I::V {
    // Without a header, the flags are encrypted for free beside the first block of keystream.
    let (pending, rest) = begin_header(isa, first_blocks, header, buffer.get_in());
    let mut pending = absorb(isa, one, pending, rest);
    if !buffer.is_empty() {
        let (body, mut last) = split_last_inout(buffer);
        let mut keystream = tag;
        if body.len() >= SHORTEST_STAGGERED {
            [keystream, pending] = open_staggered(isa, (one, two), [keystream, pending], body);
        } else {
            for block in body {
                [keystream, pending] = two.encrypt_blocks([keystream, pending]);
                pending ^= add(isa, keystream, block);
            }
        }
        [keystream, pending] = two.encrypt_blocks([keystream, pending]);
        let plaintext =
            partial::load(isa, last.get_in()) ^ partial::first_bytes(isa, keystream, last.len());
        partial::store(isa, plaintext, last.get_out());
        pending = end_string(isa, pending ^ plaintext, last.len());
    }
    one.encrypt_blocks([pending])[0]
}

/// Takes the pending blocks of the keystream and the tag past `body`. The tag runs a block behind,
/// so that neither chain waits while the plaintext is unpacked and packed again.
#[inline(always)]
fn open_staggered<I: Isa>(
    isa: I,
    (one, two): (impl Chain<I::V, 1>, impl Chain<I::V, 2>),
    [keystream, pending]: [I::V; 2],
    body: InOutBuf<'_, '_, Block>,
) -> [I::V; 2] {
    let (mut first, rest) = body.split_at(1);
    let [keystream] = one.encrypt_blocks([keystream]);
    let mut plaintext = add(isa, keystream, first.get(0));
    let mut state = two.pack([keystream, pending]);
    for block in rest {
        state = two.encrypt_and_add(state, [isa.zero(), plaintext]);
        plaintext = add(isa, two.unpack(state)[0], block);
    }
    let [keystream, pending] = two.unpack(state);
    [keystream, one.encrypt_blocks([pending])[0] ^ plaintext]
}
