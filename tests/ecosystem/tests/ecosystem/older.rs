//! The features `cipher-04` and `aead-05`. The suite has the rest of the latter, as more routes.

use bitlane::aead_05::{Aead, Payload};
use bitlane::cipher_04::consts::{U8, U16};
use bitlane::cipher_04::generic_array::GenericArray;
use bitlane::cipher_04::{
    AsyncStreamCipher, Block, BlockCipher, BlockDecrypt, BlockDecryptMut, BlockEncrypt,
    BlockEncryptMut, InnerIvInit, KeyInit, StreamCipherCore,
};
use bitlane::digest::block_buffer::BlockSizes;
use bitlane::{BackendInit, cipher as newer};
use bitlane_tests::Algorithm;
use bitlane_tests::assertions::assert_bytes;

use crate::every_type::{each, key, message};
use crate::modes::{self, LEN, WHOLE, assert_each};
use crate::naive::naive;

fn blocks<C: BlockCipher>(bytes: &[u8]) -> Vec<Block<C>> {
    bytes
        .chunks(C::block_size())
        .map(GenericArray::clone_from_slice)
        .collect()
}

fn iv<C: BlockCipher>() -> Block<C> {
    GenericArray::clone_from_slice(&vec![0xff; C::block_size()])
}

/// The same with `encrypt` and with `decrypt`: each method, on some of the blocks.
macro_rules! by_every_method {
    ($cipher:ident, $input:expr, $one:ident $one_b2b:ident $many:ident $many_b2b:ident) => {{
        let input = blocks::<C>($input);
        let mut output = input.clone();
        $cipher.$one(&mut output[0]);
        $cipher.$one_b2b(&input[1], &mut output[1]);
        $cipher.$many(&mut output[2..9]);
        assert!($cipher.$many_b2b(&input[8..], &mut output[9..]).is_err());
        output[9..].fill(iv::<C>());
        $cipher.$many_b2b(&input[9..], &mut output[9..]).unwrap();
        output.concat()
    }};
}

fn encrypting<C, F, Newer>()
where
    C: BlockCipher
        + BlockEncrypt
        + KeyInit
        + BackendInit
        + newer::BlockCipherEncrypt<BlockSize: BlockSizes>,
    F: ctr_09::CtrFlavor<<C as bitlane::cipher_04::BlockSizeUser>::BlockSize>,
    Newer: ctr::CtrFlavor<<C as newer::BlockSizeUser>::BlockSize>,
{
    let input = Algorithm::find::<C>().input(0, 80);
    let expected = (Algorithm::find::<C>().reference)(&input);
    let cipher = <C as KeyInit>::new_from_slice(&input.key).unwrap();
    assert_bytes(&directly(&cipher, &input.message), &expected);
    assert!(<C as KeyInit>::new_from_slice(&input.key[1..]).is_err());

    assert_each(
        "ctr",
        &modes::ctr::<_, Newer>(naive::<C>())[..WHOLE],
        |cipher: C| {
            let mut blocks = blocks::<C>(&message(LEN)[..WHOLE]);
            ctr_09::CtrCore::<C, F>::inner_iv_init(cipher, &iv::<C>())
                .apply_keystream_blocks(&mut blocks);
            blocks.concat()
        },
    );
    assert_each("cbc", &modes::cbc(naive::<C>()), |cipher: C| {
        let mut blocks = blocks::<C>(&message(WHOLE));
        cbc_01::Encryptor::inner_iv_init(cipher, &iv::<C>()).encrypt_blocks_mut(&mut blocks);
        blocks.concat()
    });
    let sealed = modes::cfb(naive::<C>());
    assert_each("cfb, decrypting", &message(LEN), |cipher: C| {
        let mut bytes = vec![0; LEN];
        let mode = cfb_mode_08::Decryptor::inner_iv_init(cipher, &iv::<C>());
        mode.decrypt_b2b(&sealed, &mut bytes).unwrap();
        bytes
    });
}

fn directly<C: BlockCipher + BlockEncrypt>(cipher: &C, input: &[u8]) -> Vec<u8> {
    by_every_method!(cipher, input, encrypt_block encrypt_block_b2b encrypt_blocks encrypt_blocks_b2b)
}

fn decrypting<C: BlockCipher + BlockDecrypt + BackendInit>(cbc: &[u8]) {
    let mut input = Algorithm::find::<C>().input(0, 80);
    input.key = key::<C>();
    let sealed = (Algorithm::find::<C>().reference)(&input);
    assert_each(
        "decrypting",
        &input.message,
        |cipher: C| by_every_method!(cipher, &sealed, decrypt_block decrypt_block_b2b decrypt_blocks decrypt_blocks_b2b),
    );
    assert_each("cbc, decrypting", &message(WHOLE), |cipher: C| {
        let mut blocks = blocks::<C>(cbc);
        cbc_01::Decryptor::inner_iv_init(cipher, &iv::<C>()).decrypt_blocks_mut(&mut blocks);
        blocks.concat()
    });
}

/// The traits of both generations that encrypt blocks of `N` bytes.
trait Both<N>:
    BlockCipher<BlockSize = N>
    + BlockEncrypt
    + KeyInit
    + BackendInit
    + newer::BlockCipherEncrypt<BlockSize = N>
{
}

impl<N, C> Both<N> for C where
    C: BlockCipher<BlockSize = N>
        + BlockEncrypt
        + KeyInit
        + BackendInit
        + newer::BlockCipherEncrypt<BlockSize = N>
{
}

#[test]
fn block_ciphers() {
    fn only_encrypting<C: Both<U16>>() {
        encrypting::<C, ctr_09::flavors::Ctr128BE, ctr::flavors::Ctr128BE>();
    }
    fn wide<C: Both<U16> + BlockDecrypt>() {
        only_encrypting::<C>();
        decrypting::<C>(&modes::cbc(naive::<C>()));
    }
    fn narrow<C: Both<U8> + BlockDecrypt>() {
        encrypting::<C, ctr_09::flavors::Ctr32BE, ctr::flavors::Ctr32BE>();
        decrypting::<C>(&modes::cbc(naive::<C>()));
    }
    each!(encrypting ciphers, only_encrypting);
    each!(wide ciphers, wide);
    each!(narrow ciphers, narrow);
}

/// Long enough for COLM's intermediate tags.
#[test]
fn aeads_through_key_init_and_aead() {
    fn check<A: Aead + KeyInit>() {
        let algorithm = Algorithm::find::<A>();
        let input = algorithm.input(21, 4100);
        let (cipher, nonce) = (
            A::new_from_slice(&input.key).unwrap(),
            input.nonce[..].into(),
        );
        let payload = |msg| Payload {
            msg,
            aad: &input.ad,
        };
        let wire = (algorithm.reference)(&input);
        assert_bytes(
            &cipher.encrypt(nonce, payload(&input.message)).unwrap(),
            &wire,
        );
        assert_bytes(
            &cipher.decrypt(nonce, payload(&wire)).unwrap(),
            &input.message,
        );
    }
    each!(aeads with nonces, check);
    check::<bitlane::sundae::SundaeGift0>();
    check::<bitlane::sundae::SundaeAes0>();
}
