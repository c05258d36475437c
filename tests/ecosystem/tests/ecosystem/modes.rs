//! Each block cipher inside each of RustCrypto's modes that takes its size of block, on each backend.
//! The same mode over the naive reference gives the bytes to expect.

use bitlane::aead::{Aead, Payload};
use bitlane::cipher::common::InnerInit;
use bitlane::cipher::consts::{U8, U12, U16};
use bitlane::cipher::{
    Array, BlockCipherDecrypt, BlockCipherEncrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit,
    KeyInit, StreamCipher, StreamCipherCoreWrapper,
};
use bitlane::digest::{Mac, block_buffer::BlockSizes};
use bitlane::{BackendInit, aes};
use bitlane_tests::assertions::{about, assert_bytes};
use ctr::flavors::{Ctr32BE, Ctr128BE, CtrFlavor};

use crate::every_type::{each, key, message, on_each_backend};
use crate::naive::{Naive, naive};

/// One of the widest batches, a tail, and part of a block.
pub const LEN: usize = 16 * (64 + 11) + 5;
/// The same in whole blocks.
pub const WHOLE: usize = LEN - 5;

/// `ours` gives `expected` on each backend.
pub fn assert_each<C: BackendInit>(mode: &str, expected: &[u8], ours: impl Fn(C) -> Vec<u8>) {
    for cipher in on_each_backend::<C>() {
        about(format_args!("{mode} on {}", cipher.backend()), || {
            assert_bytes(&ours(cipher), expected)
        });
    }
}

pub fn ctr<C: BlockCipherEncrypt<BlockSize: BlockSizes>, F: CtrFlavor<C::BlockSize>>(
    cipher: C,
) -> Vec<u8> {
    let core = ctr::CtrCore::<C, F>::inner_iv_init(cipher, &Array::from_fn(|_| 0xff));
    let mut bytes = message(LEN);
    StreamCipherCoreWrapper::from_core(core).apply_keystream(&mut bytes);
    bytes
}

pub fn cbc<C: BlockCipherEncrypt>(cipher: C) -> Vec<u8> {
    let mut bytes = message(WHOLE);
    let mut mode = cbc::Encryptor::inner_iv_init(cipher, &Array::from_fn(|_| 0xff));
    mode.encrypt_blocks(Array::slice_as_chunks_mut(&mut bytes).0);
    bytes
}

pub fn cfb<C: BlockCipherEncrypt>(cipher: C) -> Vec<u8> {
    let mut bytes = message(LEN);
    cfb_mode::Encryptor::inner_iv_init(cipher, &Array::from_fn(|_| 0xff)).encrypt(&mut bytes);
    bytes
}

fn cmac<C: cmac::block_api::CmacCipher>(cipher: C) -> Vec<u8> {
    let mac = cmac::Cmac::inner_init(cipher).chain_update(message(LEN));
    mac.finalize().into_bytes().to_vec()
}

/// The modes that take any size of block, and never decrypt one.
fn any_block<C, F>()
where
    C: BlockCipherEncrypt<BlockSize: BlockSizes> + BackendInit,
    F: CtrFlavor<C::BlockSize>,
{
    assert_each("ctr", &ctr::<_, F>(naive::<C>()), ctr::<C, F>);
    assert_each("cbc", &cbc(naive::<C>()), cbc::<C>);
    let sealed = cfb(naive::<C>());
    assert_each("cfb", &sealed, cfb::<C>);
    assert_each("cfb, decrypting", &message(LEN), |cipher: C| {
        let mut bytes = sealed.clone();
        cfb_mode::Decryptor::inner_iv_init(cipher, &Array::from_fn(|_| 0xff)).decrypt(&mut bytes);
        bytes
    });
}

fn cbc_decrypting<C: BlockCipherEncrypt + BackendInit, D: BlockCipherDecrypt + From<C>>() {
    let sealed = cbc(naive::<C>());
    assert_each("cbc, decrypting", &message(WHOLE), |cipher: C| {
        let mut bytes = sealed.clone();
        let mut mode = cbc::Decryptor::inner_iv_init(D::from(cipher), &Array::from_fn(|_| 0xff));
        mode.decrypt_blocks(Array::slice_as_chunks_mut(&mut bytes).0);
        bytes
    });
}

fn seal(aead: &impl Aead) -> Vec<u8> {
    let (msg, aad) = (&message(LEN)[..], &message(150)[..]);
    aead.encrypt(&Array::from_fn(|i| i as u8), Payload { msg, aad })
        .unwrap()
}

/// Seals, and checks that the result opens.
fn round_trip(aead: impl Aead) -> Vec<u8> {
    let wire = seal(&aead);
    let (msg, aad) = (&wire[..], &message(150)[..]);
    let opened = aead.decrypt(&Array::from_fn(|i| i as u8), Payload { msg, aad });
    assert_bytes(&opened.unwrap(), &message(LEN));
    wire
}

/// The modes for blocks of 16 bytes that never decrypt one.
fn wide_block<C: BlockCipherEncrypt<BlockSize = U16> + BackendInit + Clone>() {
    type Ccm<C> = ccm::Ccm<C, U16, U12>;
    type Gcm<C> = aes_gcm::AesGcm<C, U12>;
    any_block::<C, Ctr128BE>();
    assert_each("cmac", &cmac(naive::<C>()), cmac::<C>);
    assert_each("ccm", &seal(&Ccm::from(naive::<C>())), |cipher: C| {
        round_trip(Ccm::from(cipher))
    });
    assert_each("aes-gcm", &seal(&Gcm::from(naive::<C>())), |cipher: C| {
        round_trip(Gcm::from(cipher))
    });
    // It makes its own cipher from the key, and so gets the default backend.
    let expected = seal(&eax::Eax::<Naive<C>>::new_from_slice(&key::<C>()).unwrap());
    assert_bytes(
        &round_trip(eax::Eax::<C>::new_from_slice(&key::<C>()).unwrap()),
        &expected,
    );
}

#[test]
fn ciphers_of_16_byte_blocks() {
    fn check<C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + BackendInit + Clone>() {
        wide_block::<C>();
        cbc_decrypting::<C, C>();
        type Ocb<C> = ocb3::Ocb3<C>;
        assert_each("ocb3", &seal(&Ocb::from(naive::<C>())), |cipher: C| {
            round_trip(Ocb::from(cipher))
        });

        let (mut expected, tweak) = (message(LEN), [7; 16].into());
        xts_mode::Xts128::new(naive::<C>(), naive::<C>()).encrypt_sector(&mut expected, tweak);
        assert_each("xts", &expected, |cipher: C| {
            let (xts, mut bytes) = (
                xts_mode::Xts128::new(cipher.clone(), cipher),
                expected.clone(),
            );
            xts.decrypt_sector(&mut bytes, tweak);
            assert_bytes(&bytes, &message(LEN));
            xts.encrypt_sector(&mut bytes, tweak);
            bytes
        });
    }
    each!(wide ciphers, check);
}

#[test]
fn ciphers_that_only_encrypt() {
    each!(encrypting ciphers, wide_block);
}

#[test]
fn ciphers_that_only_decrypt() {
    cbc_decrypting::<aes::Aes128Enc, aes::Aes128Dec>();
    cbc_decrypting::<aes::Aes192Enc, aes::Aes192Dec>();
    cbc_decrypting::<aes::Aes256Enc, aes::Aes256Dec>();
}

#[test]
fn ciphers_of_8_byte_blocks() {
    fn check<C: BlockCipherEncrypt<BlockSize = U8> + BlockCipherDecrypt + BackendInit + Clone>() {
        any_block::<C, Ctr32BE>();
        assert_each("cmac", &cmac(naive::<C>()), cmac::<C>);
        cbc_decrypting::<C, C>();
    }
    each!(narrow ciphers, check);
}
