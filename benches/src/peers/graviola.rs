//! graviola's AES-GCM, ChaCha20-Poly1305 and XChaCha20-Poly1305. It panics on an x86_64 without AVX2.

use super::{Peer, RawAead, exactly};
use graviola::aead::{AesGcm, ChaCha20Poly1305, XChaCha20Poly1305};

/// graviola.
pub const PEER: Peer = Peer::package("graviola", "graviola");

/// The three types have the same methods, but share no trait.
macro_rules! raw_aead {
    ($($aead:ty),+) => {$(
        impl RawAead for $aead {
            #[inline]
            fn seal(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8]) -> [u8; 16] {
                let mut tag = [0; 16];
                self.encrypt(exactly(nonce), ad, bytes, &mut tag);
                tag
            }

            #[inline]
            fn open(&self, nonce: &[u8], ad: &[u8], bytes: &mut [u8], tag: &[u8; 16]) -> bool {
                self.decrypt(exactly(nonce), ad, bytes, tag).is_ok()
            }
        }
    )+};
}

raw_aead!(AesGcm, ChaCha20Poly1305, XChaCha20Poly1305);
