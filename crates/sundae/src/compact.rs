//! One message on a small core, where each copy of a block costs flash and stack.
//!
//! The steps are those of [`mode`](crate::mode). Here they all work on one block `X` that stays where
//! it is, and a seal and an open share their code.

use crate::last_block::{body, body_mut};
use crate::mode::{FirstBlocks, Input, begin_string, take_last_block};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Block128};
use bitlane_support::verdict::{Choice, tags_match};
use bitlane_support::{partial::body_blocks, seam::Feedback128};

/// [`FirstBlocks::encrypt`].
#[inline(always)]
pub fn encrypt_flags(cipher: &impl Feedback128, blocks: &mut FirstBlocks) {
    for block in blocks.blocks_mut() {
        cbc_mac(cipher, block, &[]);
    }
}

/// [`seal_one`](crate::mode::seal_one).
#[inline(always)]
pub fn seal(cipher: &impl Feedback128, mut input: Input<'_>, tag: &mut Block) {
    let mut x = Block128::ZERO;
    compute_tag(cipher, &mut x, &input);
    *tag = *x.as_block_mut();
    add_keystream(cipher, &mut x, &mut input.text);
}

/// [`open_one`](crate::mode::open_one).
#[inline(always)]
pub fn open(cipher: &impl Feedback128, mut input: Input<'_>, tag: &Block) -> Choice {
    let mut x = Block128::ZERO;
    *x.as_block_mut() = *tag;
    add_keystream(cipher, &mut x, &mut input.text);
    input.text = input.text.into_out().into();
    compute_tag(cipher, &mut x, &input);
    tags_match(x.as_block_mut(), tag)
}

/// Leaves the tag in `x`.
#[inline(never)]
fn compute_tag(cipher: &impl Feedback128, x: &mut Block128, input: &Input<'_>) {
    let (first_blocks, mut message) = (input.first_blocks, input.text.get_in());
    let (header, cached) = first_blocks.start(x, input.nonce, input.ad, !message.is_empty());
    if let Some(v) = cached {
        *x = *v;
        message = begin_string(x, &[], message);
    }
    absorb(cipher, x, header);
    absorb(cipher, x, message);
    cbc_mac(cipher, x, &[]);
}

#[inline(always)]
fn absorb(cipher: &impl Feedback128, x: &mut Block128, string: &[u8]) {
    if !string.is_empty() {
        cbc_mac(cipher, x, body(string));
        take_last_block(x, string);
    }
}

/// [`Feedback128::cbc_mac_in_place`], in one copy for all its callers.
#[inline(never)]
fn cbc_mac(cipher: &impl Feedback128, x: &mut Block128, rest: &[Block]) {
    cipher.cbc_mac_in_place(x, rest);
}

/// XORs the keystream into `text`, given the tag in `x`.
#[inline(never)]
fn add_keystream(cipher: &impl Feedback128, x: &mut Block128, text: &mut InOutBuf<'_, '_, u8>) {
    if !text.is_empty() {
        cipher.ofb_in_place(x, body_mut(text));
        let start = 16 * body_blocks(text.len());
        let mut last = text.reborrow().split_at(start).1;
        last.xor_in2out(&x.as_block_mut()[..last.len()]);
    }
}
