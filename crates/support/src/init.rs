//! Making a cipher from a key.

use bitlane_simd::{Backend, Selection};
use cipher::{Key, KeyInit, KeySizeUser};

/// Choosing the backend, and seeing which one runs.
///
/// [`KeyInit::new`] takes the fastest backend that the CPU has, which is what applications want.
/// This trait is for tests, benchmarks and diagnostics.
pub trait BackendInit: KeyInit {
    /// `None` if the CPU lacks `backend` or this algorithm has no code for it. Never falls back.
    fn with_backend(key: &Key<Self>, backend: Backend) -> Option<Self>;

    /// The backend that this value runs on.
    fn backend(&self) -> Backend;
}

/// A key, expanded for one instruction set. Its secrets are in a [`Secret`](crate::secret::Secret).
pub trait KeyCore: KeySizeUser {
    /// The instruction sets that the algorithm has code for.
    type Selection: Selection;

    /// Runs the key schedule.
    fn expand(key: &Key<Self>, isa: Self::Selection) -> Self;

    /// What [`Self::expand`] was given.
    fn selection(&self) -> Self::Selection;
}

/// Implements `KeyInit`, [`BackendInit`], `AlgorithmName`, `Debug` and `ZeroizeOnDrop` for a
/// newtype over a [`KeyCore`]. Generic parameters go first, in square brackets. A type with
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
            use $crate::cipher::{AlgorithmName, Key, KeyInit, KeySizeUser};
            use $crate::{Backend, BackendInit, init::KeyCore, simd::Selection};

            impl<$($generics)*> KeySizeUser for $name<$($($argument),+)?> {
                type KeySize = $key_size;
            }

            impl<$($generics)*> KeyInit for $name<$($($argument),+)?> {
                fn new(key: &Key<Self>) -> Self {
                    Self(KeyCore::expand(key, Selection::detect_fastest()))
                }
            }

            impl<$($generics)*> BackendInit for $name<$($($argument),+)?> {
                fn with_backend(key: &Key<Self>, backend: Backend) -> Option<Self> {
                    Some(Self(KeyCore::expand(key, Selection::detect(backend)?)))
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

            $crate::impl_zeroize_on_drop!([$($generics)*] $name<$($($argument),+)?>);
        };
        $crate::older::impl_key_init!([$($generics)*] $name<$($($argument),+)?>, key: $key_size);
    };
}
