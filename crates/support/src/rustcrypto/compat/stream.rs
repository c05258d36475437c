//! `KeyIvInit`, `StreamCipher` and `StreamCipherSeek` of `cipher` 0.4.

use bitlane_simd::renew_bytes;
use cipher::{StreamCipher, StreamCipherSeek};
use cipher_04::{OverflowError, SeekNum, StreamCipherError, inout::InOutBuf};

/// The older `try_apply_keystream_inout`.
#[inline(always)]
pub fn apply(
    cipher: &mut impl StreamCipher,
    data: InOutBuf<'_, '_, u8>,
) -> Result<(), StreamCipherError> {
    let applied = cipher.try_apply_keystream_inout(renew_bytes(data));
    applied.or(Err(StreamCipherError))
}

/// The older `try_current_pos`.
#[inline(always)]
pub fn position<T: SeekNum>(cipher: &impl StreamCipherSeek) -> Result<T, OverflowError> {
    let bytes: u128 = cipher.try_current_pos().or(Err(OverflowError))?;
    // Given blocks of one byte, this only converts the number.
    T::from_block_byte(bytes, 0, 1)
}

/// The older `try_seek`.
#[inline(always)]
pub fn seek(cipher: &mut impl StreamCipherSeek, to: impl SeekNum) -> Result<(), StreamCipherError> {
    let (bytes, _) = to.into_block_byte::<u128>(1)?;
    cipher.try_seek(bytes).or(Err(StreamCipherError))
}

/// Implements the older traits of a seekable stream cipher for a type that has the newer ones.
#[macro_export]
macro_rules! impl_stream_cipher_04 {
    ($type:ty, key: $key_size:ty, iv: $iv_size:ty) => {
        const _: () = {
            use $crate::cipher_04::{
                Iv, IvSizeUser, Key, KeyIvInit, KeySizeUser, OverflowError, SeekNum, StreamCipher,
                StreamCipherError, StreamCipherSeek, inout::InOutBuf,
            };
            use $crate::compat::{init::as_array, stream};

            impl KeySizeUser for $type {
                type KeySize = $key_size;
            }

            impl IvSizeUser for $type {
                type IvSize = $iv_size;
            }

            impl KeyIvInit for $type {
                #[inline]
                fn new(key: &Key<Self>, iv: &Iv<Self>) -> Self {
                    $crate::cipher::KeyIvInit::new(as_array(key), as_array(iv))
                }
            }

            impl StreamCipher for $type {
                #[inline]
                fn try_apply_keystream_inout(
                    &mut self,
                    data: InOutBuf<'_, '_, u8>,
                ) -> Result<(), StreamCipherError> {
                    stream::apply(self, data)
                }
            }

            impl StreamCipherSeek for $type {
                fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
                    stream::position(self)
                }

                fn try_seek<T: SeekNum>(&mut self, to: T) -> Result<(), StreamCipherError> {
                    stream::seek(self, to)
                }
            }
        };
    };
}
