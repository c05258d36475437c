//! ring's AES-GCM and ChaCha20-Poly1305.

use bitlane::aead::{
    AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Result, Tag, TagPosition,
    array::ArraySize,
    consts::{U12, U16, U32},
    inout::InOutBuf,
};
use ring::aead::{self as peer, Aad, LessSafeKey, UnboundKey};
use std::marker::PhantomData;

/// AES-128-GCM.
pub type Aes128Gcm = Aead<U16, false>;
/// AES-256-GCM.
pub type Aes256Gcm = Aead<U32, false>;
/// ChaCha20-Poly1305.
pub type ChaCha20Poly1305 = Aead<U32, true>;

/// One of ring's three.
pub struct Aead<KeySize, const CHACHA: bool>(LessSafeKey, PhantomData<KeySize>);

impl<KeySize: ArraySize, const CHACHA: bool> KeySizeUser for Aead<KeySize, CHACHA> {
    type KeySize = KeySize;
}

impl<KeySize: ArraySize, const CHACHA: bool> KeyInit for Aead<KeySize, CHACHA> {
    fn new(key: &Key<Self>) -> Self {
        let algorithm = match key.len() {
            _ if CHACHA => &peer::CHACHA20_POLY1305,
            16 => &peer::AES_128_GCM,
            _ => &peer::AES_256_GCM,
        };
        let key = UnboundKey::new(algorithm, key).expect("the key has 16 or 32 bytes");
        Self(LessSafeKey::new(key), PhantomData)
    }
}

impl<KeySize, const CHACHA: bool> AeadCore for Aead<KeySize, CHACHA> {
    type NonceSize = U12;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

// ring works only in place. `into_out_with_copied_in` copies nothing when the call is in place too.
impl<KeySize, const CHACHA: bool> AeadInOut for Aead<KeySize, CHACHA> {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        let nonce = peer::Nonce::assume_unique_for_key(nonce.0);
        let tag = self
            .0
            .seal_in_place_separate_tag(nonce, Aad::from(ad), buffer.into_out_with_copied_in())
            .map_err(|_| Error)?;
        tag.as_ref().try_into().map_err(|_| Error)
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        let nonce = peer::Nonce::assume_unique_for_key(nonce.0);
        let buffer = buffer.into_out_with_copied_in();
        self.0
            .open_in_place_separate_tag(nonce, Aad::from(ad), tag.0.into(), buffer, 0..)
            .map(drop)
            .map_err(|_| Error)
    }
}
