//! Block ciphers inside modes of operation: RustCrypto's crates, and our own counter mode.

use super::{Entry, filler, key, opening, sealing};
use crate::Job;
use bitlane::BackendInit;
use bitlane::cipher::{
    AlgorithmName, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt,
    InnerIvInit, Iv, KeyInit, StreamCipher, StreamCipherCoreWrapper, common::InnerInit,
    consts::U16,
};
use bitlane::digest::block_api::{FixedOutputCore, UpdateCore};
use std::hint::black_box;

pub(super) const IV: [u8; 16] = [7; 16];
const SECTOR_BYTES: usize = 512;

impl<C: KeyInit + 'static> Entry<'_, C> {
    /// `cbc`, `cfb`, `cmac`, `xts` and `ctr-crate`, each encrypting through RustCrypto's crate.
    pub fn modes(self) -> Self
    where
        C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + AlgorithmName + Clone,
    {
        self.operation("cbc", 16, |cipher, length| {
            chaining(cbc::Encryptor::inner_iv_init(cipher, &IV.into()), length)
        })
        .operation("cfb", 16, |cipher, length| {
            chaining(
                cfb_mode::Encryptor::inner_iv_init(cipher, &IV.into()),
                length,
            )
        })
        .operation("cmac", 16, |cipher, length| {
            let message = filler(length);
            Job::with_state(
                cmac::block_api::CmacCore::inner_init(cipher),
                move |mac| {
                    let message = black_box(&message[..]);
                    mac.update_blocks(bitlane::cipher::Array::slice_as_chunks(message).0);
                    black_box(mac);
                },
                |mac| {
                    let mut tag = Default::default();
                    mac.clone()
                        .finalize_fixed_core(&mut Default::default(), &mut tag);
                    Some(tag.to_vec())
                },
            )
        })
        .operation("xts", SECTOR_BYTES, |cipher, length| {
            let xts = xts_mode::Xts128::new(cipher.clone(), cipher);
            on_bytes(length, move |bytes| {
                xts.encrypt_area(bytes, SECTOR_BYTES, 0, xts_mode::get_tweak_default);
            })
        })
        .operation("ctr-crate", 1, |cipher, length| {
            let core = ctr::CtrCore::<_, ctr::flavors::Ctr128BE>::inner_iv_init(cipher, &IV.into());
            streaming(StreamCipherCoreWrapper::from_core(core), length)
        })
    }

    /// `cbc-decrypt`, `cfb-decrypt`, `xts-decrypt`, `ocb3-seal` and `ocb3-open`, likewise.
    pub fn more_modes(self) -> Self
    where
        C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + Clone,
    {
        self.operation("cbc-decrypt", 16, |cipher, length| {
            unchaining(cbc::Decryptor::inner_iv_init(cipher, &IV.into()), length)
        })
        .operation("cfb-decrypt", 16, |cipher, length| {
            unchaining(
                cfb_mode::Decryptor::inner_iv_init(cipher, &IV.into()),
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

pub(super) fn on_bytes(length: usize, mut call: impl FnMut(&mut [u8]) + 'static) -> Job {
    Job::in_place(filler(length), move |bytes| call(black_box(bytes)))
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
