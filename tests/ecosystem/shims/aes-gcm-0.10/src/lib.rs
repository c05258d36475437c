//! bitlane in the place of `aes-gcm` 0.10. The names that differ between the generations hide ours.

#![no_std]

pub use ::aead::{self, AeadCore, AeadInPlace, Error, Key, KeyInit, KeySizeUser};
pub use ::aes;
pub use bitlane_gcm::*;

use aead::{consts::U16, generic_array::GenericArray};

pub type Nonce<NonceSize> = GenericArray<u8, NonceSize>;
pub type Tag<TagSize = U16> = GenericArray<u8, TagSize>;
