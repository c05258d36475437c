//! Deoxys-BC behind the seam.

use crate::backend::bitsliced::Bitsliced;
use crate::backend::pass::{Codebook, Keystream, Pass, Sum};
use crate::backend::{instructions, one_block, shuffles};
use crate::tweakey::KeyParts;
use bitlane_simd::{Aes, AesIsa, AesMethods, Block, Block128, Decrypt, Direction, Encrypt};
use bitlane_simd::{Isa, Lookup};
use bitlane_support::aes::{Keys, fixsliced::Words};
use bitlane_support::seam::{TweakDecrypt128, TweakEncrypt128, Tweaked};
use cipher::InOutBuf;
use core::marker::PhantomData;

/// Deoxys-BC under a key of either size.
#[derive(Clone, Copy)]
pub struct DeoxysBc<'a> {
    pub isa: AesIsa,
    pub key_parts: Keys<'a>,
}

impl DeoxysBc<'_> {
    /// Encrypts or decrypts one block.
    #[inline(always)]
    pub fn one<D: Direction>(&self, tweak: &Block, block: &Block) -> Block {
        let job = OneBlock(self.key_parts, tweak, block, PhantomData::<D>);
        self.isa.dispatch(job)
    }

    #[inline(always)]
    fn run(&self, tweak: Block128, pass: impl Pass, extra: Option<&mut Tweaked>) -> Block128 {
        self.isa.dispatch(Run(self.key_parts, tweak, pass, extra))
    }
}

impl TweakEncrypt128 for DeoxysBc<'_> {
    #[inline(always)]
    fn encrypt_one(&self, tweak: Block128, block: Block128) -> Block128 {
        self.one::<Encrypt>(&tweak.into(), &block.into()).into()
    }

    #[inline(always)]
    fn sum(&self, tweak: Block128, blocks: &[Block], extra: Option<&mut Tweaked>) -> Block128 {
        self.run(tweak, Sum(blocks), extra)
    }

    #[inline(always)]
    fn keystream(
        &self,
        tweak: Block128,
        input: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) {
        self.run(tweak, Keystream { input, data }, extra);
    }
}

impl TweakDecrypt128 for DeoxysBc<'_> {
    #[inline(always)]
    fn encrypt(
        &self,
        tweak: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) -> Block128 {
        self.run(tweak, Codebook(data, PhantomData::<Encrypt>), extra)
    }

    #[inline(always)]
    fn decrypt(
        &self,
        tweak: Block128,
        data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) -> Block128 {
        self.run(tweak, Codebook(data, PhantomData::<Decrypt>), extra)
    }
}

/// The key, a tweak and a block.
struct OneBlock<'a, D>(Keys<'a>, &'a Block, &'a Block, PhantomData<D>);

impl<D: Direction> AesMethods for OneBlock<'_, D> {
    type Output = Block;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Block {
        let (isa, Self(keys, tweak, block, _)) = (isa.narrow(), self);
        let (tweak, block) = (isa.load_block(tweak), isa.load_block(block));
        isa.to_block(one_block::transform::<D, _>(
            isa,
            isa,
            KeyParts::of(keys),
            tweak,
            block,
        ))
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> Block {
        shuffles::one::<D, L>(isa, self.0, (*self.1).into(), (*self.2).into()).into()
    }

    #[inline(always)]
    fn portable(self) -> Block {
        let (slicing, key_parts) = (Words, self.0.planes());
        let cipher = Bitsliced { slicing, key_parts };
        cipher.one::<D>((*self.1).into(), (*self.2).into()).into()
    }
}

/// The key, the first tweak, a pass and its extra block.
struct Run<'a, P>(Keys<'a>, Block128, P, Option<&'a mut Tweaked>);

impl<P: Pass> AesMethods for Run<'_, P> {
    type Output = Block128;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Block128 {
        let Self(keys, tweak, pass, extra) = self;
        instructions::run(isa, KeyParts::of(keys), tweak, pass, extra)
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> Block128 {
        let Self(keys, tweak, pass, extra) = self;
        shuffles::run(isa, keys, tweak, pass, extra)
    }

    #[inline(always)]
    fn portable(self) -> Block128 {
        let Self(keys, tweak, mut pass, mut extra) = self;
        let (slicing, key_parts) = (Words, keys.planes());
        let (cipher, count) = (Bitsliced { slicing, key_parts }, pass.blocks());
        let sum = cipher.run(tweak, &mut pass, count, &mut extra);
        if let Some(extra) = extra {
            extra.block = cipher.one::<Encrypt>(extra.tweak, extra.block);
        }
        sum
    }
}
