//! COLM a layer at a time: up to eight blocks go through AES, then the mix, then AES again.
//!
//! A tag or the last piece joins the blocks before it, so a short message is two calls of AES deep.

mod open;
mod seal;

use crate::mask::times_7;
use crate::state::{Body, Header, LastPiece};
use bitlane_aes::internal::{Engine, Job};
use bitlane_simd::{Aligned, Block, Direction, Doubling, Encrypt, Isa};
use bitlane_support::partial;

const BLOCKS: usize = 8;

/// Room for a stage's blocks, and for a tag or the two blocks of the last piece.
type Slots = [Block; BLOCKS + 2];

/// Absorbs the nonce and what is left of the associated data.
pub struct Start<'a, 'h> {
    /// The nonce and the parameters, little-endian.
    pub nonce_block: u128,
    pub nonce_mask: &'a Aligned,
    pub header: &'a mut Header<'h>,
}

impl Job for Start<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) {
        let isa = engine.isa().narrow();
        let nonce_block = isa.load_le(self.nonce_block) ^ isa.splat(self.nonce_mask);
        if self.header.ad.is_empty() {
            *self.header.w =
                isa.to_aligned(isa.splat(self.header.w) ^ engine.one::<Encrypt>(nonce_block));
            return;
        }

        let (mut w, mut mask) = (isa.splat(self.header.w), isa.splat(&self.header.mask));
        let mut slots = [isa.to_block(nonce_block); BLOCKS];
        let mut filled = 1;
        let mut pieces = self.header.ad.chunks(16).peekable();
        while let Some(piece) = pieces.next() {
            let block;
            (block, mask) = match Block::slice_as_array(piece) {
                Some(whole) => (isa.load_block(whole), mask.double()),
                None => (
                    isa.load_le(partial::pad(partial::read(piece), piece.len())),
                    times_7(mask),
                ),
            };
            slots[filled] = isa.to_block(block ^ mask);
            filled += 1;
            if filled == BLOCKS || pieces.peek().is_none() {
                engine.few::<Encrypt>(&mut slots[..filled]);
                for slot in &slots[..filled] {
                    w ^= isa.load_block(slot);
                }
                filled = 0;
            }
        }
        *self.header.w = isa.to_aligned(w);
    }
}

/// Seals or opens what is left of a body, and then the last piece if there is one.
pub struct Finish<'a, 'b, D> {
    pub body: &'a mut Body<'b, D>,
    pub last: Option<&'a mut LastPiece>,
}

impl<D: Direction> Job for Finish<'_, '_, D> {
    type Output = ();

    #[inline(always)]
    fn run<E: Engine>(mut self, engine: E) {
        let Body {
            state,
            data,
            blocks,
            ..
        } = self.body;
        let mut slots = Slots::default();
        while *blocks > 0 || self.last.is_some() {
            let run = state.position.advance(BLOCKS.min(*blocks));
            *blocks -= run.blocks;
            let last = self.last.take_if(|_| *blocks == 0 && !run.tag);
            if D::DECRYPT {
                open::stage(
                    engine,
                    &mut state.chain,
                    data,
                    &mut slots,
                    run,
                    last.as_deref(),
                );
            } else {
                seal::stage(engine, &mut state.chain, data, &mut slots, run, last);
            }
        }
    }
}
