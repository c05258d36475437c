//! The portable backend: ChaCha20 a block at a time, and Poly1305 in the form that suits the target.

use crate::Tag;
use crate::chacha20::{Seed, words};
use crate::mode::{self, Message, Primitives, Text};
use crate::poly1305::{Poly1305, limbs32::Limbs32, limbs64::Limbs64};
use bitlane_simd::{Block, Portable, multiplier::Multiplier, target::WORD_BITS};
use bitlane_support::authenticated::Call;
use core::marker::PhantomData;

/// [`mode::crypt`], with the fastest Poly1305 whose products take a fixed time on this target.
#[inline(always)]
pub fn crypt(keystream: impl Keystream, message: Message<'_>) -> Tag {
    use Multiplier::{Full32, Full64};
    if const { WORD_BITS == 64 && matches!(Multiplier::FOR_SECRETS, Full64 | Full32) } {
        crypt_with::<Limbs64>(keystream, message)
    } else if const { WORD_BITS == 8 } {
        // RAM is scarcer here than flash. Sealing and opening get a copy each, which saves a frame.
        mode::crypt(&mut Integers(keystream, PhantomData::<Limbs32>), message)
    } else {
        crypt_with::<Limbs32>(keystream, message)
    }
}

#[inline(never)]
fn crypt_with<P: Poly1305>(keystream: impl Keystream, message: Message<'_>) -> Tag {
    mode::crypt(&mut Integers(keystream, PhantomData::<P>), message)
}

/// A way to XOR ChaCha20's keystream into a text of any length.
pub trait Keystream: Copy {
    fn apply(self, seed: Seed<'_>, text: Text<'_>);
}

impl Keystream for Portable {
    #[inline(always)]
    fn apply(self, seed: Seed<'_>, text: Text<'_>) {
        words::encrypt(seed.key, seed.counter, seed.nonce, text);
    }
}

pub struct Integers<K, P>(pub K, pub PhantomData<P>);

impl<K: Keystream, P: Poly1305> Primitives for Integers<K, P> {
    type Poly1305 = P;

    #[inline(always)]
    fn one_time_key(&mut self, _: Call, seed: Seed<'_>, _: usize) -> [Block; 2] {
        let mut key = [Block::default(); 2];
        let bytes = Block::slice_as_flattened_mut(&mut key);
        words::encrypt(seed.key, 0, seed.nonce, bytes.into());
        key
    }

    #[inline(always)]
    fn apply_keystream(&self, seed: Seed<'_>, rest: Text<'_>) {
        self.0.apply(seed, rest);
    }
}
