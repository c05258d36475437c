//! One stage of sealing.

use super::Slots;
use crate::lengths::Run;
use crate::mask::for_last_piece;
use crate::mix::Mix;
use crate::state::{Chain, LastPiece};
use bitlane_aes::internal::Engine;
use bitlane_simd::{Block, Cursors, Doubling, Encrypt, Isa};
use bitlane_support::partial;

/// Seals `run`, and then `last`. A run with a tag comes without a last piece.
#[inline(always)]
pub fn stage<E: Engine>(
    engine: E,
    chain: &mut Chain,
    data: &mut Cursors<'_>,
    slots: &mut Slots,
    run: Run,
    last: Option<&mut LastPiece>,
) {
    let isa = engine.isa().narrow();

    let (mut mask, mut checksum) = (isa.splat(&chain.message_mask), isa.splat(&chain.checksum));
    let (body, piece) = data.input().split_at(16 * run.blocks);
    for (slot, block) in slots.iter_mut().zip(Block::slice_as_chunks(body).0) {
        let block = isa.load_block(block);
        (mask, checksum) = (mask.double(), checksum ^ block);
        *slot = isa.to_block(block ^ mask);
    }
    let mut filled = run.blocks;
    if last.is_some() {
        // The checksum is encrypted in place of the last piece, and then again to fill the tag.
        checksum ^= match Block::slice_as_array(piece) {
            Some(whole) => isa.load_block(whole),
            None => isa.load_le(partial::pad(partial::read(piece), piece.len())),
        };
        mask = for_last_piece(mask, piece.len());
        slots[filled] = isa.to_block(checksum ^ mask);
        slots[filled + 1] = isa.to_block(checksum ^ mask.double());
        filled += 2;
    }
    (chain.message_mask, chain.checksum) = (isa.to_aligned(mask), isa.to_aligned(checksum));
    data.advance_input(16 * run.blocks);

    engine.few::<Encrypt>(&mut slots[..filled]);
    let mut mix = Mix::for_sealing(isa, isa.splat(&chain.w));
    for slot in &mut slots[..filled] {
        *slot = isa.to_block(mix.forward(isa.load_block(slot)));
    }
    chain.w = isa.to_aligned(mix.w());
    if run.tag {
        slots[filled] = isa.to_block(mix.w());
        filled += 1;
    }
    engine.few::<Encrypt>(&mut slots[..filled]);

    let mut mask = isa.splat(&chain.wire_mask);
    let (body, piece) = data.output().split_at_mut(16 * run.wire_blocks());
    for (block, slot) in Block::slice_as_chunks_mut(body).0.iter_mut().zip(&*slots) {
        mask = mask.double();
        *block = isa.to_block(isa.load_block(slot) ^ mask);
    }
    if let Some(last) = last {
        mask = for_last_piece(mask, last.len);
        let first = isa.load_block(&slots[run.blocks]) ^ mask;
        let second = isa.load_block(&slots[run.blocks + 1]) ^ mask.double();
        // The wire ends with the first block and as much of the second as the piece has bytes.
        if let Some(whole) = Block::slice_as_mut_array(piece) {
            (*whole, last.tag) = (isa.to_block(first), isa.to_block(second));
        } else {
            let (first, second) = (isa.to_le(first), isa.to_le(second));
            partial::write(first, piece);
            last.tag.0 =
                (first >> (8 * last.len) | second << 8 << (120 - 8 * last.len)).to_le_bytes();
        }
    }
    chain.wire_mask = isa.to_aligned(mask);
    data.advance_output(16 * run.wire_blocks());
}
