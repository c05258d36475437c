//! An expanded key, and the way from it to its backend.

use crate::backend::bitsliced::Bitsliced;
use crate::backend::instructions::Instructions;
use crate::backend::shuffles::Shuffles;
use crate::engine::{Engine, EngineKey, Job};
use crate::tweakey::{BC_256, BC_384, expand};
use bitlane_aes::internal::RoundKeys;
use bitlane_aes::internal::fixsliced::{Slicing, Vectors, Words};
use bitlane_simd::{Aes, AesIsa, AesMethods, Aligned, Block, Direction, Isa, Lookup, Portable};
use bitlane_support::{init::KeyCore, tweakable::TweakCore};
use cipher::consts::{U16, U32};
use cipher::{BlockSizeUser, InOut, Key, KeySizeUser, TweakSizeUser};
use core::marker::PhantomData;

// Where the vector backends keep the key parts.
const PLAIN_TABLE: usize = 0;
const SLICED_TABLE: usize = 1;

/// The key's part of each of the `KEYS` subtweakeys.
#[derive(Clone)]
pub struct DeoxysKey<const KEYS: usize> {
    key_parts: RoundKeys<KEYS>,
    isa: AesIsa,
}

impl KeySizeUser for DeoxysKey<BC_256> {
    type KeySize = U16;
}

impl KeySizeUser for DeoxysKey<BC_384> {
    type KeySize = U32;
}

impl<const KEYS: usize> EngineKey for DeoxysKey<KEYS> {
    #[inline(always)]
    fn with_engine<J: Job>(&self, job: J) -> J::Output {
        let stored = &self.key_parts;
        self.isa.dispatch(WithEngine { stored, job })
    }
}

impl<const KEYS: usize> KeyCore for DeoxysKey<KEYS>
where
    Self: KeySizeUser,
{
    type Selection = AesIsa;

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let key_parts = RoundKeys::default();
        Self { key_parts, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        let stored = &mut self.key_parts;
        self.isa.dispatch(Expand { key, stored });
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.isa
    }
}

impl<const KEYS: usize> BlockSizeUser for DeoxysKey<KEYS> {
    type BlockSize = U16;
}

impl<const KEYS: usize> TweakSizeUser for DeoxysKey<KEYS> {
    type TweakSize = U16;
}

impl<const KEYS: usize> TweakCore for DeoxysKey<KEYS> {
    #[inline(always)]
    fn one<D: Direction>(&self, tweak: &Block, mut block: InOut<'_, '_, Block>) {
        *block.get_out() = self.with_engine(One(tweak, block.get_in(), PhantomData::<D>));
    }
}

struct One<'a, D>(&'a Block, &'a Block, PhantomData<D>);

impl<D: Direction> Job for One<'_, D> {
    type Output = Block;

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) -> Block {
        let (isa, Self(tweak, block, _)) = (engine.isa(), self);
        isa.to_block(engine.one::<D>(isa.load_block(tweak), isa.load_block(block)))
    }
}

struct WithEngine<'a, J, const KEYS: usize> {
    stored: &'a RoundKeys<KEYS>,
    job: J,
}

impl<J: Job, const KEYS: usize> AesMethods for WithEngine<'_, J, KEYS> {
    type Output = J::Output;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> J::Output {
        let key_parts = self.stored.table(PLAIN_TABLE);
        self.job.run(Instructions { isa, key_parts })
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> J::Output {
        self.job.run(Shuffles {
            key_parts: self.stored.table(PLAIN_TABLE),
            batches: Bitsliced {
                slicing: Vectors(isa),
                key_parts: self.stored.table(SLICED_TABLE),
            },
        })
    }

    #[inline(always)]
    fn portable(self) -> J::Output {
        let (slicing, key_parts) = (Words, self.stored.planes());
        self.job.run(Bitsliced { slicing, key_parts })
    }
}

struct Expand<'a, const KEYS: usize> {
    key: &'a [u8],
    stored: &'a mut RoundKeys<KEYS>,
}

impl<const KEYS: usize> AesMethods for Expand<'_, KEYS> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        expand(isa.narrow(), self.key, self.stored.table_mut(PLAIN_TABLE));
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand(isa, self.key, &mut plain);
        Vectors(isa).store_round_keys(&plain, self.stored.table_mut(SLICED_TABLE));
        *self.stored.table_mut(PLAIN_TABLE) = plain;
    }

    #[inline(always)]
    fn portable(self) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand(Portable, self.key, &mut plain);
        Words.store_round_keys(&plain, self.stored.planes_mut());
    }
}
