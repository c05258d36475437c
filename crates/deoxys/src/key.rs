//! An expanded key of Deoxys-BC.

use crate::backend::{Backend, one_block, software::Software};
use crate::tweakey::{BC_256, BC_384, Rounds, Schedule, expand};
use bitlane_simd::guard::Stack;
use bitlane_simd::{Aes, AesIsa, AesMethods, Aligned, Block, Direction, Lookup, Portable, outline};
use bitlane_support::aes::fixsliced::{Slicing, Vectors, Words};
use bitlane_support::aes::{RoundKeys, Table, vector_permute::VectorPermute};
use bitlane_support::{init::KeyCore, tweakable::TweakCore};
use cipher::consts::{U16, U32};
use cipher::{BlockSizeUser, InOut, Key, KeySizeUser, TweakSizeUser};
use core::marker::PhantomData;

/// The key's part of each of the `KEYS` subtweakeys.
#[derive(Clone)]
pub struct DeoxysKey<const KEYS: usize> {
    key_parts: RoundKeys<KEYS>,
    isa: AesIsa,
}

impl<const KEYS: usize> DeoxysKey<KEYS> {
    #[inline(always)]
    pub fn schedule(&self) -> Schedule<'_> {
        Schedule {
            keys: self.key_parts.any_size(),
            rounds: if KEYS == BC_384 {
                Rounds::Bc384
            } else {
                Rounds::Bc256
            },
            isa: self.isa,
        }
    }
}

impl KeySizeUser for DeoxysKey<BC_256> {
    type KeySize = U16;
}

impl KeySizeUser for DeoxysKey<BC_384> {
    type KeySize = U32;
}

impl<const KEYS: usize> KeyCore for DeoxysKey<KEYS>
where
    Self: KeySizeUser,
{
    type Selection = AesIsa;
    const STACK: Stack = Stack {
        vectors: 128,
        integers: 2048,
        small_core: 1280,
    };

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let key_parts = RoundKeys::BLANK;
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
        self.isa
            .dispatch_in_registers(OneBlock(self, tweak, block.reborrow(), PhantomData::<D>));
    }
}

/// The key, a tweak and a block. One block is so little work that a constant key size saves 8%.
struct OneBlock<'a, const KEYS: usize, D>(
    &'a DeoxysKey<KEYS>,
    &'a Block,
    InOut<'a, 'a, Block>,
    PhantomData<D>,
);

impl<const KEYS: usize, D: Direction> AesMethods for OneBlock<'_, KEYS, D> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        let (isa, Self(key, &tweak, mut block, _)) = (isa.narrow(), self);
        let (key_parts, input) = (key.schedule().key_parts(), (*block.get_in()).into());
        *block.get_out() =
            one_block::transform::<D, _>(isa, isa, key_parts, tweak.into(), input).into();
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        let (aes, Self(key, tweak, mut block, _)) = (VectorPermute(isa), self);
        outline!(isa, callee_stack: 64, {
            let (key_parts, input) = (key.schedule().key_parts(), (*block.get_in()).into());
            let output = one_block::transform::<D, L>(isa, aes, key_parts, (*tweak).into(), input);
            *block.get_out() = output.into();
        });
    }

    #[inline(always)]
    fn portable(self) {
        let Self(key, tweak, mut block, _) = self;
        outline!(Portable, {
            let input = (*block.get_in()).into();
            *block.get_out() = Software(key.schedule())
                .one::<D>((*tweak).into(), input)
                .into();
        });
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
        let key_parts = self.stored.table_mut(Table::Encrypt);
        expand(isa.narrow(), self.key, key_parts);
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand(isa, self.key, &mut plain);
        Vectors(isa).store_round_keys(&plain, self.stored.table_mut(Table::Sliced));
        *self.stored.table_mut(Table::Encrypt) = plain;
    }

    #[inline(always)]
    fn portable(self) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand(Portable, self.key, &mut plain);
        Words.store_round_keys(&plain, self.stored.planes_mut());
    }
}
