//! An expanded key, and the dispatch of each call to its backend.

use crate::backend::{self, BatchSize, blocks::Blocks};
use crate::tweakey::{MAX_ROUNDS, Tweakey, Tweaks, expand};
use bitlane_simd::{
    Aligned, Block, Decrypt, Direction, Encrypt, Portable, Shuffle, ShuffleIsa, ShuffleMethods,
};
use bitlane_support::block::{BlockCore, Kernel, KernelJob};
use bitlane_support::{guard::Stack, init::KeyCore, tweakable::TweakCore};
use cipher::array::{Array, ArraySize};
use cipher::consts::{U8, U16};
use cipher::inout::NotEqualError;
use cipher::{BlockSizeUser, InOut, InOutBuf, Key, KeySizeUser, TweakSizeUser};
use core::marker::PhantomData;

/// How deep key set-up and every call may go.
pub const STACK: Stack = Stack {
    vectors: 1024,
    integers: 2560,
    small_core: 2560,
};

/// The bytes in a block. All variants of one size share these functions, which are not generic and so
/// compile once, in this crate.
pub trait Size: ArraySize {
    /// Fills `round_keys` from `key`, which holds the tweakey words from number `first_word` on.
    fn expand(isa: ShuffleIsa, key: &[u8], first_word: usize, round_keys: &mut [Aligned]);
    fn encrypt(isa: ShuffleIsa, tweakey: &Tweakey<'_>, blocks: Blocks<'_, Self>);
    fn decrypt(isa: ShuffleIsa, tweakey: &Tweakey<'_>, blocks: Blocks<'_, Self>);
}

macro_rules! size {
    ($size:ty, bits: $bits:literal) => {
        impl Size for $size {
            fn expand(isa: ShuffleIsa, key: &[u8], first_word: usize, round_keys: &mut [Aligned]) {
                isa.dispatch(Expand::<$bits>(key, first_word, round_keys));
            }

            fn encrypt(isa: ShuffleIsa, tweakey: &Tweakey<'_>, mut blocks: Blocks<'_, Self>) {
                backend::transform::<Encrypt, Self, $bits>(isa, tweakey, blocks.reborrow());
            }

            fn decrypt(isa: ShuffleIsa, tweakey: &Tweakey<'_>, mut blocks: Blocks<'_, Self>) {
                backend::transform::<Decrypt, Self, $bits>(isa, tweakey, blocks.reborrow());
            }
        }
    };
}

size!(U8, bits: 4);
size!(U16, bits: 8);

struct Expand<'a, const BITS: usize>(&'a [u8], usize, &'a mut [Aligned]);

impl<const BITS: usize> ShuffleMethods for Expand<'_, BITS> {
    type Output = ();

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        expand::<_, BITS>(isa.single(), self.0, self.1, self.2);
    }

    #[inline(always)]
    fn portable(self) {
        expand::<_, BITS>(Portable, self.0, self.1, self.2);
    }
}

/// A key of `K` bytes for blocks of `N` bytes. If it is `TWEAKED`, TK1 is not part of the key: each
/// call brings it as the tweak.
#[derive(Clone)]
pub struct SkinnyKey<N, K, const ROUNDS: usize, const TWEAKED: bool = false> {
    round_keys: [Aligned; ROUNDS],
    isa: ShuffleIsa,
    sizes: PhantomData<(N, K)>,
}

impl<N: Size, K, const ROUNDS: usize, const TWEAKED: bool> SkinnyKey<N, K, ROUNDS, TWEAKED> {
    /// This key with the `tweaks` of one call.
    #[inline(always)]
    pub(crate) fn tweakey<'a>(&'a self, tweaks: Tweaks<'a>) -> Tweakey<'a> {
        let round_keys = &self.round_keys;
        Tweakey { round_keys, tweaks }
    }

    #[inline(always)]
    pub(crate) fn transform<D: Direction>(
        &self,
        tweaks: Tweaks<'_>,
        mut blocks: InOutBuf<'_, '_, Array<u8, N>>,
    ) {
        let tweakey = &self.tweakey(tweaks);
        if const { D::DECRYPT } {
            N::decrypt(self.isa, tweakey, blocks.reborrow());
        } else {
            N::encrypt(self.isa, tweakey, blocks.reborrow());
        }
    }
}

impl<N, K: ArraySize, const ROUNDS: usize, const TWEAKED: bool> KeySizeUser
    for SkinnyKey<N, K, ROUNDS, TWEAKED>
{
    type KeySize = K;
}

impl<N: Size, K: ArraySize, const ROUNDS: usize, const TWEAKED: bool> KeyCore
    for SkinnyKey<N, K, ROUNDS, TWEAKED>
{
    type Selection = ShuffleIsa;
    const STACK: Stack = STACK;

    #[inline(always)]
    fn blank(isa: ShuffleIsa) -> Self {
        const { assert!(ROUNDS <= MAX_ROUNDS && ROUNDS.is_multiple_of(N::USIZE / 2)) };
        Self {
            round_keys: [Aligned::ZERO; ROUNDS],
            isa,
            sizes: PhantomData,
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        N::expand(self.isa, key, TWEAKED.into(), &mut self.round_keys);
    }

    #[inline(always)]
    fn selection(&self) -> ShuffleIsa {
        self.isa
    }
}

impl<N: Size, K, const ROUNDS: usize, const TWEAKED: bool> BlockSizeUser
    for SkinnyKey<N, K, ROUNDS, TWEAKED>
{
    type BlockSize = N;
}

impl<N: Size, K, const ROUNDS: usize> BlockCore for SkinnyKey<N, K, ROUNDS> {
    /// A dispatch takes far less time than a block. So the kernel dispatches in each call, and a
    /// mode's closure is compiled only once.
    #[inline(always)]
    fn with_kernel<J: KernelJob<N>>(&self, job: J) {
        job.run(self);
    }
}

impl<N: Size, K, const ROUNDS: usize> Kernel for &SkinnyKey<N, K, ROUNDS> {
    type BlockSize = N;
    type BatchSize = BatchSize;

    #[inline(always)]
    fn one<D: Direction>(self, block: InOut<'_, '_, Array<u8, N>>) {
        self.transform::<D>(Tweaks::None, as_blocks(block));
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Array<u8, N>>) {
        self.transform::<D>(Tweaks::None, blocks);
    }
}

/// One block as a buffer of blocks.
#[inline(always)]
fn as_blocks<'i, 'o, N: ArraySize>(
    block: InOut<'i, 'o, Array<u8, N>>,
) -> InOutBuf<'i, 'o, Array<u8, N>> {
    block.into_buf().into_chunks().0
}

impl<K, const ROUNDS: usize> TweakSizeUser for SkinnyKey<U16, K, ROUNDS, true> {
    type TweakSize = U16;
}

impl<K, const ROUNDS: usize> TweakCore for SkinnyKey<U16, K, ROUNDS, true> {
    #[inline(always)]
    fn one<D: Direction>(&self, tweak: &Block, block: InOut<'_, '_, Block>) {
        self.transform::<D>(Tweaks::Each(core::slice::from_ref(tweak)), as_blocks(block));
    }
}

impl<K, const ROUNDS: usize> SkinnyKey<U16, K, ROUNDS, true> {
    /// Transforms each block under its own tweak.
    #[inline(always)]
    pub(crate) fn each<D: Direction>(
        &self,
        tweaks: &[Block],
        blocks: InOutBuf<'_, '_, Block>,
    ) -> Result<(), NotEqualError> {
        if tweaks.len() != blocks.len() {
            return Err(NotEqualError);
        }
        self.transform::<D>(Tweaks::Each(tweaks), blocks);
        Ok(())
    }
}
