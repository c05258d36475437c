//! The AEAD construction of RFC 8439, section 2.8.

use crate::poly1305::{Poly1305, clamp};
use crate::{Tag, chacha20::Seed};
use aead::inout::InOutBuf;
use bitlane_simd::Block;
use bitlane_support::{authenticated::Call, partial};

/// Block 0 of ChaCha20 gives Poly1305's key, so the text starts at block 1.
const FIRST_COUNTER: u32 = 1;

/// The most bytes of text: 64 for each value of the 32-bit counter from [`FIRST_COUNTER`] on.
pub const P_MAX: u64 = 64 * ((1 << 32) - FIRST_COUNTER as u64);

/// An input and an output of one length, which may be the same memory.
pub type Text<'a> = InOutBuf<'a, 'a, u8>;

/// ChaCha20 and Poly1305 for one message, as one backend computes them.
pub trait Primitives {
    type Poly1305: Poly1305;

    /// Returns the first 32 bytes of block 0 (section 2.6). It may also precompute keystream for
    /// `len` bytes of text, so the other methods must be given the same `seed`.
    fn one_time_key(&mut self, call: Call, seed: Seed<'_>, len: usize) -> [Block; 2];

    /// Encrypts or decrypts whole blocks at the start of the text, and absorbs their ciphertext in the
    /// same pass. Returns how many bytes it took.
    fn fused(&self, _: Call, _: Seed<'_>, _: &mut Self::Poly1305, _: Text<'_>) -> usize {
        0
    }

    /// XORs its keystream into all the text that [`Self::fused`] left (section 2.4).
    fn apply_keystream(&self, seed: Seed<'_>, rest: Text<'_>);

    /// [`Poly1305::absorb`], by whatever means is fastest for that many blocks.
    fn absorb(&self, poly1305: &mut Self::Poly1305, blocks: &[Block]) {
        poly1305.absorb(blocks);
    }
}

pub struct Message<'a> {
    pub call: Call,
    pub key: &'a [u8; 32],
    pub nonce: &'a [u8; 12],
    pub aad: &'a [u8],
    pub text: Text<'a>,
}

/// Encrypts or decrypts the text, and returns the tag of
/// `aad | pad16(aad) | ciphertext | pad16(ciphertext) | len(aad) | len(ciphertext)`.
#[inline(always)]
pub fn crypt<P: Primitives>(primitives: &mut P, message: Message<'_>) -> Tag {
    let (call, aad, mut text) = (message.call, message.aad, message.text);
    let (key, counter, nonce) = (message.key, FIRST_COUNTER, message.nonce);
    let (seed, len) = (
        Seed {
            key,
            counter,
            nonce,
        },
        text.len(),
    );

    let [r, s] = &primitives.one_time_key(call, seed, len);
    let mut poly1305 = P::Poly1305::new(&clamp(r));

    absorb_padded(primitives, &mut poly1305, aad);

    let done = primitives.fused(call, seed, &mut poly1305, text.reborrow());
    let mut rest = text.split_at(done).1;
    // The ciphertext is the input of an open, which may overwrite it, and the output of a seal.
    if call == Call::Open {
        absorb_padded(primitives, &mut poly1305, rest.get_in());
    }
    primitives.apply_keystream(seed, rest.reborrow());
    if call == Call::Seal {
        absorb_padded(primitives, &mut poly1305, rest.get_out());
    }

    let mut lengths = Block::default();
    lengths[..8].copy_from_slice(&(aad.len() as u64).to_le_bytes());
    lengths[8..].copy_from_slice(&(len as u64).to_le_bytes());
    primitives.absorb(&mut poly1305, &[lengths]);
    poly1305.finish(s)
}

/// Absorbs `bytes | pad16(bytes)`, where the padding is zeros up to a multiple of 16 bytes.
#[inline(never)]
fn absorb_padded<P: Primitives>(primitives: &P, poly1305: &mut P::Poly1305, bytes: &[u8]) {
    let (blocks, rest) = Block::slice_as_chunks(bytes);
    primitives.absorb(poly1305, blocks);
    if !rest.is_empty() {
        primitives.absorb(poly1305, &[partial::read(rest).to_le_bytes().into()]);
    }
}
