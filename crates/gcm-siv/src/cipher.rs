//! The block ciphers that GCM-SIV runs on.

use crate::fused;
use crate::mode::{self, Message, Separate};
use aead::{Key, KeySizeUser};
use bitlane_aes::{Aes128, Aes128Enc, Aes256, Aes256Enc};
use bitlane_galois::{hash::HashKey, isa_beside};
use bitlane_simd::{
    AesIsa, Block128, HAS_VECTORS, Portable, Selection, carryless::CarrylessIsa, outline,
};
use bitlane_support::aes::instructions::has_instructions;
use bitlane_support::seam::{self, Encrypt128, KeyOf};
use bitlane_support::{BackendInit, init::KeyCore};

/// A block cipher for [`AesGcmSiv`](crate::AesGcmSiv): `Aes128`, `Aes256`, `Aes128Enc` or `Aes256Enc`
/// of `bitlane-aes`. No other crate can implement this, and the items of its hidden supertrait are not
/// part of the API.
pub trait Cipher: KeySizeUser + Sealed {}

/// What stands behind [`Cipher`]. **Internal: any release may change it.**
///
/// No implementation is generic, so the work is compiled in this crate and not in the user's.
#[doc(hidden)]
pub trait Sealed: KeySizeUser + Clone {
    /// The key-generating key, inside an [`Opaque`].
    type Expanded: Clone + Send + Sync;
    /// What GCM-SIV over this cipher is called.
    const GCM_SIV_NAME: &str;

    /// Room for a key whose backend goes with that of the hash.
    fn blank(isa: CarrylessIsa) -> Self::Expanded;

    /// Runs the key schedule.
    fn expand(key: &Key<Self>, expanded: &mut Self::Expanded);

    /// The instruction set for a hash beside this cipher.
    fn hash_isa(&self) -> CarrylessIsa;

    /// Copies this cipher's key schedule.
    fn adopt(&self, expanded: &mut Self::Expanded);

    /// Encrypts or decrypts, and returns the tag that belongs with the plaintext.
    fn crypt(expanded: &Self::Expanded, isa: CarrylessIsa, message: &mut Message<'_>) -> Block128;
}

/// A key without its methods, some of which give out round keys.
#[derive(Clone)]
pub struct Opaque<K>(K);

/// Not inlined, so that the public types that share a key also share this code.
#[inline(never)]
fn separately<K: KeyCore<Selection = AesIsa> + Encrypt128>(
    key: &K,
    isa: CarrylessIsa,
    message: &mut Message<'_>,
) -> Block128 {
    outline!(Portable, {
        let primitives = Separate {
            key_generating_key: key,
            authentication_key: &mut HashKey::blank(isa),
            encryption_key: &mut K::blank(key.selection()),
        };
        mode::crypt(primitives, message)
    })
}

/// Makes each `$public` a [`Cipher`] that runs on the key of `$encrypting`.
macro_rules! ciphers {
    ($name:literal, $encrypting:ty: $($public:ty),+) => {
        $(impl Cipher for $public {}

        impl Sealed for $public {
            type Expanded = Opaque<KeyOf<$encrypting>>;
            const GCM_SIV_NAME: &str = $name;

            #[inline(always)]
            fn blank(isa: CarrylessIsa) -> Self::Expanded {
                Opaque(KeyCore::blank(isa.aes()))
            }

            fn expand(key: &Key<Self>, expanded: &mut Self::Expanded) {
                expanded.0.expand(key);
            }

            fn hash_isa(&self) -> CarrylessIsa {
                isa_beside(self.backend(), |isa| isa.aes().backend())
            }

            fn adopt(&self, expanded: &mut Self::Expanded) {
                expanded.0.copy_from(seam::Cipher::key(self));
            }

            fn crypt(expanded: &Self::Expanded, isa: CarrylessIsa, message: &mut Message<'_>) -> Block128 {
                match expanded.0.instruction_keys() {
                    Some(keys) if HAS_VECTORS && has_instructions(isa.aes()) => fused::crypt(keys, isa, message),
                    _ => separately(&expanded.0, isa, message),
                }
            }
        })+
    };
}

ciphers!("Aes128GcmSiv", Aes128Enc: Aes128, Aes128Enc);
ciphers!("Aes256GcmSiv", Aes256Enc: Aes256, Aes256Enc);
