//! Faster ways through a message, for keys with AES instructions.
//!
//! | module | input | method |
//! | --- | --- | --- |
//! | [`inlined`] | short, or what the others leave | The mode's own steps, with AES inlined into them |
//! | [`pipeline`] | a long body | Both layers and the mix in one loop |
//! | [`long_ad`] | long associated data | Masks and AES on wide registers |
//!
//! Each function here stands in for a method of [`State`]. Under any other key it does nothing, and
//! returns `None`.

mod chunk;
mod inlined;
mod long_ad;
mod masks;
mod pipeline;
mod rounds;

pub use rounds::AesKey;

use crate::mode::{Header, State};
use bitlane_simd::{Block, Cursors, Decrypt, Direction, Encrypt};
use bitlane_support::aes::instructions::{Fused, has_instructions};
use bitlane_support::{init::KeyCore, partial::body_blocks, verdict::Choice};
use core::marker::PhantomData;

/// [`State::absorb`].
#[inline(always)]
pub fn absorb(aes: &AesKey, state: &mut State, header: &mut Header<'_>) -> Option<()> {
    if header.ad.len() >= long_ad::SHORTEST {
        long_ad::Absorb { aes, state, header }.try_on(aes.selection());
    }
    inlined::Absorb { aes, state, header }.try_on_narrowest(aes.selection())
}

/// [`State::seal_body`] or [`State::open_body`].
#[inline(always)]
pub fn body<D: Direction>(
    aes: &AesKey,
    state: &mut State,
    data: &mut Cursors<'_>,
    blocks: usize,
) -> Option<()> {
    has_instructions(aes.selection()).then(|| advance::<D>(aes, state, data, blocks, false))
}

/// [`State::seal`].
#[inline(always)]
pub fn seal(
    aes: &AesKey,
    state: &mut State,
    data: &mut Cursors<'_>,
    tag: &mut Block,
) -> Option<()> {
    let blocks = body_blocks(data.input().len());
    shorten::<Encrypt>(aes, state, data, blocks);
    inlined::Seal {
        aes,
        state,
        data,
        tag,
    }
    .try_on_narrowest(aes.selection())
}

/// [`State::open`], and the verdict on its checks.
#[inline(always)]
pub fn open(
    aes: &AesKey,
    state: &mut State,
    data: &mut Cursors<'_>,
    tag: &Block,
) -> Option<Choice> {
    let blocks = body_blocks(data.output().len());
    shorten::<Decrypt>(aes, state, data, blocks);
    inlined::Open {
        aes,
        state,
        data,
        tag,
    }
    .try_on_narrowest(aes.selection())
}

/// Advances over the `blocks` that are left of a body, until the rest is short and has no tag.
#[inline(always)]
fn shorten<D: Direction>(aes: &AesKey, state: &mut State, data: &mut Cursors<'_>, blocks: usize) {
    let needed = blocks >= pipeline::SHORTEST || blocks > state.position.blocks_without_tag();
    if needed && has_instructions(aes.selection()) {
        advance::<D>(aes, state, data, blocks, true);
    }
}

/// Seals or opens `blocks` body blocks. With `leave_end`, those that the pipeline does not take are
/// left, unless a tag follows them.
#[inline(never)]
fn advance<D: Direction>(
    aes: &AesKey,
    state: &mut State,
    data: &mut Cursors<'_>,
    mut blocks: usize,
    leave_end: bool,
) {
    let (isa, direction) = (aes.selection(), PhantomData::<D>);
    if blocks >= pipeline::SHORTEST {
        let body = pipeline::Body {
            aes,
            state,
            data,
            blocks,
            direction,
        };
        blocks = body.try_on(isa).unwrap_or(blocks);
    }
    if leave_end {
        blocks -= state.position.blocks_after_last_tag(blocks);
    }
    if blocks > 0 {
        inlined::Body {
            aes,
            state,
            data,
            blocks,
            direction,
        }
        .try_on_narrowest(isa);
    }
}
