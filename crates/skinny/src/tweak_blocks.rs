//! Many blocks in one call, with a tweak each.

use cipher::inout::NotEqualError;
use cipher::tweak::{Tweak, TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};
use cipher::{Block, InOutBuf};

/// A tweakable block cipher that runs many blocks in parallel, block `i` under `tweaks[i]`.
///
/// Each block gets the bytes that `cipher`'s methods for one block would give it. If the slices
/// differ in length, a call returns [`NotEqualError`] and writes nothing.
///
/// ```
#[doc = crate::example::import!("cipher::{KeyInit, tweak::TweakBlockCipherDecrypt}")]
#[doc = crate::example::import!("{TweakBlocks, TweakSkinny128_256}")]
///
/// let cipher = TweakSkinny128_256::new(&[7; 16].into());
/// let tweaks: Vec<_> = (0..100u128).map(|i| i.to_be_bytes().into()).collect();
/// let mut blocks = [[0; 16].into(); 100];
///
/// assert!(cipher.encrypt_blocks(&tweaks[..99], &mut blocks).is_err());
/// cipher.encrypt_blocks(&tweaks, &mut blocks)?;
///
/// cipher.decrypt_block(&tweaks[42], &mut blocks[42]);
/// assert_eq!(blocks[42], [0; 16]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait TweakBlocks: TweakBlockCipherEncrypt + TweakBlockCipherDecrypt {
    /// Encrypts `blocks`, in place or not.
    fn encrypt_blocks_inout(
        &self,
        tweaks: &[Tweak<Self>],
        blocks: InOutBuf<'_, '_, Block<Self>>,
    ) -> Result<(), NotEqualError>;

    /// Decrypts `blocks`, in place or not.
    fn decrypt_blocks_inout(
        &self,
        tweaks: &[Tweak<Self>],
        blocks: InOutBuf<'_, '_, Block<Self>>,
    ) -> Result<(), NotEqualError>;

    /// Encrypts `blocks` in place.
    #[inline]
    fn encrypt_blocks(
        &self,
        tweaks: &[Tweak<Self>],
        blocks: &mut [Block<Self>],
    ) -> Result<(), NotEqualError> {
        self.encrypt_blocks_inout(tweaks, blocks.into())
    }

    /// Decrypts `blocks` in place.
    #[inline]
    fn decrypt_blocks(
        &self,
        tweaks: &[Tweak<Self>],
        blocks: &mut [Block<Self>],
    ) -> Result<(), NotEqualError> {
        self.decrypt_blocks_inout(tweaks, blocks.into())
    }

    /// Encrypts `input` into `output`.
    #[inline]
    fn encrypt_blocks_b2b(
        &self,
        tweaks: &[Tweak<Self>],
        input: &[Block<Self>],
        output: &mut [Block<Self>],
    ) -> Result<(), NotEqualError> {
        self.encrypt_blocks_inout(tweaks, InOutBuf::new(input, output)?)
    }

    /// Decrypts `input` into `output`.
    #[inline]
    fn decrypt_blocks_b2b(
        &self,
        tweaks: &[Tweak<Self>],
        input: &[Block<Self>],
        output: &mut [Block<Self>],
    ) -> Result<(), NotEqualError> {
        self.decrypt_blocks_inout(tweaks, InOutBuf::new(input, output)?)
    }
}

/// Implements [`TweakBlocks`] for a newtype over a tweaked key.
macro_rules! impl_tweak_blocks {
    ($name:ident) => {
        impl TweakBlocks for $name {
            impl_tweak_blocks!(@direction Encrypt, encrypt_blocks_inout);
            impl_tweak_blocks!(@direction Decrypt, decrypt_blocks_inout);
        }
    };
    (@direction $direction:ident, $method:ident) => {
        fn $method(
            &self,
            tweaks: &[cipher::Tweak<Self>],
            blocks: cipher::InOutBuf<'_, '_, cipher::Block<Self>>,
        ) -> Result<(), cipher::inout::NotEqualError> {
            bitlane_simd::guard_blocks!(
                $crate::key::STACK,
                self.0.each::<bitlane_simd::$direction>(tweaks, blocks)
            )
        }
    };
}
pub(crate) use impl_tweak_blocks;
