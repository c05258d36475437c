//! The bare stream ciphers.

use crate::chacha20::{BLOCK_LEN, Seed, rows, words};
use crate::key::{ChaChaKey, STACK};
use crate::{Key, Nonce, XNonce, fused::Vectors, mode::Text, portable, routines::Assembly};
use aead::array::Array;
use bitlane_simd::{Backend, Portable, Routines, Selection, Shuffle, ShuffleMethods, WordIsa};
use bitlane_support::stream::{Keystream, KeystreamCore};
use bitlane_support::{compat, guard::Stack, impl_stream_cipher, secret::Secret};
use cipher::consts::{U12, U24, U32, U64};
use cipher::{InOutBuf, Iv, IvSizeUser, KeyIvInit, KeySizeUser};

/// The stream cipher ChaCha20 (RFC 8439), with a 32-byte key and a 12-byte nonce.
///
/// **It does not detect tampering, and a nonce must never repeat under one key.** The keystream
/// [ends after 2^38 bytes](crate#stream-ciphers).
///
/// QUIC's header protection takes the block's number and the nonce from a sample of the packet:
///
/// ```
#[doc = crate::example::import!("ChaCha20")]
#[doc = crate::example::import!("cipher::{KeyIvInit, StreamCipher, StreamCipherSeek}")]
///
/// // RFC 9001, appendix A.5.
/// let key = [0x25a282b9e82f06f21f488917a4fc8f1b, 0x73573685608597d0efcb076b0ab7a7a4];
/// let key = key.map(u128::to_be_bytes).concat();
/// let sample = 0x5e5cd55c41f69080575d7999c25a5bfb_u128.to_be_bytes();
/// let (counter, nonce) = sample.split_at(4);
///
/// let mut cipher = ChaCha20::new_from_slices(&key, nonce)?;
/// cipher.seek(64 * u64::from(u32::from_le_bytes(counter.try_into()?)));
/// let mut mask = [0; 5];
/// cipher.apply_keystream(&mut mask);
/// assert_eq!(mask, [0xae, 0xfe, 0xfe, 0x7d, 0x03]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct ChaCha20(Secret<Keystream<ChaChaKey>>);

/// The stream cipher XChaCha20, with a 32-byte key and a 24-byte nonce, which may be random.
///
/// **It does not detect tampering, and a nonce must never repeat under one key.** The keystream
/// [ends after 2^38 bytes](crate#stream-ciphers).
///
#[doc = crate::example::stream_cipher!(XChaCha20, key: 32, iv: 24)]
pub struct XChaCha20(Secret<Keystream<ChaChaKey>>);

impl ChaCha20 {
    #[inline]
    fn start(key: &Key, nonce: &Nonce, isa: WordIsa) -> Self {
        Self(Keystream::build(|| {
            Keystream::new(ChaChaKey { key: key.0, isa }, nonce)
        }))
    }
}

impl XChaCha20 {
    fn start(key: &Key, nonce: &XNonce, isa: WordIsa) -> Self {
        Self(Keystream::build(|| {
            let (subkey, nonce) = ChaChaKey { key: key.0, isa }.for_extended(nonce);
            Keystream::new(subkey, &nonce)
        }))
    }
}

macro_rules! impl_traits {
    ($name:ident, nonce: $nonce_size:ty) => {
        impl $name {
            /// Like [`KeyIvInit::new`], on a chosen backend, for tests and benchmarks. `None` if the
            /// CPU lacks `backend` or ChaCha20 has no code for it.
            #[inline(never)]
            pub fn with_backend(key: &Key, nonce: &Iv<Self>, backend: Backend) -> Option<Self> {
                Some(Self::start(key, nonce, Selection::detect(backend)?))
            }

            /// The backend that this value runs on.
            pub fn backend(&self) -> Backend {
                self.0.backend()
            }
        }

        impl KeySizeUser for $name {
            type KeySize = U32;
        }

        impl IvSizeUser for $name {
            type IvSize = $nonce_size;
        }

        impl KeyIvInit for $name {
            #[inline(never)]
            fn new(key: &Key, nonce: &Iv<Self>) -> Self {
                Self::start(key, nonce, Selection::detect_fastest())
            }
        }

        impl_stream_cipher!($name);
        compat::impl_stream_cipher!($name, key: U32, iv: $nonce_size);
    };
}

impl_traits!(ChaCha20, nonce: U12);
impl_traits!(XChaCha20, nonce: U24);

impl KeystreamCore for ChaChaKey {
    type IvSize = U12;
    type BlockSize = U64;
    /// A block for each value of the 32-bit counter.
    const LEN: Option<u64> = Some((BLOCK_LEN as u64) << 32);
    const STACK: Stack = Stack {
        vectors: 512,
        small_core: STACK.small_core + 384,
        ..STACK
    };

    #[inline(always)]
    fn apply(
        &self,
        nonce: &Nonce,
        first: u128,
        mut whole: InOutBuf<'_, '_, u8>,
        next: Option<&mut Array<u8, U64>>,
    ) {
        let seed = &Seed {
            key: &self.key,
            counter: first as u32,
            nonce: &nonce.0,
        };
        let (whole, next) = (whole.reborrow(), next.map(|next| &mut next.0));
        match (whole.len(), next) {
            (BLOCK_LEN, None) => self.isa.dispatch(OneBlock(seed, whole)),
            (0, Some(next)) => {
                *next = [0; BLOCK_LEN];
                self.isa
                    .dispatch(OneBlock(seed, next.as_mut_slice().into()));
            }
            (_, next) => self.isa.dispatch(Apply { seed, whole, next }),
        }
    }

    #[inline(always)]
    fn runs_on(&self) -> Backend {
        self.isa.backend()
    }
}

/// XORs one block of keystream into a text of its length. It needs no large buffer to clear and wipe.
struct OneBlock<'a>(&'a Seed<'a>, Text<'a>);

impl ShuffleMethods for OneBlock<'_> {
    type Output = ();

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        rows::apply_one(isa.single(), *self.0, self.1.into_chunks().0);
    }

    #[inline(always)]
    fn portable(self) {
        let Self(seed, text) = self;
        words::encrypt(seed.key, seed.counter, seed.nonce, text);
    }
}

/// The arguments of [`KeystreamCore::apply`].
struct Apply<'a> {
    /// A copy would read the counter with its padding, and stall on the store that has just written it.
    seed: &'a Seed<'a>,
    whole: Text<'a>,
    next: Option<&'a mut [u8; BLOCK_LEN]>,
}

impl ShuffleMethods for Apply<'_> {
    type Output = ();

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        Vectors::new(isa).stream(*self.seed, self.whole, self.next);
    }

    #[inline(always)]
    fn routines<R: Routines>(self, routines: R) {
        self.with(Assembly(routines));
    }

    #[inline(always)]
    fn portable(self) {
        self.with(Portable);
    }
}

impl Apply<'_> {
    #[inline(always)]
    fn with(self, keystream: impl portable::Keystream) {
        let Self { seed, whole, next } = self;
        if let Some(next) = next {
            words::block(seed.skip(whole.len() / BLOCK_LEN), next);
        }
        keystream.apply(*seed, whole);
    }
}
