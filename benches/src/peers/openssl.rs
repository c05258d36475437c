//! OpenSSL's Camellia, which uses tables.

use super::{CamelliaInC, Mode};
use std::ffi::{CString, c_char, c_int, c_void};
use std::ptr;

type Raw = *mut c_void;

#[link(name = "crypto")]
unsafe extern "C" {
    fn EVP_get_cipherbyname(name: *const c_char) -> *const c_void;
    safe fn EVP_CIPHER_CTX_new() -> Raw;
    fn EVP_CIPHER_CTX_free(raw: Raw);
    fn EVP_CIPHER_CTX_set_padding(raw: Raw, pad: c_int) -> c_int;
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
}

/// Camellia in a plain mode.
pub struct Camellia(Raw);

impl CamelliaInC for Camellia {
    const LIBRARY: &str = "openssl";

    fn start(mode: Mode, decrypt: bool, key: &[u8], iv: &[u8; 16]) -> Self {
        let name = format!("camellia-{}-{mode:?}", 8 * key.len()).to_lowercase();
        let name = CString::new(name).expect("the name has no zero byte");
        let context = Self(EVP_CIPHER_CTX_new());
        // SAFETY: both pointers are checked, and the name makes the cipher's key as long as ours.
        unsafe {
            let cipher = EVP_get_cipherbyname(name.as_ptr());
            assert!(!cipher.is_null() && !context.0.is_null());
            let (key, iv, encrypt) = (key.as_ptr(), iv.as_ptr(), (!decrypt).into());
            let status = EVP_CipherInit_ex(context.0, cipher, ptr::null_mut(), key, iv, encrypt);
            assert_eq!([status, EVP_CIPHER_CTX_set_padding(context.0, 0)], [1, 1]);
        }
        context
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        let len = bytes.len().try_into().expect("too long for OpenSSL");
        let (start, mut written) = (bytes.as_mut_ptr(), 0);
        // SAFETY: no call leaves bytes in the context, as asserted, so at most `len` are written.
        let status = unsafe { EVP_CipherUpdate(self.0, start, &mut written, start, len) };
        assert_eq!((status, written), (1, len));
    }
}

impl Drop for Camellia {
    fn drop(&mut self) {
        // SAFETY: the context is not used again.
        unsafe { EVP_CIPHER_CTX_free(self.0) }
    }
}
