//! The block ciphers that GCM runs on.

use crate::mode::{self, Message, Separate};
use aead::{Key, KeySizeUser};
use bitlane_galois::{hash::HashKey, isa_beside};
use bitlane_simd::{
    Portable, SMALL_CORE, Selection, carryless::CarrylessIsa, guard, guard::Stack, outline,
};
use bitlane_support::seam::{self, Encrypt128, KeyOf};
use bitlane_support::{BackendInit, init::KeyCore};

/// A block cipher for [`Gcm`](crate::Gcm): any AES of `bitlane-aes`, or any Camellia of
/// `bitlane-camellia`. No other crate can implement this, and the items of its hidden supertrait
/// are not part of the API.
pub trait Cipher: KeySizeUser + Sealed {}

/// What stands behind [`Cipher`]. **Internal: any release may change it.**
///
/// No implementation is generic, so the work is compiled in this crate and not in the user's. A bound
/// lets users name these items, but they can neither make the arguments nor look into a key.
#[doc(hidden)]
pub trait Sealed: KeySizeUser + Clone {
    /// The cipher's key for encryption, inside an [`Opaque`].
    type Expanded: Clone + Send + Sync;
    /// What GCM over this cipher is called.
    const GCM_NAME: &str;
    /// The cipher's [`KeyCore::STACK`].
    const STACK: Stack;
    /// How deep GCM over this cipher goes on a microcontroller, with a nonce of 12 bytes.
    const SMALL_CORE_STACK: usize;

    /// Room for a key whose backend goes with that of the hash.
    fn blank(isa: CarrylessIsa) -> Self::Expanded;

    /// Runs the key schedule, and derives the hash key.
    fn expand(key: &Key<Self>, cipher: &mut Self::Expanded, hash_key: &mut HashKey);

    /// The instruction set for a hash beside this cipher.
    fn hash_isa(&self) -> CarrylessIsa;

    /// [`Self::expand`], but with a copy of this cipher's key schedule.
    fn adopt(&self, cipher: &mut Self::Expanded, hash_key: &mut HashKey);

    /// Encrypts or decrypts, and writes the whole tag.
    fn crypt(cipher: &Self::Expanded, hash_key: &HashKey, message: &mut Message<'_>);
}

/// A key without its methods, some of which give out round keys.
#[derive(Clone)]
pub struct Opaque<K>(K);

/// Makes `$public` a [`Cipher`] that runs on the key of `$encrypting`, by the function `$crypt`.
/// `$selection` gives the cipher's instruction set, from that of the hash. The key's method `$copy`
/// takes over the key of a `$public`. The constant `SMALL_CORE_STACK` must be in scope.
macro_rules! cipher {
    ($name:literal, $public:ty, $encrypting:ty, $selection:path, $copy:ident, $crypt:path) => {
        impl Cipher for $public {}

        impl Sealed for $public {
            type Expanded = Opaque<KeyOf<$encrypting>>;
            const GCM_NAME: &str = $name;
            const STACK: Stack = KeyOf::<$encrypting>::STACK;
            const SMALL_CORE_STACK: usize = SMALL_CORE_STACK;

            #[inline(always)]
            fn blank(isa: CarrylessIsa) -> Self::Expanded {
                Opaque(KeyCore::blank($selection(isa)))
            }

            fn expand(key: &Key<Self>, cipher: &mut Self::Expanded, hash_key: &mut HashKey) {
                expand(key, &mut cipher.0, hash_key);
            }

            fn hash_isa(&self) -> CarrylessIsa {
                isa_beside(self.backend(), |isa| $selection(isa).backend())
            }

            fn adopt(&self, cipher: &mut Self::Expanded, hash_key: &mut HashKey) {
                let (copy, original) = (&mut cipher.0, seam::Cipher::key(self));
                // A key on its way may take more stack than the mode does.
                guard!(Stack::of::<Self::Expanded>(), copy.$copy(original));
                mode::derive_hash_key(&cipher.0, hash_key);
            }

            fn crypt(cipher: &Self::Expanded, hash_key: &HashKey, message: &mut Message<'_>) {
                $crypt(&cipher.0, hash_key, message)
            }
        }
    };
}

// These two are not inlined, so that the public types that share a key also share its code.

#[inline(never)]
fn expand<K: KeyCore + Encrypt128>(key: &Key<K>, cipher: &mut K, hash_key: &mut HashKey) {
    cipher.expand(key);
    mode::derive_hash_key(cipher, hash_key);
}

#[inline(never)]
fn separately(cipher: &impl Encrypt128, hash_key: &HashKey, message: &mut Message<'_>) {
    let primitives = Separate(cipher, hash_key);
    // Nothing measures a small core's frames, and one more would only add to its stack.
    if const { SMALL_CORE } {
        mode::crypt(&primitives, hash_key, message);
    } else {
        outline!(Portable, callee_stack: 1024, mode::crypt(&primitives, hash_key, message));
    }
}

#[cfg(feature = "aes")]
mod aes {
    use super::*;
    use bitlane_aes::{Aes128, Aes128Enc, Aes192, Aes192Enc, Aes256, Aes256Enc};
    use bitlane_simd::{HAS_VECTORS, leaves};

    const HAS_ROUTINES: bool = leaves::aes::ENCRYPT.is_some() && leaves::ghash::ABSORB.is_some();
    const SMALL_CORE_STACK: usize = if HAS_ROUTINES { 512 } else { 896 };

    macro_rules! aes {
        ($name:literal, $both_ways:ty, $encrypting:ty) => {
            const _: () = {
                #[inline(always)]
                fn crypt(
                    cipher: &KeyOf<$encrypting>,
                    hash_key: &HashKey,
                    message: &mut Message<'_>,
                ) {
                    match cipher.instruction_keys() {
                        Some(keys) if HAS_VECTORS && hash_key.has_instructions() => {
                            crate::fused::crypt(keys, hash_key, message)
                        }
                        _ => separately(cipher, hash_key, message),
                    }
                }
                cipher!(
                    $name,
                    $both_ways,
                    $encrypting,
                    CarrylessIsa::aes,
                    copy_from,
                    crypt
                );
                cipher!(
                    $name,
                    $encrypting,
                    $encrypting,
                    CarrylessIsa::aes,
                    copy_from,
                    crypt
                );
            };
        };
    }

    aes!("Aes128Gcm", Aes128, Aes128Enc);
    aes!("Aes192Gcm", Aes192, Aes192Enc);
    aes!("Aes256Gcm", Aes256, Aes256Enc);
}

#[cfg(feature = "camellia")]
mod camellia {
    use super::*;
    use bitlane_camellia::{Camellia128, Camellia192, Camellia256};
    use bitlane_simd::bytewise::BytewiseIsa;

    const SMALL_CORE_STACK: usize = 1280;

    cipher!(
        "Camellia128Gcm",
        Camellia128,
        Self,
        bytewise,
        clone_from,
        separately
    );
    cipher!(
        "Camellia192Gcm",
        Camellia192,
        Self,
        bytewise,
        clone_from,
        separately
    );
    cipher!(
        "Camellia256Gcm",
        Camellia256,
        Self,
        bytewise,
        clone_from,
        separately
    );

    fn bytewise(isa: CarrylessIsa) -> BytewiseIsa {
        BytewiseIsa::detect(isa.backend())
            .expect("Camellia asks less of each backend than GCM does")
    }
}
