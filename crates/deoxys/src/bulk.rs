//! Deoxys-BC behind the seam.

use crate::backend::Backend;
use crate::backend::pass::{Codebook, Keystream, Sum};
use bitlane_simd::{Block, Block128, Decrypt, Encrypt};
use bitlane_support::seam::{TweakDecrypt128, TweakEncrypt128, Tweaked};
use cipher::InOutBuf;
use core::marker::PhantomData;

/// The seam's methods, each as a pass of the backend `B`.
pub struct DeoxysBc<B>(pub B);

impl<B: Backend> TweakEncrypt128 for DeoxysBc<B> {
    #[inline(always)]
    fn encrypt_one(&self, tweak: Block128, block: Block128) -> Block128 {
        self.0.one::<Encrypt>(tweak, block)
    }

    #[inline(always)]
    fn sum(&self, tweak: Block128, blocks: &[Block], extra: Option<&mut Tweaked>) -> Block128 {
        self.0.run(tweak, Sum(blocks), extra)
    }

    #[inline(always)]
    fn keystream(
        &self,
        tweak: Block128,
        input: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) {
        self.0.run(tweak, Keystream { input, data }, extra);
    }
}

impl<B: Backend> TweakDecrypt128 for DeoxysBc<B> {
    #[inline(always)]
    fn encrypt(
        &self,
        tweak: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) -> Block128 {
        self.0
            .run(tweak, Codebook(data, PhantomData::<Encrypt>), extra)
    }

    #[inline(always)]
    fn decrypt(
        &self,
        tweak: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) -> Block128 {
        self.0
            .run(tweak, Codebook(data, PhantomData::<Decrypt>), extra)
    }
}
