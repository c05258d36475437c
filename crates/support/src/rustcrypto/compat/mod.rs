//! The generation of RustCrypto's traits before ours: `aead` 0.5 and `cipher` 0.4. Each method
//! forwards to its newer namesake, so the bytes and the failure rule are the same.
//!
//! Each macro here is the twin of one for the newer traits, and is empty if its feature is off.

#[cfg(feature = "aead-05")]
pub mod authenticated;
#[cfg(feature = "cipher-04")]
pub mod block;
#[cfg(feature = "older-keys")]
pub mod init;
#[cfg(feature = "cipher-04")]
pub mod stream;

/// Does nothing.
#[macro_export]
macro_rules! impl_nothing {
    ($($ignored:tt)*) => {};
}

#[cfg(feature = "aead-05")]
pub use crate::impl_aead_05 as impl_aead;
#[cfg(feature = "cipher-04")]
pub use crate::impl_cipher_04 as impl_block_cipher;
#[cfg(feature = "older-keys")]
pub use crate::impl_older_key_init as impl_key_init;
#[cfg(feature = "cipher-04")]
pub use crate::impl_stream_cipher_04 as impl_stream_cipher;

#[cfg(not(feature = "aead-05"))]
pub use impl_nothing as impl_aead;
#[cfg(not(feature = "cipher-04"))]
pub use impl_nothing as impl_block_cipher;
#[cfg(not(feature = "older-keys"))]
pub use impl_nothing as impl_key_init;
#[cfg(not(feature = "cipher-04"))]
pub use impl_nothing as impl_stream_cipher;
