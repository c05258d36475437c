//! ring's AES-GCM behind the `aead` traits, so that it is timed by the same code as the rest.

use bitlane::aead::{
    AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Result, Tag, TagPosition,
    array::ArraySize,
    consts::{U12, U16, U32},
    inout::InOutBuf,
};
use ring::aead::{self as peer, AES_128_GCM, AES_256_GCM, Aad, LessSafeKey, UnboundKey};
use std::marker::PhantomData;

pub type Aes128Gcm = Gcm<U16>;
pub type Aes256Gcm = Gcm<U32>;

pub struct Gcm<KeySize>(LessSafeKey, PhantomData<KeySize>);

impl<KeySize: ArraySize> KeySizeUser for Gcm<KeySize> {
    type KeySize = KeySize;
}

impl<KeySize: ArraySize> KeyInit for Gcm<KeySize> {
    fn new(key: &Key<Self>) -> Self {
        let algorithm = match key.len() {
            16 => &AES_128_GCM,
            _ => &AES_256_GCM,
        };
        let key = UnboundKey::new(algorithm, key).expect("the key has 16 or 32 bytes");
        Self(LessSafeKey::new(key), PhantomData)
    }
}

impl<KeySize> AeadCore for Gcm<KeySize> {
    type NonceSize = U12;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

// ring works only in place. `into_out_with_copied_in` copies nothing when the call is in place too.
impl<KeySize> AeadInOut for Gcm<KeySize> {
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
