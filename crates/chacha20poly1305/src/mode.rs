//! The AEAD construction of RFC 8439, section 2.8.

use crate::Tag;
use crate::backend::{Engine, Seed};
use crate::poly1305::{Form, clamp};
use aead::inout::InOutBuf;
use bitlane_simd::Block;
use bitlane_support::secret::Zero;

/// A value rather than a type, so that both directions share their code.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Seal,
    Open,
}

/// Block 0 of the keystream keys Poly1305.
const FIRST_COUNTER: u32 = 1;

/// Encrypts or decrypts `buffer`, and returns the tag of its ciphertext.
#[inline(always)]
pub fn crypt<E: Engine>(
    engine: E,
    direction: Direction,
    seed: Seed<'_>,
    ad: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
) -> Tag {
    let mut ahead = E::Ahead::ZERO;
    engine.begin(seed, FIRST_COUNTER, buffer.len(), &mut ahead);
    let one_time_key = E::one_time_key(&ahead);

    let mut tag = Tag::default();
    if direction == Direction::Open {
        tag = engine.authenticate(one_time_key, ad, buffer.get_in());
    }
    engine.apply_keystream(seed, FIRST_COUNTER, &ahead, buffer.reborrow());
    if direction == Direction::Seal {
        tag = engine.authenticate(one_time_key, ad, buffer.get_out());
    }
    tag
}

/// Poly1305 of both strings, each padded with zeros by `absorb_padded`, and of their lengths.
#[inline(always)]
pub fn authenticate<F: Form>(
    [r, s]: &[Block; 2],
    ad: &[u8],
    ciphertext: &[u8],
    absorb_padded: impl Fn(&mut F, &[u8]),
) -> Tag {
    let mut hash = F::new(&clamp(r));
    absorb_padded(&mut hash, ad);
    absorb_padded(&mut hash, ciphertext);

    let mut lengths = Block::default();
    lengths[..8].copy_from_slice(&(ad.len() as u64).to_le_bytes());
    lengths[8..].copy_from_slice(&(ciphertext.len() as u64).to_le_bytes());
    hash.absorb(&[lengths]);
    hash.finish(s)
}
