//! What a library without RustCrypto's traits implements, to be timed and checked like any other.

use super::Peer;
use bitlane::aead::{
    AeadCore, AeadInOut, Error, KeySizeUser, Nonce, Result, Tag, TagPosition, array::ArraySize,
    consts::U16, inout::InOutBuf,
};
use std::marker::PhantomData;

/// A cipher that a library may have in several modes.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Cipher {
    Aes,
    Camellia,
    ChaCha20,
}

/// A mode of operation. `Stream` and `Poly1305` are ChaCha20's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Mode {
    Ecb,
    Cbc,
    Ctr,
    Xts,
    Stream,
    Gcm,
    GcmSiv,
    Ocb,
    Poly1305,
}

impl Mode {
    /// The size of the cipher's key, if the mode's has `key_len` bytes. XTS has two keys.
    pub fn cipher_bits(self, key_len: usize) -> usize {
        8 * key_len / if self == Self::Xts { 2 } else { 1 }
    }
}

/// A library's modes without authentication.
pub trait PlainModes {
    /// Whose code runs in this mode.
    fn peer(&self, mode: Mode) -> Peer;

    /// Expands a key, if the library has this cipher in this mode.
    fn start(
        &'static self,
        cipher: Cipher,
        mode: Mode,
        decrypt: bool,
        key: &[u8],
    ) -> Option<Box<dyn Plain>>;
}

/// A keyed cipher, in one such mode and one direction.
pub trait Plain {
    /// Starts a message. The IV of XTS is the sector's number, and ChaCha20's is its counter and nonce.
    fn restart(&mut self, iv: &[u8; 16]);

    /// Transforms the next bytes in place: whole blocks, except with a keystream, or a whole sector.
    fn apply(&mut self, bytes: &mut [u8]);
}

/// A library that chooses its AEADs at run time.
pub trait AeadModes: PlainModes {
    /// Any of them, with its key.
    type Aead: RawAead;

    /// What expands keys of `key_len` bytes, if the library has this cipher in this mode.
    fn find(
        &'static self,
        cipher: Cipher,
        mode: Mode,
        key_len: usize,
    ) -> Option<impl Fn(&[u8]) -> Self::Aead + 'static>;
}

/// A keyed AEAD that works in place. A nonce of the wrong length may panic.
pub trait RawAead: 'static {
    /// Returns the tag.
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16];

    /// Returns whether the message is genuine.
    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool;
}

/// A key, nonce or tag as an array. It panics if the length is another.
pub fn exactly<const N: usize>(bytes: &[u8]) -> &[u8; N] {
    bytes.try_into().expect("the wrong length")
}

/// Gives RustCrypto's traits to an AEAD whose key has `K` bytes, and whose nonce has `N`.
pub struct Adapter<A, K, N>(A, PhantomData<(K, N)>);

impl<A, K, N> Adapter<A, K, N> {
    /// Wraps `aead`.
    pub fn new(aead: A) -> Self {
        Self(aead, PhantomData)
    }
}

impl<A, K: ArraySize, N> KeySizeUser for Adapter<A, K, N> {
    type KeySize = K;
}

impl<A, K, N: ArraySize> AeadCore for Adapter<A, K, N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

// `into_out_with_copied_in` copies nothing when the call is in place, as every timed one is.
impl<A: RawAead, K, N: ArraySize> AeadInOut for Adapter<A, K, N> {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        Ok(self
            .0
            .seal(nonce, ad, buffer.into_out_with_copied_in())
            .into())
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        let is_genuine = self
            .0
            .open(nonce, ad, buffer.into_out_with_copied_in(), &tag.0);
        is_genuine.then_some(()).ok_or(Error)
    }
}
