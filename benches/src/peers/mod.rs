//! Peers without RustCrypto's traits, which they get here, so that the same code times them and
//! checks that we interoperate. Those in other languages are each behind a feature.

#[cfg(feature = "libgcrypt")]
pub mod libgcrypt;
pub mod morus;
#[cfg(feature = "openssl")]
pub mod openssl;
#[cfg(feature = "ring")]
pub mod ring;

/// A mode of operation without authentication.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Mode {
    Ecb,
    Cbc,
    Ctr,
}

/// A C library's Camellia, in one mode and one direction.
pub trait CamelliaInC: 'static {
    /// The name that its subjects go by.
    const LIBRARY: &str;

    /// Starts a message. The key has 16, 24 or 32 bytes.
    fn start(mode: Mode, decrypt: bool, key: &[u8], iv: &[u8; 16]) -> Self;

    /// Transforms the next bytes in place: whole blocks, except in counter mode.
    fn apply(&mut self, bytes: &mut [u8]);
}
