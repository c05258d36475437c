//! The last 1 to 16 bytes of a message, or none of an empty one.
//!
//! The checksum of the padded message is encrypted in their place, and then once more. The wire
//! ends with the first result, and as many bytes of the second as the piece has.

use super::{BLOCKS, Stages};
use crate::mask::for_last_piece;
use crate::state::LastPiece;
use bitlane_aes::internal::Engine;
use bitlane_simd::{Block, Decrypt, Direction, Doubling, Encrypt, Isa};
use bitlane_support::partial;

impl<E: Engine, D: Direction> Stages<'_, E, D> {
    /// Seals or opens `count` body blocks and the last piece.
    #[inline(always)]
    pub fn end(&mut self, count: usize, last: &mut LastPiece) {
        let slots = &mut [Block::default(); BLOCKS][..count + 2];
        self.read(&mut slots[..count]);
        if !D::DECRYPT {
            self.seal_last(slots, count, last);
        } else if last.len == 16 {
            self.open_whole(slots, count, last);
        } else {
            self.open_partial(&mut slots[..count + 1], count, last);
        }
    }

    #[inline(always)]
    fn seal_last(&mut self, slots: &mut [Block], count: usize, last: &mut LastPiece) {
        let (isa, len) = (self.engine.isa().narrow(), last.len);
        let mask = for_last_piece(self.message_mask, len);
        let checksum = self.checksum ^ partial::padded_block(isa, &self.data.input()[..len]);
        slots[count] = isa.to_block(checksum ^ mask);
        slots[count + 1] = isa.to_block(checksum ^ mask.double());
        self.layers::<Encrypt>(slots);
        self.write(&slots[..count]);

        let mask = for_last_piece(self.wire_mask, len);
        let first = isa.load_block(&slots[count]) ^ mask;
        let second = isa.load_block(&slots[count + 1]) ^ mask.double();
        let place = &mut self.data.output()[..len];
        let tag = if let Some(whole) = Block::slice_as_mut_array(place) {
            *whole = isa.to_block(first);
            second
        } else {
            partial::store(isa, first, place);
            let (first, second) = (isa.to_le(first), isa.to_le(second));
            isa.value_barrier(isa.load_le(first >> (8 * len) | second << 8 << (120 - 8 * len)))
        };
        last.tag = isa.to_block(tag);
    }

    /// Both results are on the wire, and must decrypt to the same checksum.
    #[inline(always)]
    fn open_whole(&mut self, slots: &mut [Block], count: usize, last: &LastPiece) {
        let isa = self.engine.isa().narrow();
        let mask = for_last_piece(self.wire_mask, 16);
        slots[count] = isa.to_block(isa.load(Block::slice_as_chunks(self.data.input()).0) ^ mask);
        slots[count + 1] = isa.to_block(isa.load_block(&last.tag) ^ mask.double());
        self.layers::<Decrypt>(slots);
        self.write(&slots[..count]);

        let mask = for_last_piece(self.message_mask, 16);
        let checksum = isa.load_block(&slots[count]) ^ mask;
        let again = isa.load_block(&slots[count + 1]) ^ mask.double();
        isa.store(
            checksum ^ self.checksum,
            Block::slice_as_chunks_mut(self.data.output()).0,
        );
        self.mismatch = self.mismatch | checksum ^ again;
    }

    /// The 16 bytes to check are the padding, and what was sent of the second result.
    #[inline(always)]
    fn open_partial(&mut self, slots: &mut [Block], count: usize, last: &LastPiece) {
        let (isa, len) = (self.engine.isa().narrow(), last.len);
        let wire_mask = for_last_piece(self.wire_mask, len);
        let tag = u128::from_le_bytes(last.tag.0);
        let first = partial::read(&self.data.input()[..len]) | tag << (8 * len);
        slots[count] = isa.to_block(isa.load_le(first) ^ wire_mask);
        self.layers::<Decrypt>(slots);
        self.write(&slots[..count]);

        let mask = for_last_piece(self.message_mask, len);
        let checksum = isa.load_block(&slots[count]) ^ mask;
        let padded = isa.to_le(checksum ^ self.checksum);
        partial::write(padded, &mut self.data.output()[..len]);
        let bad_padding = padded ^ partial::pad(partial::truncate(padded, len), len);

        let mut again = [isa.to_block(checksum ^ mask.double())];
        self.layers::<Encrypt>(&mut again);
        let second = isa.to_le(isa.load(&again) ^ wire_mask.double());
        let bad_tail = partial::truncate(second, len) ^ tag >> 8 >> (120 - 8 * len);
        self.mismatch = self.mismatch | isa.load_le(bad_padding | bad_tail);
    }
}
