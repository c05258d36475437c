//! libgcrypt's AES and Camellia in each of our modes, and its ChaCha20 with and without Poly1305.

use super::{functions, installed, reporting, system};
use crate::peers::{Absent, AeadModes, Cipher, Mode, Peer, Plain, PlainModes, RawAead};
use std::ffi::{c_char, c_int, c_uint, c_void};
use std::{path::Path, ptr, sync::LazyLock};

type Raw = *mut c_void;
/// Zero, or the number of an error.
type Status = c_uint;

functions! {
    fn gcry_check_version(least: *const c_char) -> *const c_char;
    fn gcry_cipher_open(raw: &mut Raw, cipher: c_int, mode: c_int, flags: c_uint) -> Status;
    fn gcry_cipher_close(raw: Raw);
    fn gcry_cipher_ctl(raw: Raw, command: c_int, bytes: *const u8, len: usize) -> Status;
    fn gcry_cipher_setkey(raw: Raw, bytes: *const u8, len: usize) -> Status;
    fn gcry_cipher_setiv(raw: Raw, bytes: *const u8, len: usize) -> Status;
    fn gcry_cipher_setctr(raw: Raw, bytes: *const u8, len: usize) -> Status;
    fn gcry_cipher_authenticate(raw: Raw, bytes: *const u8, len: usize) -> Status;
    fn gcry_cipher_checktag(raw: Raw, bytes: *const u8, len: usize) -> Status;
    fn gcry_cipher_gettag(raw: Raw, bytes: *mut u8, len: usize) -> Status;
    fn gcry_cipher_encrypt(raw: Raw, to: *mut u8, len: usize, from: *const u8, from_len: usize) -> Status;
    fn gcry_cipher_decrypt(raw: Raw, to: *mut u8, len: usize, from: *const u8, from_len: usize) -> Status;
}

// Commands of `gcry_cipher_ctl`.
const RESET: c_int = 4;
const FINALIZE: c_int = 5;
const SET_DECRYPTION_TAG: c_int = 80;

/// conda-forge's build, and the system's.
pub static BUILDS: LazyLock<[Result<Libgcrypt, Absent>; 2]> = LazyLock::new(|| {
    [
        installed(Libgcrypt::load, "libgcrypt-conda", "libgcrypt.so.20"),
        system(Libgcrypt::load, "libgcrypt", "gcrypt", "libgcrypt20-dev"),
    ]
});

/// One build of the library.
pub struct Libgcrypt {
    peer: Peer,
    c: Functions,
}

impl Libgcrypt {
    fn load(name: &'static str, file: &Path) -> Result<Self, libloading::Error> {
        let c = Functions::load(file)?;
        // SAFETY: a null pointer asks for no particular version. The call starts the library, and
        // returns a static string.
        let peer = unsafe { reporting(name, "libgcrypt", (c.gcry_check_version)(ptr::null())) };
        Ok(Self { peer, c })
    }

    fn open(&'static self, cipher: Cipher, mode: Mode, key: &[u8]) -> Option<Handle> {
        // A block cipher's numbers for 128, 192 and 256 bits are consecutive.
        let size = (mode.cipher_bits(key.len()) as c_int - 128) / 64;
        let cipher_number = match cipher {
            Cipher::Aes => 7 + size,
            Cipher::Camellia => 310 + size,
            Cipher::ChaCha20 => 316,
        };
        let mode_number = match mode {
            Mode::Ecb => 1,
            Mode::Cbc => 3,
            Mode::Stream => 4,
            Mode::Ctr => 6,
            Mode::Gcm => 9,
            Mode::Poly1305 => 10,
            Mode::Ocb => 11,
            Mode::Xts => 13,
            Mode::GcmSiv => 16,
        };
        let (c, mut raw) = (&self.c, ptr::null_mut());
        // SAFETY: the call only writes `raw`.
        if unsafe { (c.gcry_cipher_open)(&mut raw, cipher_number, mode_number, 0) } != 0 {
            return None;
        }
        let handle = Handle { c, raw, mode };
        assert_eq!(handle.give(c.gcry_cipher_setkey, key), 0);
        Some(handle)
    }
}

impl PlainModes for Libgcrypt {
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
        let handle = self.open(cipher, mode, key)?;
        Some(Box::new(Directed { handle, decrypt }))
    }
}

impl AeadModes for Libgcrypt {
    type Aead = Handle;

    fn find(
        &'static self,
        cipher: Cipher,
        mode: Mode,
        key_len: usize,
    ) -> Option<impl Fn(&[u8]) -> Handle + 'static> {
        self.open(cipher, mode, &vec![0; key_len])?;
        Some(move |key: &[u8]| self.open(cipher, mode, key).expect("it opened before"))
    }
}

/// A keyed cipher in a mode.
pub struct Handle {
    c: &'static Functions,
    raw: Raw,
    mode: Mode,
}

impl Handle {
    /// `call` must be one of the functions above that only read the bytes.
    fn give(
        &self,
        call: unsafe extern "C" fn(Raw, *const u8, usize) -> Status,
        bytes: &[u8],
    ) -> Status {
        // SAFETY: the handle is open and on one thread, and the length is the slice's.
        unsafe { call(self.raw, bytes.as_ptr(), bytes.len()) }
    }

    /// `command` must only read the bytes.
    fn control(&self, command: c_int, bytes: Option<&[u8]>) {
        let (start, len) = bytes.map_or((ptr::null(), 0), |bytes| (bytes.as_ptr(), bytes.len()));
        // SAFETY: as in `give`.
        let status = unsafe { (self.c.gcry_cipher_ctl)(self.raw, command, start, len) };
        assert_eq!(status, 0);
    }

    fn transform(&self, decrypt: bool, bytes: &mut [u8]) -> Status {
        let call = [self.c.gcry_cipher_encrypt, self.c.gcry_cipher_decrypt][usize::from(decrypt)];
        // SAFETY: as in `give`. A null input means in place.
        unsafe { call(self.raw, bytes.as_mut_ptr(), bytes.len(), ptr::null(), 0) }
    }

    /// Takes an AEAD up to its message.
    fn begin(&self, nonce: &[u8], ad: &[u8]) {
        if self.mode == Mode::GcmSiv {
            self.control(RESET, None);
        }
        assert_eq!(self.give(self.c.gcry_cipher_setiv, nonce), 0);
        if !ad.is_empty() {
            assert_eq!(self.give(self.c.gcry_cipher_authenticate, ad), 0);
        }
        if self.mode == Mode::Ocb {
            // It must be told that the next piece is the last.
            self.control(FINALIZE, None);
        }
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the handle is open, and is not used again.
        unsafe { (self.c.gcry_cipher_close)(self.raw) }
    }
}

impl RawAead for Handle {
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
        self.begin(nonce, ad);
        assert_eq!(self.transform(false, bytes), 0);
        let mut tag = [0; 16];
        // SAFETY: as in `give`.
        let status = unsafe { (self.c.gcry_cipher_gettag)(self.raw, tag.as_mut_ptr(), tag.len()) };
        assert_eq!(status, 0);
        tag
    }

    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
        self.begin(nonce, ad);
        if self.mode == Mode::GcmSiv {
            // It needs the tag to decrypt, and checks it then.
            self.control(SET_DECRYPTION_TAG, Some(tag));
            return self.transform(true, bytes) == 0;
        }
        self.transform(true, bytes) == 0 && self.give(self.c.gcry_cipher_checktag, tag) == 0
    }
}

struct Directed {
    handle: Handle,
    decrypt: bool,
}

impl Plain for Directed {
    fn restart(&mut self, iv: &[u8; 16]) {
        let set_iv = match self.handle.mode {
            Mode::Ctr => self.handle.c.gcry_cipher_setctr,
            _ => self.handle.c.gcry_cipher_setiv,
        };
        assert_eq!(self.handle.give(set_iv, iv), 0);
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        assert_eq!(self.handle.transform(self.decrypt, bytes), 0);
    }
}
