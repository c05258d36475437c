//! OpenSSL's AES and Camellia in modes without authentication, and its AES-OCB. Its Camellia uses
//! tables, and has no XTS.

use super::{Cipher, CipherInC, Mode};
use bitlane::aead::{
    AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Result, Tag, TagPosition,
    array::ArraySize,
    consts::{U12, U16, U32},
    inout::InOutBuf,
};
use std::ffi::{CString, c_char, c_int, c_void};
use std::{marker::PhantomData, ptr};

type Raw = *mut c_void;

#[link(name = "crypto")]
unsafe extern "C" {
    fn EVP_get_cipherbyname(name: *const c_char) -> *const c_void;
    safe fn EVP_CIPHER_CTX_new() -> Raw;
    fn EVP_CIPHER_CTX_free(raw: Raw);
    fn EVP_CIPHER_CTX_set_padding(raw: Raw, pad: c_int) -> c_int;
    fn EVP_CIPHER_CTX_ctrl(raw: Raw, command: c_int, len: c_int, bytes: *mut u8) -> c_int;
    fn EVP_CipherInit_ex(
        raw: Raw,
        cipher: *const c_void,
        engine: Raw,
        key: *const u8,
        iv: *const u8,
        encrypt: c_int,
    ) -> c_int;
    fn EVP_CipherUpdate(
        raw: Raw,
        to: *mut u8,
        written: &mut c_int,
        from: *const u8,
        len: c_int,
    ) -> c_int;
    fn EVP_CipherFinal_ex(raw: Raw, to: *mut u8, written: &mut c_int) -> c_int;
}

// Commands of `EVP_CIPHER_CTX_ctrl`.
const GET_TAG: c_int = 0x10;
const SET_TAG: c_int = 0x11;

/// For `EVP_CipherInit_ex`: keeps the direction.
const UNCHANGED: c_int = -1;

struct Context(Raw);

fn c_len(bytes: &[u8]) -> c_int {
    bytes.len().try_into().expect("too long for OpenSSL")
}

impl Context {
    /// `name` must be that of a cipher whose key is as long as `key`.
    fn new(name: String, decrypt: bool, key: &[u8]) -> Self {
        let name = CString::new(name.to_lowercase()).expect("the name has no zero byte");
        let context = Self(EVP_CIPHER_CTX_new());
        // SAFETY: both pointers are checked, and the name makes the cipher's key as long as ours.
        unsafe {
            let cipher = EVP_get_cipherbyname(name.as_ptr());
            assert!(!cipher.is_null() && !context.0.is_null());
            let (key, iv, encrypt) = (key.as_ptr(), ptr::null(), (!decrypt).into());
            let status = EVP_CipherInit_ex(context.0, cipher, ptr::null_mut(), key, iv, encrypt);
            assert_eq!(status, 1);
        }
        context
    }

    /// `iv` must be at least as long as the cipher's.
    fn set_iv(&self, iv: &[u8]) {
        let (cipher, engine, key) = (ptr::null(), ptr::null_mut(), ptr::null());
        // SAFETY: the context has a cipher and a key, which null pointers keep.
        let status =
            unsafe { EVP_CipherInit_ex(self.0, cipher, engine, key, iv.as_ptr(), UNCHANGED) };
        assert_eq!(status, 1);
    }

    /// Transforms `bytes` in place, and returns how many are done. The context must hold none yet.
    fn update(&self, bytes: &mut [u8]) -> usize {
        let (len, start, mut written) = (c_len(bytes), bytes.as_mut_ptr(), 0);
        // SAFETY: the context holds no bytes, so at most `len` are written.
        let status = unsafe { EVP_CipherUpdate(self.0, start, &mut written, start, len) };
        assert_eq!(status, 1);
        written as usize
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is not used again.
        unsafe { EVP_CIPHER_CTX_free(self.0) }
    }
}

/// A block cipher in a mode without authentication.
pub struct Plain(Context);

impl CipherInC for Plain {
    const LIBRARY: &str = "openssl";

    fn start(cipher: Cipher, mode: Mode, decrypt: bool, key: &[u8], iv: &[u8; 16]) -> Self {
        let bits = 8 * key.len() / if let Mode::Xts = mode { 2 } else { 1 };
        let context = Context::new(format!("{cipher:?}-{bits}-{mode:?}"), decrypt, key);
        context.set_iv(iv);
        if let Mode::Ecb | Mode::Cbc = mode {
            // SAFETY: the context has a cipher.
            assert_eq!(unsafe { EVP_CIPHER_CTX_set_padding(context.0, 0) }, 1);
        }
        Self(context)
    }

    fn restart(&mut self, iv: &[u8; 16]) {
        self.0.set_iv(iv);
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        assert_eq!(self.0.update(bytes), bytes.len());
    }
}

/// AES-128-OCB.
pub type Aes128Ocb = AesOcb<U16>;
/// AES-256-OCB.
pub type Aes256Ocb = AesOcb<U32>;

/// AES-OCB. A context keeps the direction that its key was set for, so there are two.
pub struct AesOcb<KeySize> {
    sealing: Context,
    opening: Context,
    key_size: PhantomData<KeySize>,
}

impl<K: ArraySize> KeySizeUser for AesOcb<K> {
    type KeySize = K;
}

impl<K: ArraySize> KeyInit for AesOcb<K> {
    fn new(key: &Key<Self>) -> Self {
        let context = |decrypt| Context::new(format!("aes-{}-ocb", 8 * key.len()), decrypt, key);
        Self {
            sealing: context(false),
            opening: context(true),
            key_size: PhantomData,
        }
    }
}

impl<K> AeadCore for AesOcb<K> {
    type NonceSize = U12;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl Context {
    /// The rest of an AEAD's message, after its IV. It fails if the tag that was set is wrong.
    fn finish(&self, ad: &[u8], bytes: &mut [u8]) -> Result<()> {
        if !ad.is_empty() {
            // SAFETY: a null output marks associated data, which is only read.
            let status = unsafe {
                EVP_CipherUpdate(self.0, ptr::null_mut(), &mut 0, ad.as_ptr(), c_len(ad))
            };
            assert_eq!(status, 1);
        }
        let done = self.update(bytes);
        // SAFETY: this writes just the bytes that `update` held back.
        let status = unsafe { EVP_CipherFinal_ex(self.0, bytes[done..].as_mut_ptr(), &mut 0) };
        (status == 1).then_some(()).ok_or(Error)
    }

    fn exchange_tag(&self, command: c_int, tag: &mut [u8]) {
        // SAFETY: the length is the slice's.
        let status = unsafe { EVP_CIPHER_CTX_ctrl(self.0, command, c_len(tag), tag.as_mut_ptr()) };
        assert_eq!(status, 1);
    }
}

impl<K> AeadInOut for AesOcb<K> {
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        self.sealing.set_iv(nonce);
        self.sealing.finish(ad, buffer.into_out_with_copied_in())?;
        let mut tag = Tag::<Self>::default();
        self.sealing.exchange_tag(GET_TAG, &mut tag);
        Ok(tag)
    }

    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        self.opening.set_iv(nonce);
        self.opening.exchange_tag(SET_TAG, &mut { *tag });
        self.opening.finish(ad, buffer.into_out_with_copied_in())
    }
}
