//! The same operations in libraries that lack RustCrypto's traits.

use super::Table;
use super::modes::{IV, on_bytes};
use crate::peers::{Adapter, Cipher, Mode, Peer, Plain, PlainModes, RawAead};
use crate::{Implementation, Job, Subject};
use bitlane::aead::{Key, array::ArraySize};
use std::rc::Rc;

/// A name, a mode, whether it decrypts, what divides the length, and how to make the job.
type Operation = (
    &'static str,
    Mode,
    bool,
    usize,
    fn(Box<dyn Plain>, usize) -> Job,
);

const BLOCKS: &[Operation] = &[
    ("encrypt", Mode::Ecb, false, 16, continuing::<0>),
    ("decrypt", Mode::Ecb, true, 16, continuing::<0>),
    ("ctr", Mode::Ctr, false, 1, continuing::<0>),
];
const CBC: &[Operation] = &[("cbc", Mode::Cbc, false, 16, continuing::<{ IV[0] }>)];
const SECTORS: &[Operation] = &[
    ("encrypt", Mode::Xts, false, 16, sectors::<{ usize::MAX }>),
    ("decrypt", Mode::Xts, true, 16, sectors::<{ usize::MAX }>),
    ("encrypt-512", Mode::Xts, false, 512, sectors::<512>),
    ("decrypt-512", Mode::Xts, true, 512, sectors::<512>),
];
const STREAM: &[Operation] = &[("stream", Mode::Stream, false, 1, restarting)];

/// What each library is asked for: an algorithm, its cipher, the bytes of its key, and operations.
const PLAIN: [(&str, Cipher, u8, &[Operation]); 13] = [
    ("aes-128", Cipher::Aes, 16, BLOCKS),
    ("aes-128", Cipher::Aes, 16, CBC),
    ("aes-192", Cipher::Aes, 24, BLOCKS),
    ("aes-256", Cipher::Aes, 32, BLOCKS),
    ("aes-128-xts", Cipher::Aes, 32, SECTORS),
    ("aes-256-xts", Cipher::Aes, 64, SECTORS),
    ("camellia-128", Cipher::Camellia, 16, BLOCKS),
    ("camellia-128", Cipher::Camellia, 16, CBC),
    ("camellia-192", Cipher::Camellia, 24, BLOCKS),
    ("camellia-256", Cipher::Camellia, 32, BLOCKS),
    ("camellia-128-xts", Cipher::Camellia, 32, SECTORS),
    ("camellia-256-xts", Cipher::Camellia, 64, SECTORS),
    ("chacha20-poly1305", Cipher::ChaCha20, 32, STREAM),
];

impl Table {
    /// Adds an AEAD whose key has `K` bytes, and whose nonce has `N`.
    pub fn raw_aead<K: ArraySize, N: ArraySize, A: RawAead>(
        &mut self,
        algorithm: &'static str,
        peer: Peer,
        expand: impl Fn(&[u8]) -> A + 'static,
    ) {
        let expand = move |key: &Key<Adapter<A, K, N>>| Adapter::<A, K, N>::new(expand(key));
        self.entry(
            algorithm,
            vec![(Implementation::Peer(peer), Rc::new(expand))],
        )
        .aead();
    }

    /// Adds each of our modes without authentication that `library` has.
    pub fn plain_modes_of(&mut self, library: &'static dyn PlainModes) {
        for (algorithm, cipher, key_len, operations) in PLAIN {
            for &(operation, mode, decrypt, length_step, job) in operations {
                let key: Vec<u8> = (0..key_len).collect();
                let start = move || library.start(cipher, mode, decrypt, &key);
                let Some(started) = start() else { continue };
                self.0.push(Subject {
                    algorithm,
                    implementation: Implementation::Peer(library.peer(mode)),
                    operation,
                    key_struct_bytes: size_of_val(&*started),
                    length_step: Some(length_step),
                    job: Box::new(move |length| job(start().expect("it started before"), length)),
                });
            }
        }
    }

    /// Adds each of our modes and AEADs that `library` has.
    #[cfg(feature = "shared-libraries")]
    pub fn all_of(&mut self, library: &'static impl crate::peers::AeadModes) {
        use bitlane::aead::consts::{U12, U16, U24, U32};

        self.plain_modes_of(library);
        for (algorithm, cipher, mode, key_len) in [
            ("aes-128-gcm", Cipher::Aes, Mode::Gcm, 16),
            ("aes-192-gcm", Cipher::Aes, Mode::Gcm, 24),
            ("aes-256-gcm", Cipher::Aes, Mode::Gcm, 32),
            ("aes-128-gcm-siv", Cipher::Aes, Mode::GcmSiv, 16),
            ("aes-256-gcm-siv", Cipher::Aes, Mode::GcmSiv, 32),
            ("aes-128-ocb", Cipher::Aes, Mode::Ocb, 16),
            ("aes-256-ocb", Cipher::Aes, Mode::Ocb, 32),
            ("camellia-128-gcm", Cipher::Camellia, Mode::Gcm, 16),
            ("camellia-256-gcm", Cipher::Camellia, Mode::Gcm, 32),
            ("camellia-128-ocb", Cipher::Camellia, Mode::Ocb, 16),
            ("camellia-256-ocb", Cipher::Camellia, Mode::Ocb, 32),
            ("chacha20-poly1305", Cipher::ChaCha20, Mode::Poly1305, 32),
        ] {
            let Some(expand) = library.find(cipher, mode, key_len) else {
                continue;
            };
            let peer = library.peer(mode);
            match key_len {
                16 => self.raw_aead::<U16, U12, _>(algorithm, peer, expand),
                24 => self.raw_aead::<U24, U12, _>(algorithm, peer, expand),
                _ => self.raw_aead::<U32, U12, _>(algorithm, peer, expand),
            }
        }
    }
}

/// All calls are parts of one message, under an IV that repeats one byte.
fn continuing<const IV_BYTE: u8>(mut mode: Box<dyn Plain>, length: usize) -> Job {
    mode.restart(&[IV_BYTE; 16]);
    on_bytes(length, move |bytes| mode.apply(bytes))
}

/// Each call is a message.
fn restarting(mut mode: Box<dyn Plain>, length: usize) -> Job {
    on_bytes(length, move |bytes| {
        mode.restart(&[0; 16]);
        mode.apply(bytes);
    })
}

/// These libraries take a sector at a time.
fn sectors<const SECTOR_LEN: usize>(mut mode: Box<dyn Plain>, length: usize) -> Job {
    on_bytes(length, move |bytes| {
        for (number, sector) in (1u128..).zip(bytes.chunks_mut(SECTOR_LEN)) {
            mode.restart(&number.to_le_bytes());
            mode.apply(sector);
        }
    })
}
