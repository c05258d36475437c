//! An expanded key of Deoxys-BC.

use crate::backend::{Backend, one_block, software::Software};
use crate::tweakey::{BC_256, BC_384, KeyParts, expand};
use bitlane_simd::{Aes, AesIsa, AesMethods, Aligned, Block, Direction, Lookup, Portable};
use bitlane_support::aes::fixsliced::{Slicing, Vectors, Words};
use bitlane_support::aes::{Keys, KeysMut, RoundKeys, Table, instructions::Fused};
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
    /// The backend, and the key's parts with their number as a value.
    #[inline(always)]
    pub fn any_size(&self) -> (AesIsa, Keys<'_>) {
        (self.isa, self.key_parts.any_size())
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

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let key_parts = RoundKeys::BLANK;
        Self { key_parts, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        let stored = self.key_parts.any_size_mut();
        self.isa.dispatch(Expand::<KEYS> { key, stored });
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
        let (isa, keys) = self.any_size();
        let input = block.get_in();
        let fused = OneBlock(keys, tweak, input, PhantomData::<D>).try_on(isa);
        *block.get_out() = match fused {
            Some(output) => output,
            None => Software { isa, keys }
                .one::<D>((*tweak).into(), (*input).into())
                .into(),
        };
    }
}

/// The key, a tweak and a block.
struct OneBlock<'a, D>(Keys<'a>, &'a Block, &'a Block, PhantomData<D>);

impl<D: Direction> Fused for OneBlock<'_, D> {
    type Output = Block;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Block {
        let (isa, Self(keys, &tweak, &block, _)) = (isa.narrow(), self);
        let key_parts = KeyParts::of(keys);
        one_block::transform::<D, _>(isa, isa, key_parts, tweak.into(), block.into()).into()
    }
}

struct Expand<'a, const KEYS: usize> {
    key: &'a [u8],
    stored: KeysMut<'a>,
}

impl<const KEYS: usize> AesMethods for Expand<'_, KEYS> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(mut self, isa: A) {
        expand::<_, KEYS>(isa.narrow(), self.key, self.stored.table(Table::Encrypt));
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(mut self, isa: L) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand::<_, KEYS>(isa, self.key, &mut plain);
        Vectors(isa).store_round_keys(&plain, self.stored.table(Table::Sliced));
        self.stored.table(Table::Encrypt).copy_from_slice(&plain);
    }

    #[inline(always)]
    fn portable(mut self) {
        let mut plain = [Aligned::ZERO; KEYS];
        expand::<_, KEYS>(Portable, self.key, &mut plain);
        Words.store_round_keys(&plain, self.stored.planes());
    }
}
