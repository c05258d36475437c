//! What the backends share of the AEAD construction of RFC 8439, section 2.8.

use crate::Tag;
use crate::poly1305::Accumulator;
use bitlane_simd::Block;

/// Block 0 of the keystream keys Poly1305.
pub const FIRST_COUNTER: u32 = 1;

/// The tag, once `hash` has taken the associated data and the ciphertext, each padded with zeros.
#[inline(always)]
pub fn tag(hash: &mut impl Accumulator, s: &Block, ad_len: usize, ciphertext_len: usize) -> Tag {
    let mut lengths = Block::default();
    lengths[..8].copy_from_slice(&(ad_len as u64).to_le_bytes());
    lengths[8..].copy_from_slice(&(ciphertext_len as u64).to_le_bytes());
    hash.absorb(&[lengths]);
    hash.finish(s)
}
