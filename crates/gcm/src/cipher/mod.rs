//! The block ciphers that GCM runs on.

#[cfg(feature = "aes")]
mod aes;
#[cfg(feature = "camellia")]
mod camellia;

use crate::ghash::HashKey;
use crate::mode::{self, CounterMode, Message};
use aead::KeySizeUser;
use bitlane_simd::{Block, carryless::CarrylessIsa};
use bitlane_support::init::KeyCore;

/// A block cipher for [`Gcm`](crate::Gcm): any AES of `bitlane-aes`, or any Camellia of
/// `bitlane-camellia`. No other crate can implement this, and the items of its hidden supertrait
/// are not part of the API.
pub trait Cipher: KeySizeUser + Sealed {}

/// What stands behind [`Cipher`]. **Internal: any release may change it.** The methods only pass
/// their arguments on to code that is not generic.
#[doc(hidden)]
pub trait Sealed: KeySizeUser {
    /// The key for encryption.
    type Expanded: KeyCore<KeySize = Self::KeySize> + CounterMode + Clone + Send + Sync;
    /// What GCM over this cipher is called.
    const GCM_NAME: &str;

    /// The cipher's backend that goes with the hash's.
    fn selection(isa: CarrylessIsa) -> <Self::Expanded as KeyCore>::Selection;

    /// Encrypts or decrypts, and returns the whole tag.
    #[inline]
    fn crypt(key: &Self::Expanded, hash: &HashKey, message: &mut Message<'_>) -> Block {
        mode::crypt(key, hash, message)
    }
}
