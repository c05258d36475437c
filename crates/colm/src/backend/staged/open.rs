//! One stage of opening.

use super::Slots;
use crate::lengths::Run;
use crate::mask::for_last_piece;
use crate::mix::Mix;
use crate::state::{Chain, LastPiece};
use bitlane_aes::internal::Engine;
use bitlane_simd::{Block, Cursors, Decrypt, Doubling, Encrypt, Isa};
use bitlane_support::partial;

/// Opens `run`, and then `last`. A run with a tag comes without a last piece.
#[inline(always)]
pub fn stage<E: Engine>(
    engine: E,
    chain: &mut Chain,
    data: &mut Cursors<'_>,
    slots: &mut Slots,
    run: Run,
    last: Option<&LastPiece>,
) {
    let isa = engine.isa().narrow();

    let mut wire_mask = isa.splat(&chain.wire_mask);
    let (body, piece) = data.input().split_at(16 * run.wire_blocks());
    for (slot, block) in slots.iter_mut().zip(Block::slice_as_chunks(body).0) {
        wire_mask = wire_mask.double();
        *slot = isa.to_block(isa.load_block(block) ^ wire_mask);
    }
    let mut mixed = run.blocks;
    if let Some(last) = last {
        wire_mask = for_last_piece(wire_mask, last.len);
        if let Some(whole) = Block::slice_as_array(piece) {
            // The tag is then a whole block too, and is decrypted with the others.
            slots[mixed] = isa.to_block(isa.load_block(whole) ^ wire_mask);
            slots[mixed + 1] = isa.to_block(isa.load_block(&last.tag) ^ wire_mask.double());
            mixed += 2;
        } else {
            let block = partial::read(piece) | u128::from_le_bytes(last.tag.0) << (8 * last.len);
            slots[mixed] = isa.to_block(isa.load_le(block) ^ wire_mask);
            mixed += 1;
        }
    }
    chain.wire_mask = isa.to_aligned(wire_mask);
    data.advance_input(16 * run.wire_blocks());

    engine.few::<Decrypt>(&mut slots[..mixed + usize::from(run.tag)]);
    let mut mix = Mix::for_opening(isa, isa.splat(&chain.w));
    for slot in &mut slots[..mixed] {
        *slot = isa.to_block(mix.backward(isa.load_block(slot)));
    }
    chain.w = isa.to_aligned(mix.w());
    engine.few::<Decrypt>(&mut slots[..mixed]);

    let (mut mask, mut checksum) = (isa.splat(&chain.message_mask), isa.splat(&chain.checksum));
    let (body, piece) = data.output().split_at_mut(16 * run.blocks);
    for (block, slot) in Block::slice_as_chunks_mut(body).0.iter_mut().zip(&*slots) {
        mask = mask.double();
        let message = isa.load_block(slot) ^ mask;
        checksum ^= message;
        *block = isa.to_block(message);
    }
    let mut mismatch = isa.splat(&chain.mismatch);
    if run.tag {
        mismatch = mismatch | isa.load_block(&slots[run.blocks]) ^ mix.w();
    }
    if let Some(last) = last {
        mask = for_last_piece(mask, last.len);
        let final_checksum = isa.load_block(&slots[run.blocks]) ^ mask;
        let padded_piece = final_checksum ^ checksum;
        let second_input = final_checksum ^ mask.double();
        if let Some(whole) = Block::slice_as_mut_array(piece) {
            *whole = isa.to_block(padded_piece);
            mismatch = mismatch | isa.load_block(&slots[run.blocks + 1]) ^ second_input;
        } else {
            // The 16 bytes to check are the padding, and what was sent of the second block.
            let padded_piece = isa.to_le(padded_piece);
            partial::write(padded_piece, piece);
            let bad_padding =
                padded_piece ^ partial::pad(partial::truncate(padded_piece, last.len), last.len);

            let x = engine.one::<Encrypt>(second_input);
            let y = Mix::for_sealing(isa, mix.w()).forward(x);
            let second = isa.to_le(engine.one::<Encrypt>(y) ^ wire_mask.double());
            let sent = u128::from_le_bytes(last.tag.0) >> 8 >> (120 - 8 * last.len);
            let bad_tail = partial::truncate(second, last.len) ^ sent;
            mismatch = mismatch | isa.load_le(bad_padding | bad_tail);
        }
    }
    (chain.message_mask, chain.checksum) = (isa.to_aligned(mask), isa.to_aligned(checksum));
    chain.mismatch = isa.to_aligned(mismatch);
    data.advance_output(16 * run.blocks);
}
