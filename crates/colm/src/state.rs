//! A message in progress, as the backends hand it to each other.

use crate::lengths::Position;
use bitlane_simd::{Aligned, Block, Cursors};
use bitlane_support::partial::body_blocks;
use bitlane_support::secret::{Secret, Zero};
use bitlane_support::verdict::{Choice, tags_match};
use core::marker::PhantomData;

#[derive(Clone, Copy)]
pub struct Chain {
    /// The state of the linear mix between the two layers of AES.
    pub w: Aligned,
    /// The XOR of the message blocks so far.
    pub checksum: Aligned,
    /// The latest mask on the message's side.
    pub message_mask: Aligned,
    /// The latest mask on the wire's side. It doubles for each tag too.
    pub wire_mask: Aligned,
    /// While opening, every bit in which any check has failed.
    pub mismatch: Aligned,
}

impl Zero for Chain {
    const ZERO: Self = Self {
        w: Aligned::ZERO,
        checksum: Aligned::ZERO,
        message_mask: Aligned::ZERO,
        wire_mask: Aligned::ZERO,
        mismatch: Aligned::ZERO,
    };
}

impl Chain {
    /// Whether every check so far has passed.
    #[inline(always)]
    pub fn is_authentic(&self) -> Choice {
        tags_match(&self.mismatch.0, &[0; 16])
    }
}

#[derive(Clone)]
pub struct State {
    pub chain: Secret<Chain>,
    pub position: Position,
}

/// The nonce, and the associated data that is still to be absorbed.
pub struct Header<'a> {
    pub nonce: &'a [u8; 8],
    /// The bytes that follow the nonce in its block, little-endian.
    pub parameters: u64,
    /// The mask of the nonce's block.
    pub first_mask: &'a Aligned,
    pub ad: &'a [u8],
    /// The latest mask.
    pub mask: Aligned,
    /// The XOR of the encrypted blocks so far.
    pub sum: Aligned,
}

/// Body blocks that are still to be sealed or opened.
pub struct Body<'a, 'd, D> {
    pub state: &'a mut State,
    /// By reference, since a wide copy would stall on the caller's narrow stores.
    pub data: &'a mut Cursors<'d>,
    pub blocks: usize,
    pub direction: PhantomData<D>,
}

/// The end of a message.
pub struct LastPiece {
    /// 1 to 16 bytes, or none in an empty message.
    pub len: usize,
    /// The last 16 bytes of the wire.
    pub tag: Block,
}

impl LastPiece {
    #[inline(always)]
    pub fn of(message_len: usize, tag: Block) -> Self {
        let len = message_len - 16 * body_blocks(message_len);
        Self { len, tag }
    }
}
