//! ring's AES-GCM and ChaCha20-Poly1305.

use super::{Peer, RawAead, exactly};
use ring::aead::{Aad, Algorithm, LessSafeKey, Nonce, UnboundKey};

/// ring.
pub const PEER: Peer = Peer::package("ring", "ring");

/// What expands the keys of `algorithm`.
pub fn keyed(algorithm: &'static Algorithm) -> impl Fn(&[u8]) -> LessSafeKey {
    move |key| LessSafeKey::new(UnboundKey::new(algorithm, key).expect("a bad key"))
}

impl RawAead for LessSafeKey {
    #[inline]
    fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
        let nonce = Nonce::assume_unique_for_key(*exactly(nonce));
        let tag = self.seal_in_place_separate_tag(nonce, Aad::from(ad), bytes);
        *exactly(tag.expect("sealing failed").as_ref())
    }

    #[inline]
    fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
        let nonce = Nonce::assume_unique_for_key(*exactly(nonce));
        self.open_in_place_separate_tag(nonce, Aad::from(ad), (*tag).into(), bytes, 0..)
            .is_ok()
    }
}
