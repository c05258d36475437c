//! Block ciphers inside modes of operation: RustCrypto's crates, our own counter mode, and the
//! modes of C libraries.

use super::{Entry, Table, filler, key};
use crate::peers::{CamelliaInC, Mode};
use crate::{Implementation, Job, Subject};
use bitlane::cipher::{
    AlgorithmName, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeEncrypt, InnerIvInit, Iv,
    KeyInit, StreamCipher, StreamCipherCoreWrapper, common::InnerInit, consts::U16,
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

    /// `ctr`: the counter mode `S` that belongs to this cipher.
    pub fn counter_mode<S: InnerIvInit<Inner = C> + StreamCipher + 'static>(self) -> Self {
        self.operation("ctr", 1, |cipher, length| {
            streaming(S::inner_iv_init(cipher, &Iv::<S>::default()), length)
        })
    }
}

impl Table {
    /// A C library's `encrypt`, `decrypt`, `cbc` and `ctr`, under keys as long as those of `C`.
    #[allow(dead_code, reason = "each such library is behind a feature")]
    pub fn camellia_in_c<L: CamelliaInC, C: KeyInit>(&mut self, algorithm: &'static str) {
        for (operation, mode, decrypt, length_step) in [
            ("encrypt", Mode::Ecb, false, 16),
            ("decrypt", Mode::Ecb, true, 16),
            ("cbc", Mode::Cbc, false, 16),
            ("ctr", Mode::Ctr, false, 1),
        ] {
            let key = key::<C>().to_vec();
            self.0.push(Subject {
                algorithm,
                implementation: Implementation::Peer(L::LIBRARY),
                operation,
                key_struct_bytes: size_of::<L>(),
                length_step: Some(length_step),
                job: Box::new(move |length| {
                    let mut library = L::start(mode, decrypt, &key, &[0; 16]);
                    on_bytes(length, move |bytes| library.apply(bytes))
                }),
            });
        }
    }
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

fn streaming(mut mode: impl StreamCipher + 'static, length: usize) -> Job {
    on_bytes(length, move |bytes| mode.apply_keystream(bytes))
}
