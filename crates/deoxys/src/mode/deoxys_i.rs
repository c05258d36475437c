//! Deoxys-I: each block is encrypted under the nonce and its index, and so is their checksum.

use super::{ASSOCIATED_DATA, MESSAGE, Message, Mode, PADDED, TAG, absorb};
use crate::engine::{Engine, Register, Tweaked};
use crate::pass::Codebook;
use bitlane_simd::{Block, Decrypt, Direction, Encrypt, Isa};
use bitlane_support::partial;
use cipher::consts::U8;
use core::marker::PhantomData;

#[derive(Clone)]
pub enum DeoxysI {}

impl Mode for DeoxysI {
    type NonceSize = U8;

    #[inline(always)]
    fn seal<E: Engine>(engine: E, message: Message<'_, U8>) -> Register<E> {
        transform::<Encrypt, E>(engine, message)
    }

    #[inline(always)]
    fn open<E: Engine>(engine: E, message: Message<'_, U8>, _: &Block) -> Register<E> {
        transform::<Decrypt, E>(engine, message)
    }
}

/// Encrypts or decrypts the message, and returns the tag of its plaintext.
#[inline(always)]
fn transform<D: Direction, E: Engine>(engine: E, message: Message<'_, U8>) -> Register<E> {
    let isa = engine.isa();
    // A tweak is 4 bits of prefix, the nonce, and 60 bits of index.
    let nonce = u128::from(u64::from_be_bytes(message.nonce.0)) << 60;
    let (blocks, rest) = message.buffer.into_chunks();
    let count = blocks.len() as u128;

    let rest_keystream = (!rest.is_empty()).then_some(Tweaked {
        tweak: isa.load_be(MESSAGE | PADDED | nonce | count),
        block: isa.zero(),
    });
    let pass = Codebook(blocks, PhantomData::<D>);
    let outcome = engine.run(isa.load_be(MESSAGE | nonce), pass, rest_keystream);

    let mut checksum = outcome.sum;
    let mut tag_tweak = TAG | nonce | count;
    if !rest.is_empty() {
        let (len, input) = (rest.len(), partial::add(isa, outcome.rest, rest));
        let plaintext = if D::DECRYPT {
            input ^ outcome.rest
        } else {
            input
        };
        checksum ^= partial::cut_and_pad(isa, plaintext, len);
        tag_tweak = TAG | PADDED | nonce | (count + 1);
    }
    engine.one::<Encrypt>(isa.load_be(tag_tweak), checksum)
        ^ absorb(engine, ASSOCIATED_DATA, message.ad)
}
