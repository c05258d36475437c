//! The two modes, and what they share.

mod deoxys_i;
mod deoxys_ii;
mod scheme;

pub use deoxys_i::DeoxysI;
pub use deoxys_ii::DeoxysII;
pub use scheme::Scheme;

use crate::engine::{Engine, Register, Tweaked};
use crate::pass::Absorb;
use bitlane_simd::{Block, Isa};
use bitlane_support::partial;
use cipher::InOutBuf;
use cipher::array::{Array, ArraySize};

/// A mode of operation over any tweakable block cipher.
pub trait Mode {
    type NonceSize: ArraySize;

    /// Encrypts the message and returns the tag.
    fn seal<E: Engine>(engine: E, message: Message<'_, Self::NonceSize>) -> Register<E>;

    /// Decrypts the message and returns the tag that it should have come with.
    fn open<E: Engine>(
        engine: E,
        message: Message<'_, Self::NonceSize>,
        tag: &Block,
    ) -> Register<E>;
}

/// The inputs of a seal or an open.
pub struct Message<'a, NonceSize: ArraySize> {
    pub nonce: &'a Array<u8, NonceSize>,
    pub ad: &'a [u8],
    pub buffer: InOutBuf<'a, 'a, u8>,
}

// The first four bits of a tweak say what it is for.
const MESSAGE: u128 = 0b0000 << 124;
const TAG: u128 = 0b0001 << 124;
const ASSOCIATED_DATA: u128 = 0b0010 << 124;
/// Joins one of the above when the string ends in a partial block.
const PADDED: u128 = 0b0100 << 124;

/// The XOR of the encryptions of each block of `string`, under `prefix` and the block's index.
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
fn absorb<E: Engine>(engine: E, prefix: u128, string: &[u8]) -> Register<E> {
    let (isa, (blocks, rest)) = (engine.isa(), Block::slice_as_chunks(string));
    let mut padded = None;
    if !rest.is_empty() {
        padded = Some(partial::padded_block(isa, rest));
    }
    absorb_blocks(engine, prefix, blocks, padded)
}

/// [`absorb`] for a string whose partial block, if any, is already `padded`.
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
fn absorb_blocks<E: Engine>(
    engine: E,
    prefix: u128,
    blocks: &[Block],
    padded: Option<Register<E>>,
) -> Register<E> {
    let (isa, mut rest) = (engine.isa(), None);
    if let Some(block) = padded {
        let tweak = isa.load_be(prefix | PADDED | blocks.len() as u128);
        rest = Some(Tweaked { tweak, block });
    } else if blocks.is_empty() {
        return isa.zero();
    }
    let outcome = engine.run(isa.load_be(prefix), Absorb(blocks), rest);
    outcome.sum ^ outcome.rest
}
