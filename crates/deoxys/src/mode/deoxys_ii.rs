//! Deoxys-II: the tag is computed from the plaintext, and then selects the keystream.

use super::{ASSOCIATED_DATA, MESSAGE, Message, Mode, TAG, absorb, absorb_blocks};
use crate::engine::{Engine, Register, Tweaked};
use crate::pass::Keystream;
use bitlane_simd::{Block, Encrypt, Isa};
use bitlane_support::partial;
use cipher::{InOutBuf, consts::U15};

/// Set in the tweaks of the keystream, and in no other.
const KEYSTREAM: u128 = 1 << 127;

#[derive(Clone)]
pub enum DeoxysII {}

impl Mode for DeoxysII {
    type NonceSize = U15;

    #[inline(always)]
    fn seal<E: Engine>(engine: E, message: Message<'_, U15>) -> Register<E> {
        let nonce = nonce_block(engine, message.nonce);
        let sum = absorb(engine, MESSAGE, message.buffer.get_in());
        let tag = authenticate(engine, nonce, message.ad, sum);
        apply_keystream(engine, nonce, tag, message.buffer);
        tag
    }

    #[inline(always)]
    fn open<E: Engine>(engine: E, mut message: Message<'_, U15>, tag: &Block) -> Register<E> {
        let nonce = nonce_block(engine, message.nonce);
        let tag = engine.isa().load_block(tag);
        // Reading the partial block back would stall on its stores.
        let padded = apply_keystream(engine, nonce, tag, message.buffer.reborrow());
        let blocks = Block::slice_as_chunks(message.buffer.into_out()).0;
        let sum = absorb_blocks(engine, MESSAGE, blocks, padded);
        authenticate(engine, nonce, message.ad, sum)
    }
}

/// A zero byte, then the nonce.
#[inline(always)]
fn nonce_block<E: Engine>(engine: E, nonce: &[u8]) -> Register<E> {
    engine.isa().load_le(partial::read(nonce) << 8)
}

#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
fn authenticate<E: Engine>(
    engine: E,
    nonce: Register<E>,
    ad: &[u8],
    message_sum: Register<E>,
) -> Register<E> {
    let sum = absorb(engine, ASSOCIATED_DATA, ad) ^ message_sum;
    engine.one::<Encrypt>(engine.isa().load_be(TAG) | nonce, sum)
}

/// Returns the partial block of the output, padded.
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
fn apply_keystream<E: Engine>(
    engine: E,
    nonce: Register<E>,
    tag: Register<E>,
    buffer: InOutBuf<'_, '_, u8>,
) -> Option<Register<E>> {
    let isa = engine.isa();
    let tweak = tag | isa.load_be(KEYSTREAM);
    let (data, rest) = buffer.into_chunks();
    let rest_keystream = (!rest.is_empty()).then_some(Tweaked {
        tweak: tweak ^ isa.load_be(data.len() as u128),
        block: nonce,
    });
    let fixed = isa.to_block(nonce);
    let outcome = engine.run(tweak, Keystream { fixed, data }, rest_keystream);
    if rest.is_empty() {
        return None;
    }
    let (len, input) = (rest.len(), partial::add(isa, outcome.rest, rest));
    Some(partial::cut_and_pad(isa, input ^ outcome.rest, len))
}
