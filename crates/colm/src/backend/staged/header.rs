//! The nonce and the associated data, whose encryptions add up to the first `W`.

use super::{BLOCKS, Register};
use crate::mask::times_7;
use crate::state::Header;
use bitlane_aes::internal::Engine;
use bitlane_simd::{Doubling, Encrypt, Isa, outline};
use bitlane_support::partial;

#[inline(always)]
pub fn absorb<E: Engine>(engine: E, header: &Header<'_>) -> Register<E> {
    let isa = engine.isa().narrow();
    let nonce = u128::from(u64::from_le_bytes(*header.nonce));
    let nonce_block =
        isa.load_le(nonce | u128::from(header.parameters) << 64) ^ isa.splat(header.first_mask);
    if header.ad.is_empty() {
        return engine.one::<Encrypt>(nonce_block) ^ isa.splat(&header.sum);
    }
    outline!(engine.isa(), {
        let (mut mask, mut sum) = (isa.splat(&header.mask), isa.splat(&header.sum));
        let (mut slots, mut filled) = ([isa.to_block(nonce_block); BLOCKS], 1);
        let mut pieces = header.ad.chunks(16);
        while let Some(piece) = pieces.next() {
            mask = if piece.len() == 16 {
                mask.double()
            } else {
                times_7(mask)
            };
            slots[filled] = isa.to_block(partial::padded_block(isa, piece) ^ mask);
            filled += 1;
            if filled == BLOCKS || pieces.len() == 0 {
                engine.few::<Encrypt>(&mut slots[..filled]);
                for slot in &slots[..filled] {
                    sum ^= isa.load_block(slot);
                }
                filled = 0;
            }
        }
        sum
    })
}
