//! The `cipher` traits for a block cipher in counter mode, whose whole IV is a big-endian counter.

use crate::seam::{Counter, Encrypt128, Width};
use bitlane_simd::Block;
use cipher::{InOutBuf, OverflowError, SeekNum, StreamCipherError};

/// A place in the keystream.
///
/// A seek reaches at most block 2^124, so no program gets to where the keystream would repeat.
#[derive(Clone)]
pub struct Keystream {
    iv: Block,
    /// How many blocks of keystream have been used, in whole or in part.
    begun: u128,
    /// The latest of those blocks, if its last `unused` bytes are still to come.
    latest: Block,
    unused: u8,
}

impl Keystream {
    /// The start of the keystream whose first counter block is `iv`.
    #[inline]
    pub fn new(iv: &Block) -> Self {
        Self {
            iv: *iv,
            begun: 0,
            latest: Block::default(),
            unused: 0,
        }
    }

    /// XORs `data` with the next bytes of the keystream.
    pub fn apply(&mut self, cipher: &impl Encrypt128, mut data: InOutBuf<'_, '_, u8>) {
        if self.unused > 0 {
            data = self.apply_latest(data);
        }
        let counter = Counter {
            value: u128::from_be_bytes(self.iv.0).wrapping_add(self.begun),
            width: Width::Bits128,
        };
        let blocks = data.len() / 16;
        self.begun += data.len().div_ceil(16) as u128;
        let (whole, partial) = data.split_at(16 * blocks);
        if partial.is_empty() {
            return cipher.ctr(counter, whole, None);
        }
        (self.latest, self.unused) = (counter.plus(blocks).block(), 16);
        cipher.ctr(counter, whole, Some(&mut self.latest));
        self.apply_latest(partial);
    }

    /// Uses what is left of the latest block, and returns the data that it did not reach.
    fn apply_latest<'i, 'o>(&mut self, data: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
        let unused = usize::from(self.unused);
        let len = unused.min(data.len());
        let (mut head, rest) = data.split_at(len);
        head.xor_in2out(&self.latest[16 - unused..][..len]);
        self.unused -= len as u8;
        rest
    }

    /// How many bytes of the keystream come before this place.
    pub fn position<T: SeekNum>(&self) -> Result<T, OverflowError> {
        let whole_blocks = self.begun - u128::from(self.unused > 0);
        let bytes = whole_blocks.checked_mul(16).ok_or(OverflowError)?;
        let bytes = bytes + u128::from((16 - self.unused) % 16);
        // Given blocks of one byte, this only converts the number.
        T::from_block_byte(bytes, 1, 1)
    }

    /// Goes to the start of the block that holds byte `to`. Returns the bytes still to be skipped.
    pub fn seek_block(&mut self, to: impl SeekNum) -> Result<usize, StreamCipherError> {
        // In blocks of one byte, since with longer ones a negative position would panic.
        let (bytes, _) = to.into_block_byte::<u128>(1)?;
        (self.begun, self.unused) = (bytes / 16, 0);
        Ok((bytes % 16) as usize)
    }
}

/// Defines a public type for counter mode over a public cipher of the calling crate, whose key
/// implements [`Encrypt128`].
#[macro_export]
macro_rules! counter_mode {
    ($(#[$attribute:meta])* $name:ident: $cipher:ident) => {
        $(#[$attribute])*
        pub struct $name($crate::secret::Secret<($cipher, $crate::stream::Keystream)>);

        const _: () = {
            use core::fmt;
            use $crate::cipher::common::InnerUser;
            use $crate::cipher::{
                AlgorithmName, InOutBuf, InnerIvInit, Iv, IvSizeUser, OverflowError, SeekNum,
                StreamCipher, StreamCipherError, StreamCipherSeek, consts::U16,
            };
            use $crate::{BackendInit, secret::Secret, stream::Keystream};

            impl InnerUser for $name {
                type Inner = $cipher;
            }

            impl IvSizeUser for $name {
                type IvSize = U16;
            }

            impl InnerIvInit for $name {
                fn inner_iv_init(cipher: $cipher, iv: &Iv<Self>) -> Self {
                    Self(Secret::new((cipher, Keystream::new(iv))))
                }
            }

            impl StreamCipher for $name {
                fn check_remaining(&self, _: usize) -> Result<(), StreamCipherError> {
                    Ok(())
                }

                fn unchecked_apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
                    let (cipher, keystream) = &mut *self.0;
                    keystream.apply(&*cipher.0, data);
                }

                fn unchecked_write_keystream(&mut self, bytes: &mut [u8]) {
                    bytes.fill(0);
                    self.unchecked_apply_keystream(bytes);
                }
            }

            impl StreamCipherSeek for $name {
                fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
                    let (_, keystream) = &*self.0;
                    keystream.position()
                }

                fn try_seek<T: SeekNum>(&mut self, to: T) -> Result<(), StreamCipherError> {
                    let (_, keystream) = &mut *self.0;
                    let skipped = keystream.seek_block(to)?;
                    self.unchecked_apply_keystream(&mut [0; 16][..skipped]);
                    Ok(())
                }
            }

            impl AlgorithmName for $name {
                fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.write_str(stringify!($name))
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    let (cipher, _) = &*self.0;
                    f.debug_struct(stringify!($name))
                        .field("backend", &cipher.backend())
                        .finish_non_exhaustive()
                }
            }

            impl $crate::zeroize::ZeroizeOnDrop for $name {}
        };
    };
}
