//! RustCrypto's names, and its ciphers in the modes for which we have types of our own.

use super::{Cipher, Mode, Peer, Plain, PlainModes};
use bitlane::cipher::{
    BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, KeyIvInit, StreamCipher, consts::U16,
};
use xts_mode::Xts128;

/// Whether this build has the portable code of the `aes` crate in the place of its fast code.
#[allow(unexpected_cfgs, reason = "the cfg belongs to the `aes` crate")]
pub const IS_SOFT: bool = cfg!(aes_backend = "soft");

/// One of RustCrypto's packages, or one that runs their ciphers.
pub const fn package(package: &'static str) -> Peer {
    Peer::package(
        if IS_SOFT {
            "rustcrypto-soft"
        } else {
            "rustcrypto"
        },
        package,
    )
}

/// The crates `ctr`, `xts-mode` and `chacha20`.
pub struct Modes;

impl PlainModes for Modes {
    fn peer(&self, mode: Mode) -> Peer {
        package(match mode {
            Mode::Xts => "xts-mode",
            Mode::Stream => "chacha20",
            _ => "ctr",
        })
    }

    fn start(
        &self,
        cipher: Cipher,
        mode: Mode,
        decrypt: bool,
        key: &[u8],
    ) -> Option<Box<dyn Plain>> {
        let start = match (cipher, mode.cipher_bits(key.len())) {
            (Cipher::Aes, 128) => block_mode::<aes::Aes128>,
            (Cipher::Aes, 192) => block_mode::<aes::Aes192>,
            (Cipher::Aes, _) => block_mode::<aes::Aes256>,
            (Cipher::Camellia, 128) => block_mode::<camellia::Camellia128>,
            (Cipher::Camellia, 192) => block_mode::<camellia::Camellia192>,
            (Cipher::Camellia, _) => block_mode::<camellia::Camellia256>,
            (Cipher::ChaCha20, _) => return Some(Keystream::<chacha20::ChaCha20>::start(key)),
        };
        start(mode, decrypt, key)
    }
}

fn block_mode<C>(mode: Mode, decrypt: bool, key: &[u8]) -> Option<Box<dyn Plain>>
where
    C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + KeyInit + 'static,
{
    match mode {
        Mode::Ctr => Some(Keystream::<ctr::Ctr128BE<C>>::start(key)),
        Mode::Xts => {
            let (first, second) = key.split_at(key.len() / 2);
            let [first, second] =
                [first, second].map(|key| C::new_from_slice(key).expect("a bad key"));
            Some(Box::new(Sectors {
                xts: Xts128::new(first, second),
                decrypt,
                number: [0; 16],
            }))
        }
        _ => None,
    }
}

/// A stream cipher takes its IV only together with its key.
struct Keystream<S> {
    key: Vec<u8>,
    stream: S,
}

impl<S: KeyIvInit + StreamCipher + 'static> Keystream<S> {
    fn start(key: &[u8]) -> Box<dyn Plain> {
        let (key, stream) = (key.to_vec(), Self::stream(key, &[0; 16]));
        Box::new(Self { key, stream })
    }

    /// ChaCha20 takes only its nonce, and counts from zero.
    fn stream(key: &[u8], iv: &[u8; 16]) -> S {
        S::new_from_slices(key, &iv[16 - S::iv_size()..]).expect("a bad key")
    }
}

impl<S: KeyIvInit + StreamCipher + 'static> Plain for Keystream<S> {
    fn restart(&mut self, iv: &[u8; 16]) {
        self.stream = Self::stream(&self.key, iv);
    }

    fn apply(&mut self, bytes: &mut [u8]) {
        self.stream.apply_keystream(bytes);
    }
}

struct Sectors<C: BlockCipherEncrypt<BlockSize = U16>> {
    xts: Xts128<C>,
    decrypt: bool,
    number: [u8; 16],
}

impl<C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt> Plain for Sectors<C> {
    fn restart(&mut self, iv: &[u8; 16]) {
        self.number = *iv;
    }

    fn apply(&mut self, sector: &mut [u8]) {
        if self.decrypt {
            self.xts.decrypt_sector(sector, self.number.into());
        } else {
            self.xts.encrypt_sector(sector, self.number.into());
        }
    }
}
