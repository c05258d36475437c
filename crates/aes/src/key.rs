//! An expanded key, and the way from it to its backend.

use crate::backend::bitsliced::Bitsliced;
use crate::backend::instructions::Instructions;
use crate::backend::round_by_round;
use crate::backend::shuffles::{SLICED_TABLE, Shuffles};
use crate::codebook::Codebook;
use crate::engine::{Engine, Job, StitchedJob};
use crate::key_schedule::expand;
use bitlane_simd::{Aes, AesIsa, AesMethods, AesRounds, Aligned, Direction, Encrypt, Isa, Lookup};
use bitlane_support::aes::RoundKeys;
use bitlane_support::aes::fixsliced::{self, Slicing, Vectors, Words};
use bitlane_support::aes::instructions::has_instructions;
use bitlane_support::aes::vector_permute::VectorPermute;
use bitlane_support::block::{BlockCore, KernelJob};
use bitlane_support::init::KeyCore;
use cipher::consts::{U16, U24, U32};
use cipher::{BlockSizeUser, Key, KeySizeUser};

/// An AES key with `KEYS` round keys. It can decrypt only if it is `INVERTIBLE`.
#[derive(Clone)]
pub struct AesKey<const KEYS: usize, const INVERTIBLE: bool> {
    round_keys: RoundKeys<KEYS>,
    isa: AesIsa,
}

impl<const INVERTIBLE: bool> KeySizeUser for AesKey<11, INVERTIBLE> {
    type KeySize = U16;
}

impl<const INVERTIBLE: bool> KeySizeUser for AesKey<13, INVERTIBLE> {
    type KeySize = U24;
}

impl<const INVERTIBLE: bool> KeySizeUser for AesKey<15, INVERTIBLE> {
    type KeySize = U32;
}

impl<const KEYS: usize, const INVERTIBLE: bool> AesKey<KEYS, INVERTIBLE> {
    /// Runs `job` on this key's engine, with the features entered.
    #[inline(always)]
    pub fn with_engine<J: Job>(&self, job: J) -> J::Output {
        let keys = &self.round_keys;
        self.isa.dispatch(WithEngine { keys, job })
    }

    /// Runs `job` if this key has AES instructions, and otherwise does nothing.
    #[inline(always)]
    pub fn if_stitched(&self, job: impl StitchedJob) {
        let keys = &self.round_keys;
        self.isa.dispatch(IfStitched { keys, job });
    }

    /// Hints that [`Self::instruction_keys`] will soon be read.
    #[inline(always)]
    pub fn prefetch(&self) {
        bitlane_simd::prefetch(self.round_keys::<Encrypt>());
        bitlane_simd::prefetch(&self.isa);
    }

    /// The round keys for encryption, if this key has AES instructions. All widths share them.
    #[inline(always)]
    pub fn instruction_keys(&self) -> Option<&[Aligned; KEYS]> {
        has_instructions(self.isa).then_some(self.round_keys::<Encrypt>())
    }

    /// The round keys of the direction `D`, in the order and the form in which AES instructions take
    /// them. They mean nothing unless this key has those.
    #[inline(always)]
    pub fn round_keys<D: Direction>(&self) -> &[Aligned; KEYS] {
        const { assert!(INVERTIBLE || !D::DECRYPT, "this key only encrypts") };
        round_by_round::keys::<D, KEYS>(&self.round_keys)
    }
}

impl<const KEYS: usize, const INVERTIBLE: bool> KeyCore for AesKey<KEYS, INVERTIBLE>
where
    Self: KeySizeUser,
{
    type Selection = AesIsa;

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let round_keys = RoundKeys::BLANK;
        Self { round_keys, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.isa.dispatch(Expand {
            key,
            invertible: INVERTIBLE,
            stored: &mut self.round_keys,
        });
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.isa
    }
}

impl<const KEYS: usize, const INVERTIBLE: bool> BlockSizeUser for AesKey<KEYS, INVERTIBLE> {
    type BlockSize = U16;
}

impl<const KEYS: usize, const INVERTIBLE: bool> BlockCore for AesKey<KEYS, INVERTIBLE> {
    #[inline(always)]
    fn with_kernel(&self, job: impl KernelJob<U16>) {
        self.with_engine(WithKernel(job));
    }
}

struct WithKernel<J>(J);

impl<J: KernelJob<U16>> Job for WithKernel<J> {
    type Output = ();

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) {
        self.0.run(Codebook(engine));
    }
}

struct WithEngine<'a, J, const KEYS: usize> {
    keys: &'a RoundKeys<KEYS>,
    job: J,
}

impl<J: Job, const KEYS: usize> AesMethods for WithEngine<'_, J, KEYS> {
    type Output = J::Output;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> J::Output {
        let keys = self.keys;
        self.job.run(Instructions { isa, keys })
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> J::Output {
        let keys = self.keys;
        self.job.run(Shuffles { isa, keys })
    }

    #[inline(always)]
    fn portable(self) -> J::Output {
        let (slicing, keys) = (Words, self.keys.any_size().planes());
        self.job.run(Bitsliced { slicing, keys })
    }
}

struct IfStitched<'a, J, const KEYS: usize> {
    keys: &'a RoundKeys<KEYS>,
    job: J,
}

impl<J: StitchedJob, const KEYS: usize> AesMethods for IfStitched<'_, J, KEYS> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        let keys = self.keys;
        self.job.run(Instructions { isa, keys });
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, _: L) {}

    #[inline(always)]
    fn portable(self) {}
}

struct Expand<'a, const KEYS: usize> {
    key: &'a [u8],
    invertible: bool,
    stored: &'a mut RoundKeys<KEYS>,
}

impl<const KEYS: usize> Expand<'_, KEYS> {
    /// Expands and stores the keys for `rounds`, and returns them in their plain form.
    #[inline(always)]
    fn for_rounds<I: Isa>(&mut self, isa: I, rounds: impl AesRounds<I::V>) -> [Aligned; KEYS] {
        let mut plain = [Aligned::ZERO; KEYS];
        expand(
            self.key,
            #[inline(always)]
            |word| round_by_round::sub_word(isa, rounds, word),
            &mut plain,
        );
        round_by_round::store_keys(isa, rounds, &plain, self.invertible, self.stored);
        plain
    }
}

impl<const KEYS: usize> AesMethods for Expand<'_, KEYS> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(mut self, isa: A) {
        self.for_rounds(isa.narrow(), isa.narrow());
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(mut self, isa: L) {
        let plain = self.for_rounds(isa, VectorPermute(isa));
        Vectors(isa).store_round_keys(&plain, self.stored.any_size_mut().table(SLICED_TABLE));
    }

    // Out of line, a small core's stack does not hold the plain keys while a mode encrypts a block.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    fn portable(self) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand(
            self.key,
            #[inline(always)]
            #[allow(clippy::redundant_closure, reason = "it carries the attribute")]
            |word| fixsliced::sub_word(word),
            &mut plain,
        );
        Words.store_round_keys(&plain, self.stored.any_size_mut().planes());
    }
}
