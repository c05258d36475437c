//! The entry guard, around all that derives or moves a key. The AEADs guard their own calls.

use bitlane_simd::{guard, guard::Stack};
use bitlane_support::secret::Secret;

/// The frames of HKDF and SHA-512, or a few copies of an expanded key, with room to spare. Wiping them
/// takes far less time than one derivation.
const STACK: Stack = Stack {
    vectors: 12288,
    integers: 12288,
    small_core: 6144,
};

/// Runs `work`, and wipes the stack that it used and the registers. Its value must be public.
pub fn guarded<R>(work: impl FnOnce() -> R) -> R {
    guard!(STACK, work())
}

/// The same for a value that is secret, which goes straight to its final place.
#[inline(always)]
pub fn guarded_secret<T>(make: impl FnOnce() -> T) -> Secret<T> {
    Secret::build(|slot| guarded(|| slot.write(make())))
}
