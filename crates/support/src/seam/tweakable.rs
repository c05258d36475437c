//! The seam for tweakable ciphers, whose methods are the passes that Deoxys makes over a string.
//!
//! In a pass, block `i` is under `tweak ^ i`, where `i` is a big-endian integer. A string that ends
//! in a partial block needs one more encryption, under a tweak of its own. That `extra` block comes
//! with the pass, since a cipher's last batch usually has room for it. It is encrypted in place.

use bitlane_simd::{Block, Block128};
use cipher::InOutBuf;

/// A block and its tweak.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Tweaked {
    pub tweak: Block128,
    pub block: Block128,
}

/// A keyed cipher with blocks and tweaks of 128 bits.
pub trait TweakEncrypt128 {
    /// Encrypts one block, with the least latency.
    fn encrypt_one(&self, tweak: Block128, block: Block128) -> Block128;

    /// The XOR of the encryptions of `blocks`.
    fn sum(&self, tweak: Block128, blocks: &[Block], extra: Option<&mut Tweaked>) -> Block128;

    /// XORs an encryption of `input` into each block of `data`.
    fn keystream(
        &self,
        tweak: Block128,
        input: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    );
}

/// A [`TweakEncrypt128`] that can decrypt too, with the passes of Deoxys-I.
pub trait TweakDecrypt128: TweakEncrypt128 {
    /// Encrypts each block, and returns the XOR of the plaintext blocks.
    fn encrypt(
        &self,
        tweak: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) -> Block128;

    /// Decrypts each block, and returns the XOR of the plaintext blocks. It encrypts `extra`.
    fn decrypt(
        &self,
        tweak: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) -> Block128;
}
