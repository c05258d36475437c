//! Block ciphers inside modes of operation: RustCrypto's crates, our own counter mode, and the
//! modes of C libraries.

use super::{Entry, Table, filler, key, opening, sealing};
use crate::peers::{Cipher, CipherInC, Mode};
use crate::{Implementation, Job, Subject};
use bitlane::BackendInit;
use bitlane::cipher::{
    AlgorithmName, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt,
    InnerIvInit, Iv, KeyInit, StreamCipher, StreamCipherCoreWrapper, common::InnerInit,
    consts::U16,
};
use bitlane::digest::block_api::UpdateCore;
use std::hint::black_box;

const SECTOR_BYTES: usize = 512;

impl<C: KeyInit + 'static> Entry<'_, C> {
    /// `cbc`, `cfb`, `cmac`, `xts` and `ctr-crate`, each encrypting through RustCrypto's crate.
    pub fn modes(self) -> Self
    where
        C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + AlgorithmName + Clone,
    {
        self.operation("cbc", 16, |cipher, length| {
            chaining(
                cbc::Encryptor::inner_iv_init(cipher, &[7; 16].into()),
                length,
            )
        })
        .operation("cfb", 16, |cipher, length| {
            chaining(
                cfb_mode::Encryptor::inner_iv_init(cipher, &[7; 16].into()),
                length,
            )
        })
        .operation("cmac", 16, |cipher, length| {
            let mut mac = cmac::block_api::CmacCore::inner_init(cipher);
            on_bytes(length, move |bytes| {
                mac.update_blocks(bitlane::cipher::Array::slice_as_chunks(bytes).0);
                black_box(&mac);
            })
        })
        .operation("xts", SECTOR_BYTES, |cipher, length| {
            let xts = xts_mode::Xts128::new(cipher.clone(), cipher);
            on_bytes(length, move |bytes| {
                xts.encrypt_area(bytes, SECTOR_BYTES, 0, xts_mode::get_tweak_default);
            })
        })
        .operation("ctr-crate", 1, |cipher, length| {
            let core =
                ctr::CtrCore::<_, ctr::flavors::Ctr128BE>::inner_iv_init(cipher, &[7; 16].into());
            streaming(StreamCipherCoreWrapper::from_core(core), length)
        })
    }

    /// `cbc-decrypt`, `cfb-decrypt`, `xts-decrypt`, `ocb3-seal` and `ocb3-open`, likewise.
    pub fn more_modes(self) -> Self
    where
        C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + Clone,
    {
        self.operation("cbc-decrypt", 16, |cipher, length| {
            unchaining(
                cbc::Decryptor::inner_iv_init(cipher, &[7; 16].into()),
                length,
            )
        })
        .operation("cfb-decrypt", 16, |cipher, length| {
            unchaining(
                cfb_mode::Decryptor::inner_iv_init(cipher, &[7; 16].into()),
                length,
            )
        })
        .operation("xts-decrypt", SECTOR_BYTES, |cipher, length| {
            let xts = xts_mode::Xts128::new(cipher.clone(), cipher);
            on_bytes(length, move |bytes| {
                xts.decrypt_area(bytes, SECTOR_BYTES, 0, xts_mode::get_tweak_default);
            })
        })
        .operation("ocb3-seal", 1, |cipher, length| {
            sealing(ocb3::Ocb3::<C>::from(cipher), 0, length)
        })
        .operation("ocb3-open", 1, |cipher, length| {
            opening(ocb3::Ocb3::<C>::from(cipher), length)
        })
    }

    /// `ctr`: the counter mode `S` that belongs to this cipher.
    pub fn counter_mode<S: InnerIvInit<Inner: BackendInit> + StreamCipher + 'static>(self) -> Self
    where
        C: BackendInit,
    {
        self.operation("ctr", 1, |cipher, length| {
            // The mode may take the cipher's type that only encrypts.
            let cipher = S::Inner::with_backend(&key::<S::Inner>(), cipher.backend());
            let cipher = cipher.expect("the two share their backends");
            streaming(S::inner_iv_init(cipher, &Iv::<S>::default()), length)
        })
    }
}

#[allow(dead_code, reason = "each C library is behind a feature")]
impl Table {
    /// A C library's `encrypt`, `decrypt`, `cbc` and `ctr`, under a key of `key_len` bytes.
    pub fn cipher_in_c<L: CipherInC>(
        &mut self,
        algorithm: &'static str,
        cipher: Cipher,
        key_len: usize,
    ) {
        for (operation, mode, decrypt, length_step) in [
            ("encrypt", Mode::Ecb, false, 16),
            ("decrypt", Mode::Ecb, true, 16),
            ("cbc", Mode::Cbc, false, 16),
            ("ctr", Mode::Ctr, false, 1),
        ] {
            self.in_c::<L>(algorithm, operation, length_step, move |length| {
                let mut library = L::start(cipher, mode, decrypt, &key_bytes(key_len), &[0; 16]);
                on_bytes(length, move |bytes| library.apply(bytes))
            });
        }
    }

    /// Adds an operation of the library `L`, for lengths that are multiples of `length_step`.
    pub(super) fn in_c<L: CipherInC>(
        &mut self,
        algorithm: &'static str,
        operation: &'static str,
        length_step: usize,
        job: impl Fn(usize) -> Job + 'static,
    ) {
        self.0.push(Subject {
            algorithm,
            implementation: Implementation::Peer(L::LIBRARY),
            operation,
            key_struct_bytes: size_of::<L>(),
            length_step: Some(length_step),
            job: Box::new(job),
        });
    }
}

pub(super) fn key_bytes(len: usize) -> Vec<u8> {
    (0..len as u8).collect()
}

pub(super) fn on_bytes(length: usize, mut call: impl FnMut(&mut [u8]) + 'static) -> Job {
    let mut bytes = filler(length);
    Job::repeating(move || call(black_box(&mut bytes)))
}

fn chaining(mut mode: impl BlockModeEncrypt + 'static, length: usize) -> Job {
    on_bytes(length, move |bytes| {
        mode.encrypt_blocks(bitlane::cipher::Array::slice_as_chunks_mut(bytes).0);
    })
}

fn unchaining(mut mode: impl BlockModeDecrypt + 'static, length: usize) -> Job {
    on_bytes(length, move |bytes| {
        mode.decrypt_blocks(bitlane::cipher::Array::slice_as_chunks_mut(bytes).0);
    })
}

fn streaming(mut mode: impl StreamCipher + 'static, length: usize) -> Job {
    on_bytes(length, move |bytes| mode.apply_keystream(bytes))
}
