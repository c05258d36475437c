//! `KeyInit`, which `aead` 0.5 and `cipher` 0.4 share.

use cipher::array::{Array, ArraySize};
pub use crypto_common_01::generic_array::{ArrayLength, GenericArray};
pub use crypto_common_01::{AlgorithmName, InvalidLength, KeyInit, KeySizeUser};

/// The same bytes, in the newer type.
#[inline(always)]
pub fn as_array<N: ArraySize + ArrayLength<u8>>(bytes: &GenericArray<u8, N>) -> &Array<u8, N> {
    Array::slice_as_array(bytes).expect("both types have N bytes")
}

/// Implements the older `KeyInit` and `AlgorithmName` for a type that has the newer ones.
#[macro_export]
macro_rules! impl_older_key_init {
    ([$($generics:tt)*] $type:ty, key: $key_size:ty) => {
        const _: () = {
            use $crate::compat::init::{self as compat, ArrayLength, GenericArray, as_array};

            impl<$($generics)*> compat::KeySizeUser for $type
            where
                $key_size: ArrayLength<u8>,
            {
                type KeySize = $key_size;
            }

            impl<$($generics)*> compat::KeyInit for $type
            where
                $key_size: ArrayLength<u8>,
            {
                #[inline]
                fn new(key: &GenericArray<u8, $key_size>) -> Self {
                    $crate::cipher::KeyInit::new(as_array(key))
                }

                #[inline(never)]
                fn new_from_slice(key: &[u8]) -> core::result::Result<Self, compat::InvalidLength> {
                    let key = key.try_into().or(Err(compat::InvalidLength))?;
                    Ok($crate::cipher::KeyInit::new(key))
                }
            }

            impl<$($generics)*> compat::AlgorithmName for $type {
                fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                    <Self as $crate::cipher::AlgorithmName>::write_alg_name(f)
                }
            }
        };
    };
}
