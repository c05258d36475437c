//! aws-lc-rs: its AEADs, and AES in ECB and counter mode. It offers neither XTS nor OCB.

use super::{Cipher, Mode, Peer, Plain, PlainModes, RawAead, exactly};
use aws_lc_rs::aead::{Aad, Algorithm, LessSafeKey, Nonce, UnboundKey};
use aws_lc_rs::cipher::{
    AES_128, AES_192, AES_256, DecryptingKey, DecryptionContext, EncryptingKey, EncryptionContext,
    UnboundCipherKey,
};

/// aws-lc-rs.
pub const PEER: Peer = Peer::package("aws-lc", "aws-lc-rs");

/// What expands the keys of `algorithm`.
pub fn keyed(algorithm: &'static Algorithm) -> impl Fn(&[u8]) -> LessSafeKey {
    move |key| LessSafeKey::new(UnboundKey::new(algorithm, key).expect("a bad key"))
}

impl RawAead for LessSafeKey {
    #[inline]
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
        let tag = self.seal_in_place_separate_tag(
            Nonce::from(exactly::<12>(nonce)),
            Aad::from(ad),
            bytes,
        );
        *exactly(tag.expect("sealing failed").as_ref())
    }

    #[inline]
    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
        self.open_in_place_separate_tag(
            Nonce::from(exactly::<12>(nonce)),
            Aad::from(ad),
            tag,
            bytes,
        )
        .is_ok()
    }
}

/// Its modes without authentication.
pub struct Modes;

impl PlainModes for Modes {
    fn peer(&self, _: Mode) -> Peer {
        PEER
    }

    fn start(
        &self,
        cipher: Cipher,
        mode: Mode,
        decrypt: bool,
        key: &[u8],
    ) -> Option<Box<dyn Plain>> {
        let algorithm = match (cipher, key.len()) {
            (Cipher::Aes, 16) => &AES_128,
            (Cipher::Aes, 24) => &AES_192,
            (Cipher::Aes, 32) => &AES_256,
            _ => return None,
        };
        let key = UnboundCipherKey::new(algorithm, key).expect("a bad key");
        let keyed = match (mode, decrypt) {
            (Mode::Ecb, false) => EncryptingKey::ecb(key).map(Keyed::Encrypting),
            (Mode::Ecb, true) => DecryptingKey::ecb(key).map(Keyed::Decrypting),
            (Mode::Ctr, _) => EncryptingKey::ctr(key).map(|key| Keyed::Counting(key, 0)),
            _ => return None,
        };
        Some(Box::new(keyed.expect("a bad key")))
    }
}

enum Keyed {
    Encrypting(EncryptingKey),
    Decrypting(DecryptingKey),
    /// A call in place takes an IV each time, so this keeps the next counter block.
    Counting(EncryptingKey, u128),
}

impl Plain for Keyed {
    fn restart(&mut self, iv: &[u8; 16]) {
        if let Self::Counting(_, counter) = self {
            *counter = u128::from_be_bytes(*iv);
        }
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        let done = match self {
            Self::Encrypting(key) => key
                .less_safe_encrypt(bytes, EncryptionContext::None)
                .map(drop),
            Self::Decrypting(key) => key.decrypt(bytes, DecryptionContext::None).map(drop),
            Self::Counting(key, counter) => {
                let iv = EncryptionContext::Iv128(counter.to_be_bytes().into());
                *counter = counter.wrapping_add(bytes.len().div_ceil(16) as u128);
                key.less_safe_encrypt(bytes, iv).map(drop)
            }
        };
        done.expect("a bad length");
    }
}
