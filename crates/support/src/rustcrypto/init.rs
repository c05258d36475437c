//! Making a cipher from a key.

use crate::secret::Secret;
use bitlane_simd::{Backend, Selection, guard, guard::Stack};
use cipher::{Key, KeyInit, KeySizeUser};

/// Chooses a backend, or shows which one a cipher runs on.
///
/// [`KeyInit::new`] takes the fastest backend that the CPU has, which is what applications want.
/// This trait is for tests, benchmarks and diagnostics.
pub trait BackendInit: KeyInit {
    /// Like [`KeyInit::new`], but on `backend`. It returns `None` if the CPU lacks that backend or this
    /// algorithm has no code for it, and never falls back to another.
    fn with_backend(key: &Key<Self>, backend: Backend) -> Option<Self>;

    /// The backend that this value runs on.
    fn backend(&self) -> Backend;
}

/// A key, expanded for one instruction set. It is plain data, which the [`Secret`] around it wipes.
pub trait KeyCore: KeySizeUser {
    /// The instruction sets that the algorithm has code for.
    type Selection: Selection;

    /// How deep a call may go. Without vectors, that includes key set-up.
    const STACK: Stack;

    /// How deep key set-up may go.
    const SET_UP_STACK: Stack = Stack::KEY_SCHEDULE.beneath(Self::STACK);

    /// Room for a key that will run on `isa`.
    fn blank(isa: Self::Selection) -> Self;

    /// Runs the key schedule. It works in place, since each move of a key is a copy.
    fn expand(&mut self, key: &Key<Self>);

    /// What [`Self::blank`] was given.
    fn selection(&self) -> Self::Selection;
}

/// `key`, expanded for `isa`.
#[inline(always)]
pub fn expand<C: KeyCore>(key: &Key<C>, isa: C::Selection) -> Secret<C> {
    build(isa, |core: &mut C| core.expand(key))
}

/// A blank key for `isa` as `fill` leaves it, made in its final place and under the guard.
#[inline(always)]
pub fn build<C: KeyCore>(isa: C::Selection, fill: impl FnOnce(&mut C)) -> Secret<C> {
    Secret::build(|slot| {
        guard!(C::SET_UP_STACK, {
            let core = slot.write(C::blank(isa));
            fill(core);
            core
        })
    })
}
/// Implements `Clone` for a newtype over a `Secret`. A derived one is inlined, and may then leave a copy.
#[macro_export]
macro_rules! impl_clone {
    ([$($generics:tt)*] $type:ty) => {
        impl<$($generics)*> Clone for $type {
            #[inline(never)]
            fn clone(&self) -> Self {
                Self(self.0.clone())
            }
        }
    };
}

/// Implements `KeyInit`, [`BackendInit`], `Clone`, `AlgorithmName`, `Debug` and `ZeroizeOnDrop` for a
/// newtype over a `Secret<impl KeyCore>`. Generic parameters go first, in square brackets. A type with
/// parameters other than constants must write its `name`.
#[macro_export]
macro_rules! impl_key_init {
    ($([$($generics:tt)*])? $name:ident $(<$($argument:ident),+>)?, key: $key_size:ty) => {
        $crate::impl_key_init!([$($($generics)*)?] $name $(<$($argument),+>)?, key: $key_size, name: |f| {
            f.write_str(stringify!($name))$($(.and_then(|()| write!(f, "{}", $argument)))+)?
        });
    };
    ([$($generics:tt)*] $name:ident $(<$($argument:ident),+>)?, key: $key_size:ty, name: |$f:ident| $write_name:expr) => {
        const _: () = {
            use core::fmt;
            use $crate::cipher::{AlgorithmName, InvalidLength, Key, KeyInit, KeySizeUser};
            use $crate::{Backend, BackendInit, init::{KeyCore, expand}, simd::Selection};

            impl<$($generics)*> KeySizeUser for $name<$($($argument),+)?> {
                type KeySize = $key_size;
            }

            impl<$($generics)*> KeyInit for $name<$($($argument),+)?> {
                #[inline(never)]
                fn new(key: &Key<Self>) -> Self {
                    Self(expand(key, Selection::detect_fastest()))
                }

                // The trait's own may copy the key on its way into the `Result`.
                #[inline(never)]
                fn new_from_slice(key: &[u8]) -> core::result::Result<Self, InvalidLength> {
                    Ok(<Self as KeyInit>::new(key.try_into().or(Err(InvalidLength))?))
                }
            }

            impl<$($generics)*> BackendInit for $name<$($($argument),+)?> {
                #[inline(never)]
                fn with_backend(key: &Key<Self>, backend: Backend) -> Option<Self> {
                    Some(Self(expand(key, Selection::detect(backend)?)))
                }

                fn backend(&self) -> Backend {
                    self.0.selection().backend()
                }
            }

            impl<$($generics)*> AlgorithmName for $name<$($($argument),+)?> {
                fn write_alg_name($f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    $write_name
                }
            }

            impl<$($generics)*> fmt::Debug for $name<$($($argument),+)?> {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    Self::write_alg_name(f)?;
                    f.debug_struct("")
                        .field("backend", &self.backend())
                        .finish_non_exhaustive()
                }
            }

            impl<$($generics)*> $crate::zeroize::ZeroizeOnDrop for $name<$($($argument),+)?> {}
        };
        $crate::impl_clone!([$($generics)*] $name<$($($argument),+)?>);
        $crate::compat::impl_key_init!([$($generics)*] $name<$($($argument),+)?>, key: $key_size);
    };
}
