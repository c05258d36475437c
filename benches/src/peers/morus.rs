//! The `morus` crate, which has MORUS-1280-128.

use super::{RawAead, exactly};
use morus::Morus;

/// Its key.
pub struct Morus1280(morus::Key);

impl Morus1280 {
    /// Takes 16 bytes.
    pub fn new(key: &[u8]) -> Self {
        Self(*exactly(key))
    }
}

impl RawAead for Morus1280 {
    #[inline]
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
        Morus::new(exactly(nonce), &self.0).encrypt_in_place(bytes, ad)
    }

    #[inline]
    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
        let state = Morus::new(exactly(nonce), &self.0);
        state.decrypt_in_place(bytes, tag, ad).is_ok()
    }
}
