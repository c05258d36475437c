//! An expanded key.

use crate::key_schedule::KeySchedule;
use bitlane_simd::guard::Stack;
use bitlane_simd::{AesIsa, Aligned, Direction, Encrypt};
use bitlane_support::aes::{Keys, RoundKeys, Table, instructions::has_instructions};
use bitlane_support::{
    init::{KeyCore, build},
    secret::Secret,
};
use cipher::{Key, KeySizeUser};

/// An AES key with `KEYS` round keys. Unless it is `INVERTIBLE`, code that decrypts does not compile.
#[derive(Clone)]
pub struct AesKey<const KEYS: usize, const INVERTIBLE: bool> {
    round_keys: RoundKeys<KEYS>,
    pub(crate) isa: AesIsa,
}

impl<const KEYS: usize, const INVERTIBLE: bool> AesKey<KEYS, INVERTIBLE> {
    /// The round keys for encryption, if this key has AES instructions. All widths share them.
    #[inline(always)]
    pub fn instruction_keys(&self) -> Option<&[Aligned; KEYS]> {
        has_instructions(self.isa).then_some(self.round_keys::<Encrypt>())
    }

    /// The round keys of the direction `D`, in the order and the form in which AES instructions take
    /// them. They mean nothing unless this key has those.
    #[inline(always)]
    pub fn round_keys<D: Direction>(&self) -> &[Aligned; KEYS] {
        self.keys_for::<D>().table(Table::of::<D>())
    }

    /// Hints that [`Self::instruction_keys`] will soon be read.
    #[inline(always)]
    pub fn prefetch(&self) {
        bitlane_simd::prefetch(self.round_keys::<Encrypt>());
        bitlane_simd::prefetch(&self.isa);
    }

    /// What a kernel needs for the direction `D`.
    #[inline(always)]
    pub(crate) fn any_size<D: Direction>(&self) -> (Keys<'_>, AesIsa) {
        (self.keys_for::<D>().any_size(), self.isa)
    }

    /// The round keys, for use in the direction `D`.
    #[inline(always)]
    pub(crate) fn keys_for<D: Direction>(&self) -> &RoundKeys<KEYS> {
        const { assert!(INVERTIBLE || !D::DECRYPT, "this key only encrypts") };
        &self.round_keys
    }
}

impl<const KEYS: usize> AesKey<KEYS, false>
where
    RoundKeys<KEYS>: KeySchedule,
{
    /// Takes the round keys and the backend of `other`.
    #[inline(always)]
    pub fn copy_from<const INVERTIBLE: bool>(&mut self, other: &AesKey<KEYS, INVERTIBLE>) {
        self.round_keys.clone_from(&other.round_keys);
        self.isa = other.isa;
    }

    /// The same key on the same backend, able to decrypt too.
    #[inline(always)]
    pub(crate) fn to_invertible(&self) -> Secret<AesKey<KEYS, true>> {
        build(self.isa, |key: &mut AesKey<KEYS, true>| {
            key.round_keys.clone_from(&self.round_keys);
            key.round_keys.add_decryption(self.isa);
        })
    }
}

impl<const KEYS: usize, const INVERTIBLE: bool> KeySizeUser for AesKey<KEYS, INVERTIBLE>
where
    RoundKeys<KEYS>: KeySchedule,
{
    type KeySize = <RoundKeys<KEYS> as KeySchedule>::KeySize;
}

impl<const KEYS: usize, const INVERTIBLE: bool> KeyCore for AesKey<KEYS, INVERTIBLE>
where
    RoundKeys<KEYS>: KeySchedule,
{
    type Selection = AesIsa;
    const STACK: Stack = Stack {
        vectors: 256,
        integers: 2048,
        small_core: 1280,
    };
    // With vectors the whole schedule runs in a dispatch, whose frame is measured.
    const SET_UP_STACK: Stack = Self::STACK;

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let round_keys = RoundKeys::BLANK;
        Self { round_keys, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.round_keys.expand(key, self.isa, INVERTIBLE);
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.isa
    }
}
