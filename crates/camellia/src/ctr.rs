//! Counter mode, at any length and any position.

use crate::key::{CamelliaKey, MAX_SPAN};
use bitlane_simd::Block;
use cipher::{Array, InOutBuf, OverflowError, SeekNum, StreamCipherError};

/// A place in the keystream.
///
/// A seek reaches at most block 2^124, so no program gets to where the keystream would repeat.
#[derive(Clone)]
pub struct Keystream {
    iv: [u8; 16],
    /// The blocks that have been begun.
    begun: u128,
    /// The latest of them, whose last `unused` bytes are still to come.
    latest: [u8; 16],
    unused: u8,
}

impl Keystream {
    pub fn new(iv: &Block) -> Self {
        Self {
            iv: iv.0,
            begun: 0,
            latest: [0; 16],
            unused: 0,
        }
    }

    pub fn apply(&mut self, key: &CamelliaKey, bytes: InOutBuf<'_, '_, u8>) {
        let rest = self.apply_latest(bytes);
        let (mut blocks, partial) = rest.into_chunks();
        if partial.is_empty() {
            return self.apply_blocks(key, blocks);
        }
        // The last blocks go through a buffer, so that the partial one joins their batch. Batches
        // run in pairs, which stay together.
        let tail_len = blocks.len() % MAX_SPAN.min(key.span().max(2 * key.width()));
        let body_len = blocks.len() - tail_len;
        let (body, mut tail) = blocks.reborrow().split_at(body_len);
        self.apply_blocks(key, body);
        let mut buffer = [Array([0; 16]); MAX_SPAN];
        buffer[..tail_len].copy_from_slice(tail.get_in());
        self.apply_blocks(key, (&mut buffer[..=tail_len]).into());
        tail.get_out().copy_from_slice(&buffer[..tail_len]);
        (self.latest, self.unused) = (buffer[tail_len].0, 16);
        self.apply_latest(partial);
    }

    /// Uses what is left of the latest block, and returns the bytes that it did not reach.
    fn apply_latest<'i, 'o>(&mut self, bytes: InOutBuf<'i, 'o, u8>) -> InOutBuf<'i, 'o, u8> {
        let unused = usize::from(self.unused);
        let len = unused.min(bytes.len());
        let (mut head, rest) = bytes.split_at(len);
        head.xor_in2out(&self.latest[16 - unused..][..len]);
        self.unused -= len as u8;
        rest
    }

    fn apply_blocks(&mut self, key: &CamelliaKey, blocks: InOutBuf<'_, '_, Block>) {
        let counter = u128::from_be_bytes(self.iv).wrapping_add(self.begun);
        self.begun += blocks.len() as u128;
        key.add_keystream(&counter.to_be_bytes().into(), 16, blocks);
    }

    pub fn position<T: SeekNum>(&self) -> Result<T, OverflowError> {
        let bytes = self.begun.checked_sub(u128::from(self.unused > 0));
        let bytes = bytes.and_then(|whole| whole.checked_mul(16));
        let bytes = bytes.ok_or(OverflowError)? + u128::from((16 - self.unused) % 16);
        T::from_block_byte(bytes, 1, 1)
    }

    pub fn seek(&mut self, key: &CamelliaKey, to: impl SeekNum) -> Result<(), StreamCipherError> {
        // In blocks of one byte, since with longer ones a negative position would panic.
        let (bytes, _) = to.into_block_byte::<u128>(1)?;
        (self.begun, self.unused) = (bytes / 16, 0);
        self.apply(key, (&mut [0; 16][..(bytes % 16) as usize]).into());
        Ok(())
    }
}

/// Defines the counter mode of a public cipher type.
macro_rules! counter_mode {
    ($(#[$doc:meta])* $name:ident: $cipher:ident) => {
        $(#[$doc])*
        #[derive(Clone)]
        pub struct $name(Secret<($cipher, $crate::ctr::Keystream)>);

        const _: () = {
            use cipher::common::InnerUser;
            use cipher::{
                AlgorithmName, InOutBuf, InnerIvInit, Iv, IvSizeUser, OverflowError, SeekNum,
                StreamCipher, StreamCipherError, StreamCipherSeek,
            };
            use core::fmt;

            impl InnerUser for $name {
                type Inner = $cipher;
            }

            impl IvSizeUser for $name {
                type IvSize = U16;
            }

            impl InnerIvInit for $name {
                fn inner_iv_init(cipher: $cipher, iv: &Iv<Self>) -> Self {
                    let keystream = $crate::ctr::Keystream::new(iv);
                    Self(Secret::new((cipher, keystream)))
                }
            }

            impl StreamCipher for $name {
                fn check_remaining(&self, _: usize) -> Result<(), StreamCipherError> {
                    Ok(())
                }

                fn unchecked_apply_keystream_inout(&mut self, bytes: InOutBuf<'_, '_, u8>) {
                    let (cipher, keystream) = &mut *self.0;
                    keystream.apply(&cipher.0.key, bytes);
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
                    let (cipher, keystream) = &mut *self.0;
                    keystream.seek(&cipher.0.key, to)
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

            impl bitlane_support::zeroize::ZeroizeOnDrop for $name {}
        };
    };
}
pub(crate) use counter_mode;
