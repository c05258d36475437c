//! The AEADs that multiply secrets, for the search of their compiled code. Some of that code is
//! generic, and exists only where a crate such as this one uses it.

#![no_std]

use bitlane_chacha20poly1305::{AeadInOut, ChaCha20Poly1305, Error, KeyInit};
use bitlane_gcm::Aes256Gcm;

/// Sets up a key, seals and opens, with each AEAD.
#[inline(never)]
pub fn exercise(key: &[u8; 32], ad: &[u8], message: &mut [u8]) -> Result<(), Error> {
    seal_and_open(ChaCha20Poly1305::new(key.into()), ad, message)?;
    seal_and_open(Aes256Gcm::new(key.into()), ad, message)
}

fn seal_and_open(cipher: impl AeadInOut, ad: &[u8], message: &mut [u8]) -> Result<(), Error> {
    let nonce = core::hint::black_box(Default::default());
    let tag = cipher.encrypt_inout_detached(&nonce, ad, message.into())?;
    cipher.decrypt_inout_detached(&nonce, ad, message.into(), &tag)
}

/// The search must find this.
#[inline(never)]
pub fn planted_multiply(a: u64, b: u64) -> u64 {
    a.wrapping_mul(b)
}
