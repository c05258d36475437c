//! What a user of RustCrypto's crates writes. `cargo xtask outside` builds it with those crates and then
//! with ours under their names, and the two must print the same.

mod sealing {
    use deoxys::{
        DeoxysII256, Nonce,
        aead::{Aead, AeadCore, Generate, Key, KeyInit, Payload},
    };

    pub fn run() -> Result<(), Box<dyn core::error::Error>> {
        let cipher = DeoxysII256::new(&Key::<DeoxysII256>::generate());
        let nonce = Nonce::generate();
        let sealed = cipher.encrypt(&nonce, b"a letter".as_ref())?;
        println!("{:?}", cipher.decrypt(&nonce, sealed.as_ref())?);

        let cipher = DeoxysII256::new_from_slice(&[1; 32])?;
        let nonce: Nonce<<DeoxysII256 as AeadCore>::NonceSize> = [2; 15].into();
        let (msg, aad) = (b"a letter".as_ref(), b"its address".as_ref());
        println!("{:?}", cipher.encrypt(&nonce, Payload { msg, aad })?);
        Ok(())
    }
}

mod in_place {
    use deoxys::aead::arrayvec::ArrayVec;
    use deoxys::consts::U8;
    use deoxys::{AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Tag};
    use deoxys::{DeoxysI128, DeoxysI256, DeoxysII128};

    pub fn run() -> Result<(), Error> {
        let mut buffer: ArrayVec<u8, 64> = (0..20).collect();
        let cipher = DeoxysII128::new(&Key::<DeoxysII128>::from([3; 16]));
        cipher.encrypt_in_place(&Nonce::default(), b"", &mut buffer)?;
        println!("{buffer:?}");
        cipher.decrypt_in_place(&Nonce::default(), b"", &mut buffer)?;

        let (cipher, nonce) = (DeoxysI256::new(&[4; 32].into()), Nonce::<U8>::from([5; 8]));
        let tag: Tag = cipher.encrypt_inout_detached(&nonce, b"", buffer.as_mut_slice().into())?;
        println!("{buffer:?} {tag:?} {}", DeoxysI128::key_size());
        Ok(())
    }
}

mod blocks {
    use camellia::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
    use camellia::{Camellia128, Camellia192, Camellia256};

    pub fn run() {
        let mut blocks = [Array::from([6_u8; 16]); 3];
        Camellia128::new(&Array::from([7_u8; 16])).encrypt_block(&mut blocks[0]);
        Camellia192::new(&[8; 24].into())
            .clone()
            .decrypt_block(&mut blocks[1]);
        Camellia256::new_from_slice(&[9; 32])
            .unwrap()
            .encrypt_blocks(&mut blocks);
        println!("{blocks:?}");
    }
}

mod aes_blocks {
    use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
    use aes::{Aes128, Aes128Dec, Aes128Enc, Aes192, Aes192Dec, Aes192Enc, Block};
    use aes::{Aes256, Aes256Dec, Aes256Enc};

    /// The three types of one key size, made from a key and from each other.
    fn family<Enc, Dec, Both>()
    where
        Enc: BlockCipherEncrypt<BlockSize = aes::cipher::consts::U16> + KeyInit + Clone,
        Dec: BlockCipherDecrypt<BlockSize = Enc::BlockSize> + KeyInit + Clone,
        Dec: From<Enc> + for<'a> From<&'a Enc>,
        Both: BlockCipherEncrypt<BlockSize = Enc::BlockSize> + BlockCipherDecrypt,
        Both: From<Enc> + for<'a> From<&'a Enc>,
    {
        let key: Vec<u8> = (0..).take(Enc::key_size()).collect();
        let enc = Enc::new_from_slice(&key).unwrap();
        let mut blocks = [Block::from([1; 16]); 6];
        enc.encrypt_block_b2b(&Block::default(), &mut blocks[0]);
        Dec::new_from_slice(&key)
            .unwrap()
            .decrypt_block(&mut blocks[1]);
        Dec::from(&enc).decrypt_blocks(&mut blocks[2..]);
        Dec::from(enc.clone()).decrypt_block(&mut blocks[3]);
        Both::from(&enc).decrypt_blocks(&mut blocks[4..]);
        Both::from(enc).encrypt_block(&mut blocks[0]);
        println!("{blocks:?}");
    }

    pub fn run() {
        family::<Aes128Enc, Aes128Dec, Aes128>();
        family::<Aes192Enc, Aes192Dec, Aes192>();
        family::<Aes256Enc, Aes256Dec, Aes256>();
        println!("{}", aes::hardware_accelerated());
    }
}

/// Prints a sealed message, what it opens to, and what a forgery opens to.
fn round_trip(cipher: impl aes_gcm::aead::Aead) -> Result<(), aes_gcm::Error> {
    use aes_gcm::aead::{Payload, array::Array};

    let (nonce, aad) = (Array::from_fn(|i| i as u8), b"its address".as_ref());
    let payload = |msg| Payload { msg, aad };
    let sealed = cipher.encrypt(&nonce, payload(&[7; 70]))?;
    println!("{sealed:?} {:?}", cipher.decrypt(&nonce, payload(&sealed)));
    println!("{:?}", cipher.decrypt(&nonce, payload(&sealed[1..])));
    Ok(())
}

mod gcm {
    use super::round_trip;
    use aes_gcm::aead::Generate;
    use aes_gcm::aead::consts::{U12, U13, U16};
    use aes_gcm::aes::{Aes128, Aes192, Aes256Enc};
    use aes_gcm::{A_MAX, Aes128Gcm, Aes256Gcm, AesGcm, P_MAX};
    use aes_gcm::{AeadInOut, Error, Key, KeyInit, Nonce, Tag};

    pub fn run() -> Result<(), Error> {
        round_trip(Aes256Gcm::new(&[1; 32].into()))?;
        round_trip(Aes128Gcm::from(Aes128::new(&[2; 16].into())))?;
        round_trip(AesGcm::<Aes192, U16, U13>::new(&[3; 24].into()))?;
        round_trip(AesGcm::<_, U12>::from(Aes256Enc::new(&[4; 32].into())))?;
        // The two crates must agree on their AES.
        round_trip(Aes256Gcm::from(aes::Aes256::new(&[5; 32].into())))?;

        let cipher = Aes256Gcm::new(&Key::<Aes256Gcm>::generate());
        let (nonce, mut text) = (Nonce::generate(), *b"a letter");
        let tag: Tag = cipher.encrypt_inout_detached(&nonce, b"", text.as_mut_slice().into())?;
        cipher.decrypt_inout_detached(&nonce, b"", text.as_mut_slice().into(), &tag)?;
        println!("{text:?} {A_MAX} {P_MAX}");
        Ok(())
    }
}

mod gcm_siv {
    use super::round_trip;
    use aes_gcm_siv::aead::Generate;
    use aes_gcm_siv::aes::{Aes128, Aes256Enc};
    use aes_gcm_siv::{A_MAX, Aes128GcmSiv, Aes256GcmSiv, AesGcmSiv, C_MAX, P_MAX};
    use aes_gcm_siv::{AeadInOut, Error, Key, KeyInit, Nonce, Tag};

    pub fn run() -> Result<(), Error> {
        round_trip(Aes256GcmSiv::new(&[1; 32].into()))?;
        round_trip(Aes128GcmSiv::from(Aes128::new(&[2; 16].into())))?;
        round_trip(AesGcmSiv::<Aes256Enc>::new(&[3; 32].into()))?;

        let cipher = Aes128GcmSiv::new(&Key::<Aes128GcmSiv>::generate());
        let (nonce, mut text) = (Nonce::generate(), *b"a letter");
        let tag: Tag = cipher.encrypt_inout_detached(&nonce, b"", text.as_mut_slice().into())?;
        cipher.decrypt_inout_detached(&nonce, b"", text.as_mut_slice().into(), &tag)?;
        println!("{text:?} {A_MAX} {P_MAX} {C_MAX}");
        Ok(())
    }
}

mod chacha {
    use super::round_trip;
    use chacha20poly1305::aead::Generate;
    use chacha20poly1305::{AeadInOut, Error, Key, KeyInit, Nonce, Tag, XNonce};
    use chacha20poly1305::{ChaCha20Poly1305, XChaCha20Poly1305};

    pub fn run() -> Result<(), Error> {
        round_trip(ChaCha20Poly1305::new(&Key::from([1; 32])))?;
        round_trip(XChaCha20Poly1305::new(&Key::from([2; 32])))?;

        let cipher = XChaCha20Poly1305::new(&Key::generate());
        let (nonce, mut text) = (XNonce::generate(), b"a letter".to_vec());
        cipher.encrypt_in_place(&nonce, b"", &mut text)?;
        cipher.decrypt_in_place(&nonce, b"", &mut text)?;

        let (cipher, nonce) = (ChaCha20Poly1305::new(&[3; 32].into()), Nonce::default());
        let tag: Tag = cipher.encrypt_inout_detached(&nonce, b"", text.as_mut_slice().into())?;
        println!("{text:?} {tag:?}");
        Ok(())
    }
}

fn main() -> Result<(), Box<dyn core::error::Error>> {
    sealing::run()?;
    in_place::run()?;
    blocks::run();
    aes_blocks::run();
    gcm::run()?;
    gcm_siv::run()?;
    chacha::run()?;
    Ok(())
}
