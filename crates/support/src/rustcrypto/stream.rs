//! The `cipher` traits for a seekable stream cipher, and counter mode as one such cipher.

use crate::partial;
use crate::seam::{Counter, Encrypt128};
use bitlane_simd::{Backend, Block, guard, guard::Stack, secret::Secret};
use cipher::array::{Array, ArraySize, typenum::Unsigned};
use cipher::{InOutBuf, OverflowError, SeekNum, StreamCipherError};

/// A key that can compute any block of the keystream of an IV.
pub trait KeystreamCore {
    /// The bytes of an IV.
    type IvSize: ArraySize;
    /// The bytes of a block, fewer than 256.
    type BlockSize: ArraySize;
    /// The bytes of the whole keystream. `None` if it is longer than any program can reach.
    const LEN: Option<u64>;
    /// How deep [`Self::apply`] may go.
    const STACK: Stack;

    /// XORs `whole`, which is whole blocks, with the keystream that starts at block number `first`. If
    /// there is a `next`, it receives the following block of keystream.
    fn apply(
        &self,
        iv: &Array<u8, Self::IvSize>,
        first: u128,
        whole: InOutBuf<'_, '_, u8>,
        next: Option<&mut Array<u8, Self::BlockSize>>,
    );

    /// The backend that this key runs on.
    fn runs_on(&self) -> Backend;
}

/// A key, an IV, and a place in their keystream.
#[derive(Clone)]
pub struct Keystream<C: KeystreamCore> {
    core: C,
    iv: Array<u8, C::IvSize>,
    /// How many blocks of keystream have been used, in whole or in part.
    begun: u128,
    /// The latest of those blocks. It is valid only while `unused` is not zero.
    latest: Array<u8, C::BlockSize>,
    /// How many bytes at the end of `latest` are still to be used.
    unused: u8,
}

impl<C: KeystreamCore> Keystream<C> {
    const BLOCK_LEN: usize = C::BlockSize::USIZE;

    /// The start of the keystream.
    #[inline(always)]
    pub fn new(core: C, iv: &Array<u8, C::IvSize>) -> Self {
        Self {
            core,
            iv: iv.clone(),
            begun: 0,
            latest: Array::default(),
            unused: 0,
        }
    }

    /// Calls `start` under the guard, and writes its result straight to its final place.
    #[inline(always)]
    pub fn build(start: impl FnOnce() -> Self) -> Secret<Self> {
        Secret::build(|slot| {
            guard!(
                Stack::KEY_SCHEDULE
                    .beneath(C::STACK)
                    .beneath(Stack::of::<Self>()),
                slot.write(start())
            )
        })
    }

    /// The backend that it runs on.
    #[inline(always)]
    pub fn backend(&self) -> Backend {
        self.core.runs_on()
    }

    /// Refuses `len` more bytes if they would pass the end of the keystream.
    #[inline(always)]
    pub fn admit(&self, len: usize) -> Result<(), StreamCipherError> {
        let Some(end) = C::LEN else { return Ok(()) };
        let position = self.begun as u64 * Self::BLOCK_LEN as u64 - u64::from(self.unused);
        let fits = len as u64 <= end - position;
        fits.then_some(()).ok_or(StreamCipherError)
    }

    /// XORs `data` with the next bytes of the keystream.
    ///
    /// # Panics
    ///
    /// Past the end, where the only other choices are to repeat the keystream or to leave plaintext.
    #[inline(always)]
    pub fn apply(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        assert!(self.admit(data.len()).is_ok(), "end of keystream reached");
        // Reborrowing copies field by field. One wide copy would stall on the narrow stores before it.
        let data = &mut data;
        guard!(C::STACK, {
            let data = data.reborrow();
            if self.unused == 0 && !data.is_empty() && data.len().is_multiple_of(Self::BLOCK_LEN) {
                let first = self.begin(data.len());
                self.core.apply(&self.iv, first, data, None);
            } else {
                self.apply_with_partial_blocks(data);
            }
        });
    }

    /// [`Self::apply`] for any data. Out of line, it does not slow down whole blocks.
    #[inline(never)]
    fn apply_with_partial_blocks(&mut self, mut data: InOutBuf<'_, '_, u8>) {
        let head_len = data.len().min(self.unused.into());
        let (mut head, data) = data.reborrow().split_at(head_len);
        self.apply_latest(head.reborrow());
        if data.is_empty() {
            return;
        }
        let (first, len) = (self.begin(data.len()), data.len());
        let (mut whole, mut partial) = data.split_at(len - len % Self::BLOCK_LEN);
        let next = (!partial.is_empty()).then_some(&mut self.latest);
        self.core.apply(&self.iv, first, whole.reborrow(), next);
        if !partial.is_empty() {
            self.unused = C::BlockSize::U8;
            self.apply_latest(partial.reborrow());
        }
    }

    /// Counts the blocks of `len` more bytes as begun, and returns the number of the first.
    #[inline(always)]
    fn begin(&mut self, len: usize) -> u128 {
        let first = self.begun;
        self.begun += len.div_ceil(Self::BLOCK_LEN) as u128;
        first
    }

    /// XORs `data` with what is left of the latest block, which must be enough.
    #[inline(always)]
    fn apply_latest(&mut self, data: InOutBuf<'_, '_, u8>) {
        let start = Self::BLOCK_LEN - usize::from(self.unused);
        self.unused -= data.len() as u8;
        add_bytes(&self.latest[start..], data);
    }

    /// How many bytes of the keystream come before this place.
    pub fn position<T: SeekNum>(&self) -> Result<T, OverflowError> {
        let (block_len, unused) = (Self::BLOCK_LEN as u128, u128::from(self.unused));
        let whole_blocks = self.begun - u128::from(unused > 0);
        let bytes = whole_blocks.checked_mul(block_len).ok_or(OverflowError)?;
        // Given blocks of one byte, this only converts the number.
        T::from_block_byte(bytes + (block_len - unused) % block_len, 1, 1)
    }

    /// Goes to byte `to`, or stays where it is if that is past the end.
    #[inline(always)]
    pub fn seek(&mut self, to: u128) -> Result<(), StreamCipherError> {
        if C::LEN.is_some_and(|end| to > end.into()) {
            return Err(StreamCipherError);
        }
        let block_len = Self::BLOCK_LEN as u128;
        let (block, skipped) = (to / block_len, (to % block_len) as u8);
        (self.begun, self.unused) = (block, 0);
        if skipped > 0 {
            let (nothing, latest) = ([].as_mut_slice().into(), Some(&mut self.latest));
            let (core, iv) = (&self.core, &self.iv);
            guard!(C::STACK, core.apply(iv, block, nothing, latest));
            (self.begun, self.unused) = (block + 1, C::BlockSize::U8 - skipped);
        }
        Ok(())
    }
}

/// XORs `data` with the start of `keystream`, up to 16 bytes at a time.
fn add_bytes(keystream: &[u8], mut data: InOutBuf<'_, '_, u8>) {
    for piece in keystream[..data.len()].chunks(16) {
        let mut bytes;
        (bytes, data) = data.split_at(piece.len());
        let sum = partial::read(bytes.get_in()) ^ partial::read(piece);
        partial::write(sum, bytes.get_out());
    }
}

/// Implements `StreamCipher`, `StreamCipherSeek`, `AlgorithmName`, `Debug` and `ZeroizeOnDrop` for a
/// newtype over a `Secret<Keystream<impl KeystreamCore>>`.
#[macro_export]
macro_rules! impl_stream_cipher {
    ($name:ident) => {
        const _: () = {
            use core::fmt;
            use $crate::cipher::{
                AlgorithmName, InOutBuf, OverflowError, SeekNum, StreamCipher, StreamCipherError,
                StreamCipherSeek,
            };

            impl StreamCipher for $name {
                #[inline]
                fn check_remaining(&self, len: usize) -> Result<(), StreamCipherError> {
                    self.0.admit(len)
                }

                fn unchecked_apply_keystream_inout(&mut self, data: InOutBuf<'_, '_, u8>) {
                    self.0.apply(data);
                }

                #[inline]
                fn unchecked_write_keystream(&mut self, bytes: &mut [u8]) {
                    bytes.fill(0);
                    self.unchecked_apply_keystream(bytes);
                }
            }

            impl $name {
                fn seek_byte(&mut self, to: u128) -> Result<(), StreamCipherError> {
                    self.0.seek(to)
                }
            }

            impl StreamCipherSeek for $name {
                fn try_current_pos<T: SeekNum>(&self) -> Result<T, OverflowError> {
                    self.0.position()
                }

                fn try_seek<T: SeekNum>(&mut self, to: T) -> Result<(), StreamCipherError> {
                    // In blocks of one byte, since with longer ones a negative position would panic.
                    self.seek_byte(to.into_block_byte(1)?.0)
                }
            }

            impl AlgorithmName for $name {
                fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.write_str(stringify!($name))
                }
            }

            impl fmt::Debug for $name {
                fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                    f.debug_struct(stringify!($name))
                        .field("backend", &self.0.backend())
                        .finish_non_exhaustive()
                }
            }

            impl $crate::zeroize::ZeroizeOnDrop for $name {}
        };
    };
}

/// [`KeystreamCore::apply`] for counter mode, whose whole IV is a big-endian counter.
#[inline(always)]
pub fn apply_counter_mode(
    cipher: &impl Encrypt128,
    iv: &Block,
    first: u128,
    whole: InOutBuf<'_, '_, u8>,
    mut next: Option<&mut Block>,
) {
    let counter = Counter::after(iv, first);
    if let Some(next) = &mut next {
        **next = counter.plus(whole.len() / 16).block();
    }
    cipher.ctr(counter, whole, next);
}

/// Defines a public type for counter mode over a public cipher of the calling crate, whose key
/// implements [`Encrypt128`].
#[macro_export]
macro_rules! counter_mode {
    ($(#[$attribute:meta])* $name:ident: $cipher:ident) => {
        $(#[$attribute])*
        pub struct $name($crate::secret::Secret<$crate::stream::Keystream<$cipher>>);
        $crate::impl_stream_cipher!($name);

        const _: () = {
            use $crate::cipher::common::InnerUser;
            use $crate::cipher::{InOutBuf, InnerIvInit, IvSizeUser, consts::U16};
            use $crate::stream::{Keystream, KeystreamCore, apply_counter_mode};
            use $crate::{Backend, BackendInit, guard::Stack, init::KeyCore, seam::KeyOf, simd::Block};

            #[doc(hidden)]
            impl KeystreamCore for $cipher {
                type IvSize = U16;
                type BlockSize = U16;
                // A seek reaches at most block 2^124, and the keystream repeats only after 2^128.
                const LEN: Option<u64> = None;
                const STACK: Stack = KeyOf::<Self>::STACK.beneath(Stack { vectors: 256, integers: 512, small_core: 256 });

                #[inline(always)]
                fn apply(&self, iv: &Block, first: u128, whole: InOutBuf<'_, '_, u8>, next: Option<&mut Block>) {
                    apply_counter_mode(&*self.0, iv, first, whole, next);
                }

                #[inline(always)]
                fn runs_on(&self) -> Backend {
                    self.backend()
                }
            }

            impl InnerUser for $name {
                type Inner = $cipher;
            }

            impl IvSizeUser for $name {
                type IvSize = U16;
            }

            impl InnerIvInit for $name {
                #[inline(never)]
                fn inner_iv_init(cipher: $cipher, iv: &Block) -> Self {
                    // A move would leave the caller's copy as it is, whereas a drop wipes it.
                    Self(Keystream::build(|| Keystream::new(cipher.clone(), iv)))
                }
            }
        };
    };
}
