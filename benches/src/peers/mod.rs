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
    Xts,
}

/// A block cipher that the C libraries have.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Cipher {
    Aes,
    Camellia,
}

/// A C library's block cipher, in one mode and one direction.
pub trait CipherInC: 'static {
    /// The name that its subjects go by.
    const LIBRARY: &str;

    /// Starts a message. The key has 16, 24 or 32 bytes, and XTS has two keys.
    fn start(cipher: Cipher, mode: Mode, decrypt: bool, key: &[u8], iv: &[u8; 16]) -> Self;

    /// Starts another message under the same key. The IV of XTS is the sector's number.
    fn restart(&mut self, iv: &[u8; 16]);

    /// Transforms the next bytes in place: whole blocks, except in counter mode, or a whole sector.
    fn apply(&mut self, bytes: &mut [u8]);
}
