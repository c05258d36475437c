//! An expanded key, and the way from it to its backend.

use crate::backend::bytesliced::Bytesliced;
use crate::backend::cells::Cells;
use crate::backend::fixsliced::Fixsliced;
use crate::backend::form::{Batch, Form};
use crate::backend::lanes::{IntegerLanes, Lanes, OneLane, TwoLanes, VectorLanes};
use crate::backend::{byte_keys, key_schedule};
use crate::codebook::Codebook;
use crate::variant::{Size, Variant};
use bitlane_simd::guard::Stack;
use bitlane_simd::{Backend, Isa, Paired, Portable, Selection, target::VECTOR_LATENCY};
use bitlane_simd::{SMALL_CORE, Shuffle, ShuffleIsa, ShuffleMethods};
use bitlane_support::block::{BlockCore, KernelJob};
use bitlane_support::init::KeyCore;
use bitlane_support::seam::Chains;
use bitlane_support::secret::Zero;
use cipher::{BlockSizeUser, Key, KeySizeUser, array::ArraySize, consts::U16, typenum::Unsigned};
use core::marker::PhantomData;

/// A key of the cipher `V`, for both directions.
#[derive(Clone)]
pub struct GiftKey<V: Variant> {
    round_keys: RoundKeys<V::Size>,
    isa: ShuffleIsa,
}

#[derive(Clone)]
struct RoundKeys<S: Size> {
    /// For fixslicing. They are the same on every backend.
    words: S::KeyWords,
    /// For byte shuffles.
    bytes: S::KeyBytes,
}

/// Work on the forms that suit a key's backend.
pub trait Job {
    /// The result of the work.
    type Output;

    /// Does the work. `chains` has the least latency, `batch` the most throughput, and `lanes` is
    /// for blocks that each have their own key. Mark it `#[inline(always)]`.
    fn run<I: Isa, B: Batch, L: Lanes>(
        self,
        chains: Chains<I, impl Form, impl Form>,
        batch: B,
        lanes: L,
    ) -> Self::Output;
}

impl<V: Variant> GiftKey<V> {
    /// Runs `job` on this key's forms, with the features entered.
    #[inline(always)]
    pub(crate) fn run<J: Job>(&self, job: J) -> J::Output {
        self.isa.dispatch(ChooseForms { key: self, job })
    }

    /// The blocks of 16 bytes in a [`Job`]'s batch, and in its lanes.
    #[inline(always)]
    pub(crate) fn batch_width(&self) -> usize {
        match self.isa.backend() {
            Backend::Portable => <IntegerLanes as Lanes>::Count::USIZE,
            _ => 8 * self.isa.blocks(),
        }
    }

    /// The round keys for fixslicing.
    #[inline(always)]
    pub(crate) fn words(&self) -> &<V::Size as Size>::KeyWords {
        &self.round_keys.words
    }
}

impl<V: Variant> KeySizeUser for GiftKey<V> {
    type KeySize = U16;
}

impl<V: Variant> KeyCore for GiftKey<V> {
    type Selection = ShuffleIsa;
    const STACK: Stack = Stack {
        vectors: 1024,
        integers: 1536,
        small_core: 896,
    };
    // With vectors the whole schedule runs in a dispatch, whose frame is measured.
    const SET_UP_STACK: Stack = Stack {
        vectors: 128,
        ..Self::STACK
    };

    #[inline(always)]
    fn blank(isa: ShuffleIsa) -> Self {
        let (words, bytes) = (Zero::ZERO, Zero::ZERO);
        let round_keys = RoundKeys { words, bytes };
        Self { round_keys, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.round_keys.fill(&key.0, self.isa);
    }

    #[inline(always)]
    fn selection(&self) -> ShuffleIsa {
        self.isa
    }
}

impl<S: Size> RoundKeys<S> {
    #[inline(never)]
    fn fill(&mut self, key: &[u8; 16], isa: ShuffleIsa) {
        if const { SMALL_CORE } {
            return key_schedule::expand_compactly::<S>(key, &mut self.words);
        }
        isa.dispatch(Expand(key, self));
    }
}

struct Expand<'a, S: Size>(&'a [u8; 16], &'a mut RoundKeys<S>);

impl<S: Size> ShuffleMethods for Expand<'_, S> {
    type Output = ();

    /// The vector units spread one round's key while the integer units make the next.
    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        let Self(key, RoundKeys { words, bytes }) = self;
        key_schedule::expand::<S>(
            key,
            #[inline(always)]
            |round, phase, round_key| {
                words.as_mut()[round] = round_key;
                byte_keys::spread::<S, _>(isa, (round, phase), round_key, bytes);
            },
        );
    }

    #[inline(always)]
    fn portable(self) {
        let Self(key, RoundKeys { words, .. }) = self;
        key_schedule::expand::<S>(
            key,
            #[inline(always)]
            |round, _, round_key| words.as_mut()[round] = round_key,
        );
    }
}

struct ChooseForms<'a, V: Variant, J> {
    key: &'a GiftKey<V>,
    job: J,
}

impl<V: Variant, J: Job> ShuffleMethods for ChooseForms<'_, V, J> {
    type Output = J::Output;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> J::Output {
        let (words, keys) = (self.key.words().as_ref(), &self.key.round_keys.bytes);
        let (sliced, lanes) = (V::SLICED, VectorLanes(isa));
        let batch = Bytesliced::<V::Size, I> { isa, keys, sliced };
        let one = Cells::<V::Size, _, _, _>::new(isa, isa.single(), isa.halves(), keys, sliced);
        let two = Fixsliced::<V, _, _>::new(TwoLanes, words);
        if const { I::BLOCKS == 2 } {
            // The upper half of each register carries the second block.
            let two = Cells::<V::Size, _, _, _>::new(isa, isa, Paired(isa), keys, sliced);
            if const { I::HAS_TERNARY_LOGIC } {
                // Two registers take more gates than one, but no move between its halves.
                let one = Cells::<V::Size, _, _, _>::new(
                    isa,
                    isa.single(),
                    Paired(isa.single()),
                    keys,
                    sliced,
                );
                return self.job.run(Chains { isa, one, two }, batch, lanes);
            }
            self.job.run(Chains { isa, one, two }, batch, lanes)
        } else if const { VECTOR_LATENCY == 1 } {
            self.job.run(Chains { isa, one, two }, batch, lanes)
        } else {
            // One block is a single chain of operations, and integers get through it sooner.
            let one = Fixsliced::<V, _, _>::new(OneLane, words);
            self.job.run(Chains { isa, one, two }, batch, lanes)
        }
    }

    #[inline(always)]
    fn portable(self) -> J::Output {
        let (isa, words, lanes) = (Portable, self.key.words().as_ref(), IntegerLanes {});
        let one = Fixsliced::<V, _, _>::new(OneLane, words);
        let two = Fixsliced::<V, _, _>::new(TwoLanes, words);
        let batch = Fixsliced::<V, _, _>::new(lanes, words);
        self.job.run(Chains { isa, one, two }, batch, lanes)
    }
}

impl<V: Variant> BlockSizeUser for GiftKey<V> {
    type BlockSize = <V::Size as Size>::BlockSize;
}

impl<V: Variant> BlockCore for GiftKey<V> {
    #[inline(always)]
    fn with_kernel<J: KernelJob<Self::BlockSize>>(&self, job: J) {
        self.run(WithKernel(job, PhantomData));
    }
}

struct WithKernel<J, N>(J, PhantomData<N>);

impl<N: ArraySize, J: KernelJob<N>> Job for WithKernel<J, N> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa, B: Batch, L: Lanes>(
        self,
        chains: Chains<I, impl Form, impl Form>,
        batch: B,
        _: L,
    ) {
        self.0.run(Codebook {
            isa: chains.isa,
            one: chains.one,
            batch,
            block_size: self.1,
        });
    }
}
