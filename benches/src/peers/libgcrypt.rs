//! libgcrypt's AES and Camellia in each of our modes, and its ChaCha20-Poly1305.

use super::{Cipher, CipherInC, Mode};
use bitlane::aead::{
    AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Result, Tag, TagPosition,
    array::ArraySize,
    consts::{U12, U15, U16, U24, U32},
    inout::InOutBuf,
};
use std::ffi::{c_char, c_int, c_uint, c_void};
use std::{marker::PhantomData, ptr, sync::Once};

type Raw = *mut c_void;

#[link(name = "gcrypt")]
unsafe extern "C" {
    fn gcry_check_version(least: *const c_char) -> *const c_char;
    fn gcry_cipher_open(raw: &mut Raw, cipher: c_int, mode: c_int, flags: c_uint) -> c_uint;
    fn gcry_cipher_close(raw: Raw);
    fn gcry_cipher_ctl(raw: Raw, command: c_int, bytes: *const u8, len: usize) -> c_uint;
    fn gcry_cipher_setkey(raw: Raw, bytes: *const u8, len: usize) -> c_uint;
    fn gcry_cipher_setiv(raw: Raw, bytes: *const u8, len: usize) -> c_uint;
    fn gcry_cipher_setctr(raw: Raw, bytes: *const u8, len: usize) -> c_uint;
    fn gcry_cipher_authenticate(raw: Raw, bytes: *const u8, len: usize) -> c_uint;
    fn gcry_cipher_checktag(raw: Raw, bytes: *const u8, len: usize) -> c_uint;
    fn gcry_cipher_gettag(raw: Raw, bytes: *mut u8, len: usize) -> c_uint;
    fn gcry_cipher_encrypt(raw: Raw, to: *mut u8, len: usize, from: *const u8, _: usize) -> c_uint;
    fn gcry_cipher_decrypt(raw: Raw, to: *mut u8, len: usize, from: *const u8, _: usize) -> c_uint;
}

// Each cipher with a key of 16 bytes. Those with 24 and 32 have the next two numbers.
const AES: c_int = 7;
const CAMELLIA: c_int = 310;
const CHACHA20: c_int = 316;

const ECB: c_int = 1;
const CBC: c_int = 3;
const CTR: c_int = 6;
const GCM: c_int = 9;
const POLY1305: c_int = 10;
const OCB: c_int = 11;
const XTS: c_int = 13;
const GCM_SIV: c_int = 16;

// Commands of `gcry_cipher_ctl`.
const RESET: c_int = 4;
const FINALIZE: c_int = 5;
const SET_DECRYPTION_TAG: c_int = 80;

struct Handle(Raw);

fn status(code: c_uint) -> Result<()> {
    (code == 0).then_some(()).ok_or(Error)
}

impl Handle {
    fn open(family: c_int, mode: c_int, key: &[u8]) -> Self {
        static STARTED: Once = Once::new();
        // SAFETY: a null pointer asks for no particular version.
        STARTED.call_once(|| _ = unsafe { gcry_check_version(ptr::null()) });
        let key_len = key.len() / if mode == XTS { 2 } else { 1 };
        let cipher = match family {
            CHACHA20 => CHACHA20,
            _ => family + (key_len as c_int - 16) / 8,
        };
        let mut raw = ptr::null_mut();
        // SAFETY: the call only writes `raw`.
        status(unsafe { gcry_cipher_open(&mut raw, cipher, mode, 0) }).expect("no such cipher");
        let handle = Self(raw);
        handle.give(gcry_cipher_setkey, key).expect("a bad key");
        handle
    }

    /// `call` must be one of the functions above that only read the bytes.
    fn give(
        &self,
        call: unsafe extern "C" fn(Raw, *const u8, usize) -> c_uint,
        bytes: &[u8],
    ) -> Result<()> {
        // SAFETY: the handle is open and on one thread, and the length is the slice's.
        status(unsafe { call(self.0, bytes.as_ptr(), bytes.len()) })
    }

    fn transform(&self, decrypt: bool, bytes: &mut [u8]) -> Result<()> {
        let call = [gcry_cipher_encrypt, gcry_cipher_decrypt][usize::from(decrypt)];
        // SAFETY: as in `give`. A null input means in place.
        status(unsafe { call(self.0, bytes.as_mut_ptr(), bytes.len(), ptr::null(), 0) })
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { gcry_cipher_close(self.0) }
    }
}

/// A block cipher in a mode without authentication.
pub struct Plain {
    handle: Handle,
    mode: Mode,
    decrypt: bool,
}

impl CipherInC for Plain {
    const LIBRARY: &str = "libgcrypt";

    fn start(cipher: Cipher, mode: Mode, decrypt: bool, key: &[u8], iv: &[u8; 16]) -> Self {
        let family = match cipher {
            Cipher::Aes => AES,
            Cipher::Camellia => CAMELLIA,
        };
        let number = match mode {
            Mode::Ecb => ECB,
            Mode::Cbc => CBC,
            Mode::Ctr => CTR,
            Mode::Xts => XTS,
        };
        let handle = Handle::open(family, number, key);
        let mut plain = Self {
            handle,
            mode,
            decrypt,
        };
        plain.restart(iv);
        plain
    }

    fn restart(&mut self, iv: &[u8; 16]) {
        let set_iv = match self.mode {
            Mode::Ctr => gcry_cipher_setctr,
            _ => gcry_cipher_setiv,
        };
        self.handle.give(set_iv, iv).expect("a bad IV");
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        let result = self.handle.transform(self.decrypt, bytes);
        result.expect("a bad length");
    }
}

/// An AEAD, by libgcrypt's numbers for its cipher and its mode.
pub struct Aead<const CIPHER: c_int, const MODE: c_int, KeySize, NonceSize = U12>(
    Handle,
    PhantomData<(KeySize, NonceSize)>,
);

#[allow(missing_docs)]
mod aliases {
    use super::*;

    pub type Aes128Gcm = Aead<AES, GCM, U16>;
    pub type Aes192Gcm = Aead<AES, GCM, U24>;
    pub type Aes256Gcm = Aead<AES, GCM, U32>;
    pub type Aes128GcmSiv = Aead<AES, GCM_SIV, U16>;
    pub type Aes256GcmSiv = Aead<AES, GCM_SIV, U32>;
    pub type Aes128Ocb = Aead<AES, OCB, U16>;
    pub type Aes256Ocb = Aead<AES, OCB, U32>;
    pub type Camellia128Ocb = Aead<CAMELLIA, OCB, U16>;
    pub type Camellia256Ocb = Aead<CAMELLIA, OCB, U32>;
    /// With OpenPGP's length of nonce.
    pub type Aes256PgpOcb = Aead<AES, OCB, U32, U15>;
    pub type Camellia128Gcm = Aead<CAMELLIA, GCM, U16>;
    pub type Camellia256Gcm = Aead<CAMELLIA, GCM, U32>;
    pub type ChaCha20Poly1305 = Aead<CHACHA20, POLY1305, U32>;
}
pub use aliases::*;

impl<const CIPHER: c_int, const MODE: c_int, K: ArraySize, N> KeySizeUser
    for Aead<CIPHER, MODE, K, N>
{
    type KeySize = K;
}

impl<const CIPHER: c_int, const MODE: c_int, K: ArraySize, N> KeyInit for Aead<CIPHER, MODE, K, N> {
    fn new(key: &Key<Self>) -> Self {
        Self(Handle::open(CIPHER, MODE, key), PhantomData)
    }
}

impl<const CIPHER: c_int, const MODE: c_int, K, N: ArraySize> AeadCore
    for Aead<CIPHER, MODE, K, N>
{
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl Handle {
    /// `command` must only read the bytes.
    fn control(&self, command: c_int, bytes: &[u8]) -> Result<()> {
        // A command that takes no bytes insists on a null pointer.
        let start = if bytes.is_empty() {
            ptr::null()
        } else {
            bytes.as_ptr()
        };
        // SAFETY: as in `give`.
        status(unsafe { gcry_cipher_ctl(self.0, command, start, bytes.len()) })
    }

    fn run(
        &self,
        mode: c_int,
        decrypt: bool,
        nonce: &[u8],
        ad: &[u8],
        buffer: InOutBuf<u8>,
    ) -> Result<()> {
        self.give(gcry_cipher_setiv, nonce)?;
        self.give(gcry_cipher_authenticate, ad)?;
        if mode == OCB {
            // It must be told that the next piece is the last.
            self.control(FINALIZE, &[])?;
        }
        self.transform(decrypt, buffer.into_out_with_copied_in())
    }
}

impl<const CIPHER: c_int, const MODE: c_int, K, N: ArraySize> AeadInOut
    for Aead<CIPHER, MODE, K, N>
{
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        if MODE == GCM_SIV {
            self.0.control(RESET, &[])?;
        }
        self.0.run(MODE, false, nonce, ad, buffer)?;
        let mut tag = Tag::<Self>::default();
        // SAFETY: as in `Handle::give`.
        status(unsafe { gcry_cipher_gettag(self.0.0, tag.as_mut_ptr(), tag.len()) })?;
        Ok(tag)
    }

    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        if MODE == GCM_SIV {
            // It needs the tag to decrypt, and checks it then.
            self.0.control(RESET, &[])?;
            self.0.give(gcry_cipher_setiv, nonce)?;
            self.0.give(gcry_cipher_authenticate, ad)?;
            self.0.control(SET_DECRYPTION_TAG, tag)?;
            return self.0.transform(true, buffer.into_out_with_copied_in());
        }
        self.0.run(MODE, true, nonce, ad, buffer)?;
        self.0.give(gcry_cipher_checktag, tag)
    }
}
