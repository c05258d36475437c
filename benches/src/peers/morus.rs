//! The `morus` crate, which has MORUS-1280-128 behind an interface of its own.

use bitlane::aead::{
    AeadCore, AeadInOut, Error, Key, KeyInit, KeySizeUser, Nonce, Result, Tag, TagPosition,
    consts::U16, inout::InOutBuf,
};
use morus::Morus;

/// MORUS-1280-128.
pub struct Morus1280_128(morus::Key);

impl KeySizeUser for Morus1280_128 {
    type KeySize = U16;
}

impl KeyInit for Morus1280_128 {
    fn new(key: &Key<Self>) -> Self {
        Self(key.0)
    }
}

impl AeadCore for Morus1280_128 {
    type NonceSize = U16;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Postfix;
}

impl AeadInOut for Morus1280_128 {
    #[inline]
    fn encrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Result<Tag<Self>> {
        let (state, buffer) = (
            Morus::new(&nonce.0, &self.0),
            buffer.into_out_with_copied_in(),
        );
        Ok(state.encrypt_in_place(buffer, ad).into())
    }

    #[inline]
    fn decrypt_inout_detached(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Tag<Self>,
    ) -> Result<()> {
        let (state, buffer) = (
            Morus::new(&nonce.0, &self.0),
            buffer.into_out_with_copied_in(),
        );
        state
            .decrypt_in_place(buffer, &tag.0, ad)
            .map_err(|_| Error)
    }
}
