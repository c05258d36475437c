//! The portable backend: ChaCha20 a block at a time, and Poly1305 in the form that suits the target.

use crate::Tag;
use crate::chacha20::{Seed, words};
use crate::mode::{self, Message, Primitives, Text};
use crate::poly1305::limbs13::{Limbs13, ShortProducts};
use crate::poly1305::{Poly1305, limbs8::Limbs8, limbs64::Limbs64, masked_sums::MaskedSums};
use bitlane_simd::{Block, Portable, multiplier::Multiplier};
use bitlane_support::authenticated::Call;
use core::marker::PhantomData;

/// [`mode::crypt`], with the fastest Poly1305 whose products take a fixed time on this target.
#[inline(never)]
pub fn crypt(keystream: impl Keystream, message: Message<'_>) -> Tag {
    match Multiplier::FOR_SECRETS {
        Multiplier::Full64 | Multiplier::Full32 => crypt_with::<Limbs64>(keystream, message),
        Multiplier::Low32 => crypt_with::<Limbs13<ShortProducts>>(keystream, message),
        Multiplier::Full8 => crypt_with::<Limbs8>(keystream, message),
        Multiplier::Absent => crypt_with::<Limbs13<MaskedSums>>(keystream, message),
    }
}

#[inline(always)]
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
