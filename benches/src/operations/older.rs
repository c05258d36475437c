//! The same operations through the traits of `aead` 0.5 and `cipher` 0.4.

use super::modes::on_bytes;
use super::{Entry, filler};
use crate::Job;
use bitlane::aead_05::{AeadInPlace, Nonce};
use bitlane::cipher_04::{
    Block, BlockCipher, BlockEncrypt, BlockEncryptMut, InnerIvInit, StreamCipher,
    StreamCipherCoreWrapper, consts::U16,
};
use std::hint::black_box;

impl<C: bitlane::cipher::KeyInit + 'static> Entry<'_, C> {
    /// `seal-05` and `open-05`.
    pub fn older_aead(self) -> Self
    where
        C: AeadInPlace,
    {
        fn seal<C: AeadInPlace>(cipher: &C, nonce: &Nonce<C>, buffer: &mut Vec<u8>) {
            let sealed = cipher.encrypt_in_place(black_box(nonce), black_box(&[]), buffer);
            sealed.expect("sealing failed");
        }
        self.operation("seal-05", 1, |cipher, length| {
            let (mut buffer, nonce) = (filler(length), Nonce::<C>::default());
            seal(&cipher, &nonce, &mut buffer); // for its capacity
            Job::repeating(move || {
                buffer.truncate(length);
                seal(black_box(&cipher), &nonce, black_box(&mut buffer));
            })
        })
        .operation("open-05", 1, |cipher, length| {
            let (mut wire, nonce) = (filler(length), Nonce::<C>::default());
            seal(&cipher, &nonce, &mut wire);
            Job::consuming(wire, move |wire| {
                let opened =
                    black_box(&cipher).decrypt_in_place(black_box(&nonce), black_box(&[]), wire);
                opened.expect("a genuine message was refused");
            })
        })
    }

    /// `encrypt-04`, `cbc-04` and `ctr-crate-04`.
    pub fn older_cipher(self) -> Self
    where
        C: BlockCipher<BlockSize = U16> + BlockEncrypt,
    {
        fn on_blocks<C: BlockCipher + 'static>(
            length: usize,
            mut call: impl FnMut(&mut [Block<C>]) + 'static,
        ) -> Job {
            let mut blocks = vec![Block::<C>::clone_from_slice(&filler(16)); length / 16];
            Job::repeating(move || call(black_box(&mut blocks)))
        }
        self.operation("encrypt-04", 16, |cipher, length| {
            on_blocks::<C>(length, move |blocks| {
                black_box(&cipher).encrypt_blocks(blocks)
            })
        })
        .operation("cbc-04", 16, |cipher, length| {
            let mut mode = cbc_01::Encryptor::inner_iv_init(cipher, &[7; 16].into());
            on_blocks::<C>(length, move |blocks| mode.encrypt_blocks_mut(blocks))
        })
        .operation("ctr-crate-04", 1, |cipher, length| {
            type Ctr<C> = ctr_09::CtrCore<C, ctr_09::flavors::Ctr128BE>;
            let mut mode =
                StreamCipherCoreWrapper::from_core(Ctr::inner_iv_init(cipher, &[7; 16].into()));
            on_bytes(length, move |bytes| mode.apply_keystream(bytes))
        })
    }
}
