//! What a user of the `deoxys` and `camellia` crates writes. `cargo xtask outside` builds it with
//! those crates and then with ours under their names, and the two must print the same.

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

fn main() -> Result<(), Box<dyn core::error::Error>> {
    sealing::run()?;
    in_place::run()?;
    blocks::run();
    Ok(())
}
