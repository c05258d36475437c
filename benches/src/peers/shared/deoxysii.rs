//! The `deoxysii` crate's Deoxys-II-256, through the library that `benches/deoxysii` makes of it.

use super::{functions, installed};
use crate::peers::{Absent, Peer, RawAead, exactly};
use std::{ffi::c_void, sync::LazyLock};

type Raw = *mut c_void;

functions! {
    fn deoxysii_new(key: &[u8; 32]) -> Raw;
    fn deoxysii_free(raw: Raw);
    fn deoxysii_seal(raw: Raw, nonce: &[u8; 15], ad: *const u8, ad_len: usize, bytes: *mut u8, len: usize, tag: &mut [u8; 16]);
    fn deoxysii_open(raw: Raw, nonce: &[u8; 15], ad: *const u8, ad_len: usize, bytes: *mut u8, len: usize, tag: &[u8; 16]) -> bool;
}

/// `deoxysii`.
pub const PEER: Peer = Peer::package("deoxysii", "deoxysii");

/// The library, if it is installed.
pub static LIBRARY: LazyLock<Result<Library, Absent>> = LazyLock::new(|| {
    installed(
        |_, file| Functions::load(file).map(Library),
        PEER.name,
        "libdeoxysii_peer.so",
    )
});

/// Its functions.
pub struct Library(Functions);

impl Library {
    /// Takes 32 bytes.
    pub fn expand(&'static self, key: &[u8]) -> Key {
        // SAFETY: the call has no requirements.
        let raw = unsafe { (self.0.deoxysii_new)(exactly(key)) };
        Key { c: &self.0, raw }
    }
}

/// An expanded key.
pub struct Key {
    c: &'static Functions,
    raw: Raw,
}

impl Drop for Key {
    fn drop(&mut self) {
        // SAFETY: the key is not used again.
        unsafe { (self.c.deoxysii_free)(self.raw) }
    }
}

impl RawAead for Key {
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
        let (start, len, mut tag) = (bytes.as_mut_ptr(), bytes.len(), [0; 16]);
        // SAFETY: the key is on one thread, and each length is its slice's.
        unsafe {
            (self.c.deoxysii_seal)(
                self.raw,
                exactly(nonce),
                ad.as_ptr(),
                ad.len(),
                start,
                len,
                &mut tag,
            )
        };
        tag
    }

    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
        let (start, len) = (bytes.as_mut_ptr(), bytes.len());
        // SAFETY: as in `seal`.
        unsafe {
            (self.c.deoxysii_open)(
                self.raw,
                exactly(nonce),
                ad.as_ptr(),
                ad.len(),
                start,
                len,
                tag,
            )
        }
    }
}
