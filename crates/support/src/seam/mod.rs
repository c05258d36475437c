//! The seam between modes and ciphers.
//!
//! A mode is plain code over these traits, and knows nothing of instruction sets. Each method
//! dispatches to the key's backend once, and takes any length at full speed. No public crate
//! re-exports this module, so users cannot reach a key through it.

mod chain;
mod counter;
mod lanes;
mod tweakable;
pub mod xex;

pub use chain::{Chain, Chains, Feedback128, ofb_then_cbc_mac};
pub use counter::{Counter, Width, ctr_through_buffer, xor_keystream};
pub use lanes::{Capacity, InRegisters, LaneBlocks, Lanes, Lockstep128, MAX_LANES};
pub use tweakable::{TweakDecrypt128, TweakEncrypt128, Tweaked};

use crate::init::KeyCore;
use bitlane_simd::{Block, Block128, Portable, SMALL_CORE, outline, target::WORD_BITS};
use cipher::InOutBuf;

/// A public cipher type, whose expanded key a mode can hold inside its own.
pub trait Cipher {
    /// That key, without the [`Secret`](crate::secret::Secret) around it.
    type Key: KeyCore + Clone;

    /// The key of this value.
    fn key(&self) -> &Self::Key;
}

/// The expanded key of the public type `C`.
pub type KeyOf<C> = <C as Cipher>::Key;

/// A keyed cipher with blocks of 128 bits.
pub trait Encrypt128 {
    /// Encrypts each block.
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>);

    /// Encrypts one block, with the least latency.
    #[inline]
    fn encrypt_one(&self, block: &mut Block) {
        self.encrypt(core::slice::from_mut(block).into());
    }

    /// Counter mode: XORs `data` with the encryptions of `counter` and its successors.
    ///
    /// It also encrypts the block `extra`, such as the mask of a tag. That shares a batch with the
    /// last counter blocks, since a block by itself can cost as much as a whole batch.
    #[inline(always)]
    fn ctr(&self, counter: Counter, data: InOutBuf<'_, '_, u8>, extra: Option<&mut Block>) {
        if const { WORD_BITS < 32 } {
            counter::ctr_block_by_block(self, &mut counter.block(), counter.width, data);
            if let Some(extra) = extra {
                self.encrypt_one(extra);
            }
            return;
        }
        const BLOCKS: usize = if SMALL_CORE { 2 } else { 32 };
        let encrypt = |blocks: &mut [Block]| self.encrypt(blocks.into());
        ctr_through_buffer::<{ BLOCKS + 1 }>(encrypt, counter, data, extra);
    }

    /// The XOR of the encryptions of `blocks`.
    fn sum(&self, blocks: &[Block]) -> Block128 {
        // A large buffer takes long to set to zero.
        match blocks.len() {
            _ if SMALL_CORE => sum_through_buffer::<2>(self, blocks),
            ..=8 => sum_through_buffer::<8>(self, blocks),
            _ => sum_through_buffer::<64>(self, blocks),
        }
    }
}

/// [`Encrypt128::sum`], by encrypting `N` blocks at a time into a buffer.
#[inline]
pub fn sum_through_buffer<const N: usize>(
    cipher: &(impl Encrypt128 + ?Sized),
    blocks: &[Block],
) -> Block128 {
    outline!(Portable, callee_stack: 384, {
        let (mut buffer, mut sum) = ([Block::default(); N], Block128::ZERO);
        for chunk in blocks.chunks(N) {
            let output = &mut buffer[..chunk.len()];
            cipher.encrypt(InOutBuf::new(chunk, output).expect("the lengths are equal"));
            for &block in &*output {
                sum ^= block.into();
            }
        }
        sum
    })
}

/// An [`Encrypt128`] that can decrypt too.
pub trait Decrypt128: Encrypt128 {
    /// Decrypts each block.
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>);

    /// Decrypts one block, with the least latency.
    #[inline]
    fn decrypt_one(&self, block: &mut Block) {
        self.decrypt(core::slice::from_mut(block).into());
    }
}

/// Implements [`Cipher`] for a public type, given its key.
#[macro_export]
macro_rules! impl_seam_cipher {
    ($name:ident, $key:ty) => {
        #[doc(hidden)]
        impl $crate::seam::Cipher for $name {
            type Key = $key;

            #[inline(always)]
            fn key(&self) -> &$key {
                &self.0
            }
        }
    };
}
