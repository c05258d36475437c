//! The portable backend: ChaCha20 a block at a time, and Poly1305 in the form that suits the target.

use crate::Tag;
use crate::chacha20::{Seed, words};
use crate::mode::{self, Message, Primitives, Text};
use crate::poly1305::limbs13::{Limbs13, ShortProducts};
use crate::poly1305::{Poly1305, limbs8::Limbs8, limbs64::Limbs64, masked_sums::MaskedSums};
use bitlane_simd::{Block, multiplier::Multiplier};
use bitlane_support::authenticated::Call;
use core::marker::PhantomData;

/// [`mode::crypt`], with the fastest Poly1305 whose products take a fixed time on this target.
#[inline(never)]
pub fn crypt(message: Message<'_>) -> Tag {
    match Multiplier::FOR_SECRETS {
        Multiplier::Full64 | Multiplier::Full32 => crypt_with::<Limbs64>(message),
        Multiplier::Low32 => crypt_with::<Limbs13<ShortProducts>>(message),
        Multiplier::Full8 => crypt_with::<Limbs8>(message),
        Multiplier::Absent => crypt_with::<Limbs13<MaskedSums>>(message),
    }
}

#[inline(always)]
fn crypt_with<P: Poly1305>(message: Message<'_>) -> Tag {
    mode::crypt(&mut Integers::<P>(PhantomData), message)
}

pub struct Integers<P>(pub PhantomData<P>);

impl<P: Poly1305> Primitives for Integers<P> {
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
        words::encrypt(seed.key, seed.counter, seed.nonce, rest);
    }
}
