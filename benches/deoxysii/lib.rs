//! The `deoxysii` crate as a shared library. It compiles only with flags that turn AES-NI on, and
//! bitlane is timed without flags, so the two cannot share a build.
//!
//! No other library has the names that are exported here.

use deoxysii::DeoxysII;
use std::slice;

/// An expanded key. The crate has no call in place, so each message is copied once, through `wire`.
pub struct Key {
    cipher: DeoxysII,
    wire: Vec<u8>,
}

/// Expands a key.
#[unsafe(no_mangle)]
pub extern "C" fn deoxysii_new(key: &[u8; 32]) -> Box<Key> {
    let (cipher, wire) = (DeoxysII::new(key), Vec::new());
    Box::new(Key { cipher, wire })
}

/// Wipes and frees a key.
#[unsafe(no_mangle)]
pub extern "C" fn deoxysii_free(_: Box<Key>) {}

/// Seals in place.
///
/// # Safety
///
/// Each pointer and the length after it must be those of a slice.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deoxysii_seal(
    key: &mut Key,
    nonce: &[u8; 15],
    ad: *const u8,
    ad_len: usize,
    bytes: *mut u8,
    len: usize,
    tag: &mut [u8; 16],
) {
    // SAFETY: the caller promises this.
    let (ad, bytes) = unsafe {
        (
            slice::from_raw_parts(ad, ad_len),
            slice::from_raw_parts_mut(bytes, len),
        )
    };
    key.wire.resize(len + tag.len(), 0);
    let sealed = key.cipher.seal_into(nonce, bytes, ad, &mut key.wire);
    sealed.expect("the wire has room for the tag");
    bytes.copy_from_slice(&key.wire[..len]);
    tag.copy_from_slice(&key.wire[len..]);
}

/// Opens in place, and returns whether the message is genuine.
///
/// # Safety
///
/// As for [`deoxysii_seal`].
#[unsafe(no_mangle)]
pub unsafe extern "C" fn deoxysii_open(
    key: &mut Key,
    nonce: &[u8; 15],
    ad: *const u8,
    ad_len: usize,
    bytes: *mut u8,
    len: usize,
    tag: &[u8; 16],
) -> bool {
    // SAFETY: the caller promises this.
    let (ad, bytes) = unsafe {
        (
            slice::from_raw_parts(ad, ad_len),
            slice::from_raw_parts_mut(bytes, len),
        )
    };
    key.wire.clear();
    key.wire.extend_from_slice(bytes);
    key.wire.extend_from_slice(tag);
    key.cipher
        .open_into(nonce, &mut key.wire, ad, bytes)
        .is_ok()
}
