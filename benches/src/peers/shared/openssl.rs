//! OpenSSL's AES, Camellia and ChaCha20, from release 3.0. It has no XTS and no AEAD for Camellia, and
//! 3.0 has no GCM-SIV.

use super::{functions, installed, reporting, system};
use crate::peers::{Absent, AeadModes, Cipher, Mode, Peer, Plain, PlainModes, RawAead, exactly};
use std::ffi::{CString, c_char, c_int, c_void};
use std::{cell::OnceCell, path::Path, ptr, sync::LazyLock};

type Raw = *mut c_void;

// Those that return a status return 1 for success.
functions! {
    fn OpenSSL_version(which: c_int) -> *const c_char;
    fn EVP_CIPHER_fetch(library: Raw, name: *const c_char, properties: *const c_char) -> Raw;
    fn EVP_CIPHER_CTX_new() -> Raw;
    fn EVP_CIPHER_CTX_free(raw: Raw);
    fn EVP_CIPHER_CTX_set_padding(raw: Raw, pad: c_int) -> c_int;
    fn EVP_CIPHER_CTX_ctrl(raw: Raw, command: c_int, len: c_int, bytes: *mut u8) -> c_int;
    fn EVP_CipherInit_ex2(raw: Raw, cipher: Raw, key: *const u8, iv: *const u8, encrypt: c_int, parameters: Raw) -> c_int;
    fn EVP_CipherUpdate(raw: Raw, to: *mut u8, written: &mut c_int, from: *const u8, len: c_int) -> c_int;
    fn EVP_CipherFinal_ex(raw: Raw, to: *mut u8, written: &mut c_int) -> c_int;
}

const NONE: Raw = ptr::null_mut();
/// For `OpenSSL_version`: the number alone.
const VERSION_STRING: c_int = 6;
/// For `EVP_CipherInit_ex2`: keeps the direction.
const UNCHANGED: c_int = -1;

// Commands of `EVP_CIPHER_CTX_ctrl`.
const GET_TAG: c_int = 0x10;
const SET_TAG: c_int = 0x11;

/// conda-forge's build, and the system's.
pub static BUILDS: LazyLock<[Result<OpenSsl, Absent>; 2]> = LazyLock::new(|| {
    [
        installed(OpenSsl::load, "openssl-conda", "libcrypto.so.4"),
        system(OpenSsl::load, "openssl", "crypto", "libssl-dev"),
    ]
});

/// One build of the library.
pub struct OpenSsl {
    peer: Peer,
    c: Functions,
}

impl OpenSsl {
    fn load(name: &'static str, file: &Path) -> Result<Self, libloading::Error> {
        let c = Functions::load(file)?;
        // SAFETY: the call returns a static string.
        let peer = unsafe { reporting(name, "OpenSSL", (c.OpenSSL_version)(VERSION_STRING)) };
        Ok(Self { peer, c })
    }

    fn fetch(&'static self, cipher: Cipher, mode: Mode, key_len: usize) -> Option<Algorithm> {
        let bits = mode.cipher_bits(key_len);
        // Case does not matter.
        let name = match (cipher, bits, mode) {
            (Cipher::ChaCha20, 256, Mode::Stream) => "ChaCha20".into(),
            (Cipher::ChaCha20, 256, Mode::Poly1305) => "ChaCha20-Poly1305".into(),
            (_, _, Mode::GcmSiv) => format!("{cipher:?}-{bits}-GCM-SIV"),
            _ => format!("{cipher:?}-{bits}-{mode:?}"),
        };
        let (c, name) = (&self.c, CString::new(name).expect("it has no zero byte"));
        // SAFETY: the name is a C string, and null pointers ask for the defaults.
        let raw = unsafe { (c.EVP_CIPHER_fetch)(NONE, name.as_ptr(), ptr::null()) };
        (!raw.is_null()).then_some(Algorithm {
            c,
            raw,
            mode,
            key_len,
        })
    }
}

impl PlainModes for OpenSsl {
    fn peer(&self, _: Mode) -> Peer {
        self.peer
    }

    fn start(
        &'static self,
        cipher: Cipher,
        mode: Mode,
        decrypt: bool,
        key: &[u8],
    ) -> Option<Box<dyn Plain>> {
        let context = self.fetch(cipher, mode, key.len())?.keyed(decrypt, key);
        if let Mode::Ecb | Mode::Cbc = mode {
            // SAFETY: the context has a cipher.
            let status = unsafe { (self.c.EVP_CIPHER_CTX_set_padding)(context.raw, 0) };
            assert_eq!(status, 1);
        }
        Some(Box::new(context))
    }
}

impl AeadModes for OpenSsl {
    type Aead = Aead;

    fn find(
        &'static self,
        cipher: Cipher,
        mode: Mode,
        key_len: usize,
    ) -> Option<impl Fn(&[u8]) -> Aead + 'static> {
        let algorithm = self.fetch(cipher, mode, key_len)?;
        Some(move |key: &[u8]| Aead {
            algorithm,
            key: key.into(),
            sealing: algorithm.keyed(false, key),
            opening: OnceCell::new(),
        })
    }
}

/// A cipher in a mode. It is never freed.
#[derive(Clone, Copy)]
struct Algorithm {
    c: &'static Functions,
    raw: Raw,
    mode: Mode,
    key_len: usize,
}

impl Algorithm {
    fn keyed(self, decrypt: bool, key: &[u8]) -> Context {
        let (c, encrypt) = (self.c, (!decrypt).into());
        // SAFETY: the call has no requirements.
        let raw = unsafe { (c.EVP_CIPHER_CTX_new)() };
        assert!(!raw.is_null() && key.len() == self.key_len);
        // SAFETY: the algorithm was fetched for keys of this length.
        let status = unsafe {
            (c.EVP_CipherInit_ex2)(raw, self.raw, key.as_ptr(), ptr::null(), encrypt, NONE)
        };
        assert_eq!(status, 1);
        Context {
            c,
            raw,
            mode: self.mode,
        }
    }
}

/// A keyed algorithm, in one direction.
struct Context {
    c: &'static Functions,
    raw: Raw,
    mode: Mode,
}

fn c_len(bytes: &[u8]) -> c_int {
    bytes.len().try_into().expect("too long for OpenSSL")
}

impl Context {
    /// `iv` must be at least as long as the cipher's.
    fn set_iv(&self, iv: &[u8]) {
        // SAFETY: the context has a cipher and a key, which null pointers keep.
        let status = unsafe {
            (self.c.EVP_CipherInit_ex2)(self.raw, NONE, ptr::null(), iv.as_ptr(), UNCHANGED, NONE)
        };
        assert_eq!(status, 1);
    }

    /// Transforms `bytes` in place, and returns how many are done. The context must hold none yet.
    fn update(&self, bytes: &mut [u8]) -> Option<usize> {
        let (len, start, mut written) = (c_len(bytes), bytes.as_mut_ptr(), 0);
        // SAFETY: the context holds no bytes, so at most `len` are written.
        let status =
            unsafe { (self.c.EVP_CipherUpdate)(self.raw, start, &mut written, start, len) };
        (status == 1).then_some(written as usize)
    }

    fn authenticate(&self, ad: &[u8]) {
        // SAFETY: a null output marks associated data, which is only read.
        let status = unsafe {
            (self.c.EVP_CipherUpdate)(self.raw, ptr::null_mut(), &mut 0, ad.as_ptr(), c_len(ad))
        };
        assert_eq!(status, 1);
    }

    /// The rest of an AEAD's message, after its IV. It fails if the tag that was set is wrong.
    fn finish(&self, ad: &[u8], bytes: &mut [u8]) -> bool {
        if self.mode == Mode::GcmSiv {
            // It keeps the last message's associated data until it is given an empty piece.
            self.authenticate(&[]);
        }
        if !ad.is_empty() {
            self.authenticate(ad);
        }
        self.update(bytes).is_some_and(|done| {
            // SAFETY: this writes just the bytes that `update` held back.
            unsafe {
                (self.c.EVP_CipherFinal_ex)(self.raw, bytes[done..].as_mut_ptr(), &mut 0) == 1
            }
        })
    }

    fn exchange_tag(&self, command: c_int, tag: &mut [u8]) {
        // SAFETY: the length is the slice's.
        let status = unsafe {
            (self.c.EVP_CIPHER_CTX_ctrl)(self.raw, command, c_len(tag), tag.as_mut_ptr())
        };
        assert_eq!(status, 1);
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        // SAFETY: the context is not used again.
        unsafe { (self.c.EVP_CIPHER_CTX_free)(self.raw) }
    }
}

impl Plain for Context {
    fn restart(&mut self, iv: &[u8; 16]) {
        self.set_iv(iv);
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        assert_eq!(self.update(bytes), Some(bytes.len()));
    }
}

/// An AEAD with nonces of 12 bytes. OCB's context keeps the direction that its key was set for, so
/// there are two. The second waits for the first open, so that sealing pays for only one.
pub struct Aead {
    algorithm: Algorithm,
    key: Box<[u8]>,
    sealing: Context,
    opening: OnceCell<Context>,
}

impl RawAead for Aead {
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
        self.sealing.set_iv(exactly::<12>(nonce));
        assert!(self.sealing.finish(ad, bytes));
        let mut tag = [0; 16];
        self.sealing.exchange_tag(GET_TAG, &mut tag);
        tag
    }

    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
        let context = self
            .opening
            .get_or_init(|| self.algorithm.keyed(true, &self.key));
        context.set_iv(exactly::<12>(nonce));
        context.exchange_tag(SET_TAG, &mut { *tag });
        context.finish(ad, bytes)
    }
}
