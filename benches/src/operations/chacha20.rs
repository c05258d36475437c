//! The bare stream cipher, on the backends of its AEAD.

use super::modes::on_bytes;
use super::{Entry, key, sealed};
use crate::Job;
use bitlane::BackendInit;
use bitlane::aead::AeadInOut;
use bitlane::chacha20poly1305::{ChaCha20, ChaCha20Poly1305, Nonce};
use bitlane::cipher::{StreamCipher, StreamCipherSeek};
use std::hint::black_box;

impl Entry<'_, ChaCha20Poly1305> {
    /// `stream`: a seek and `ChaCha20` alone. `block-and-seal`: one block of that, and then `seal`
    /// under a nonce from the block. So the seal waits for the block, as XChaCha20-Poly1305's does.
    pub fn chacha20(self) -> Self {
        self.operation("stream", 1, |cipher, length| {
            let mut stream = stream(&cipher);
            on_bytes(length, move |bytes| {
                stream.seek(0);
                stream.apply_keystream(bytes);
            })
        })
        .operation("block-and-seal", 1, |cipher, length| {
            let (mut stream, mut block) = (stream(&cipher), [0; 64]);
            let mut buffer = sealed(&cipher, length); // for its capacity
            Job::repeating(move || {
                stream.seek(0);
                stream.apply_keystream(&mut block);
                let nonce = block[..12].try_into().expect("a nonce has 12 bytes");
                buffer.truncate(length);
                black_box(&cipher)
                    .encrypt_in_place(nonce, black_box(&[]), black_box(&mut buffer))
                    .expect("sealing failed");
            })
        })
    }
}

fn stream(cipher: &ChaCha20Poly1305) -> ChaCha20 {
    let (key, nonce) = (key::<ChaCha20Poly1305>(), Nonce::default());
    ChaCha20::with_backend(&key, &nonce, cipher.backend()).expect("the two share their backends")
}
