//! Faster ways through a message, for keys with AES instructions.
//!
//! | module | input | method |
//! | --- | --- | --- |
//! | [`inlined`] | short, or what the others leave | The mode's own steps, with AES inlined into them |
//! | [`pipeline`] | a long body | Both layers and the mix in one loop |
//! | [`long_ad`] | long associated data | Masks and AES on wide registers |
//!
//! Under any other key the functions here do nothing, and return false.

mod body;
mod chunk;
mod inlined;
mod long_ad;
mod masks;
mod pipeline;
mod rounds;

pub use body::Body;
pub use rounds::AesKey;

use crate::mode::{Header, State};
use bitlane_simd::{Block, Direction};
use bitlane_support::{aes::instructions::Fused, init::KeyCore};

/// Does what [`State::absorb`] does.
#[inline(always)]
pub fn absorb(aes: &AesKey, state: &mut State, header: &mut Header<'_>) -> bool {
    if header.ad.len() >= long_ad::SHORTEST {
        let w = &mut state.w;
        long_ad::Absorb { aes, w, header }.try_on(aes.selection());
    }
    let rest = inlined::Absorb { aes, state, header };
    rest.try_on_narrowest(aes.selection()).is_some()
}

/// Seals or opens `body`. With a `tag`, which is the last 16 bytes of the wire, the last piece follows.
#[inline(always)]
pub fn transform<D: Direction>(body: &mut Body<'_, '_, D>, tag: Option<&mut Block>) -> bool {
    let isa = body.aes.selection();
    if body.blocks >= pipeline::SHORTEST {
        pipeline::Chunks(body).try_on(isa);
    }
    inlined::Rest { body, tag }.try_on_narrowest(isa).is_some()
}
