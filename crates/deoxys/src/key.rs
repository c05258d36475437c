//! An expanded key of Deoxys-BC.

use crate::bulk::DeoxysBc;
use crate::tweakey::{BC_256, BC_384, expand};
use bitlane_simd::{Aes, AesIsa, AesMethods, Aligned, Block, Direction, Lookup, Portable};
use bitlane_support::aes::fixsliced::{Slicing, Vectors, Words};
use bitlane_support::aes::{KeysMut, RoundKeys, Table};
use bitlane_support::{init::KeyCore, tweakable::TweakCore};
use cipher::consts::{U16, U32};
use cipher::{BlockSizeUser, InOut, Key, KeySizeUser, TweakSizeUser};

/// The key's part of each of the `KEYS` subtweakeys.
#[derive(Clone)]
pub struct DeoxysKey<const KEYS: usize> {
    key_parts: RoundKeys<KEYS>,
    isa: AesIsa,
}

impl<const KEYS: usize> DeoxysKey<KEYS> {
    /// The cipher under this key.
    #[inline(always)]
    pub fn cipher(&self) -> DeoxysBc<'_> {
        let (isa, key_parts) = (self.isa, self.key_parts.any_size());
        DeoxysBc { isa, key_parts }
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
        *block.get_out() = self.cipher().one::<D>(tweak, block.get_in());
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
