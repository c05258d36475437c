//! KeyExpansion of FIPS 197 (section 5.2), and the form in which each backend keeps its result.

use bitlane_simd::{Aes, AesIsa, AesMethods, AesRounds, Aligned, Block, Decrypt, Direction};
use bitlane_simd::{Encrypt, Isa, Lookup, leaves, outline_on_narrow_cores};
use bitlane_support::aes::fixsliced::{self, Slicing, Vectors, Words};
use bitlane_support::aes::key_expansion::{ROUND_CONSTANTS, expand_blocks};
use bitlane_support::aes::{RoundKeys, Table, vector_permute::VectorPermute};
use cipher::array::{Array, ArraySize};
use cipher::consts::{U16, U24, U32};

/// The schedule of one key size. It is not generic, so it compiles once, in this crate.
pub trait KeySchedule {
    type KeySize: ArraySize;

    /// Fills the round keys for `isa`. Those for decryption are left out unless it is `invertible`.
    fn expand(&mut self, key: &Array<u8, Self::KeySize>, isa: AesIsa, invertible: bool);

    /// Adds the round keys that [`Self::expand`] left out.
    fn add_decryption(&mut self, isa: AesIsa);
}

macro_rules! key_schedules {
    ($($keys:literal: $size:ty),+) => {$(
        impl KeySchedule for RoundKeys<$keys> {
            type KeySize = $size;

            fn expand(&mut self, key: &Array<u8, $size>, isa: AesIsa, invertible: bool) {
                isa.dispatch(Expand { key, invertible, stored: self });
            }

            fn add_decryption(&mut self, isa: AesIsa) {
                isa.dispatch(AddDecryption(self));
            }
        }
    )+};
}

key_schedules!(11: U16, 13: U24, 15: U32);

/// Expands a key of 16, 24 or 32 bytes into `KEYS` = 11, 13 or 15 round keys.
///
/// Words are little-endian, so RotWord is a rotation to the right.
#[inline(always)]
pub fn key_expansion<const KEYS: usize>(
    key: &[u8],
    sub_word: impl Fn(u32) -> u32,
    round_keys: &mut [Aligned; KEYS],
) {
    let key_words = KEYS - 7;
    let mut latest = [0; 8];
    for (word, bytes) in latest.iter_mut().zip(key.as_chunks().0) {
        *word = u32::from_le_bytes(*bytes);
    }

    for (first, &round_constant) in (0..4 * KEYS).step_by(key_words).zip(&ROUND_CONSTANTS) {
        for (i, word) in (first..4 * KEYS).zip(&latest[..key_words]) {
            round_keys[i / 4].0.as_chunks_mut().0[i % 4] = word.to_le_bytes();
        }
        if first + key_words >= 4 * KEYS {
            break;
        }
        latest[0] ^= sub_word(latest[key_words - 1]).rotate_right(8) ^ u32::from(round_constant);
        for i in 1..key_words {
            let substitute = key_words == 8 && i == 4;
            latest[i] ^= if substitute {
                sub_word(latest[i - 1])
            } else {
                latest[i - 1]
            };
        }
    }
}

/// SubWord, computed by AES's last round under a key of zeros. With the word in every column,
/// ShiftRows changes nothing.
#[inline(always)]
fn sub_word<I: Isa>(isa: I, aes: impl AesRounds<I::V>, word: u32) -> u32 {
    let mut columns = Block::default();
    columns.0.as_chunks_mut().0.fill(word.to_le_bytes());
    let state = aes.begin::<Encrypt>(isa.load_block(&columns), isa.zero());
    let substituted = isa.to_block(aes.last_round::<Encrypt>(state, isa.zero()));
    u32::from_le_bytes(substituted.0.as_chunks().0[0])
}

struct Expand<'a, const KEYS: usize> {
    key: &'a [u8],
    invertible: bool,
    stored: &'a mut RoundKeys<KEYS>,
}

impl<const KEYS: usize> Expand<'_, KEYS> {
    /// Expands and stores the keys for `aes`, and returns them in their plain form.
    #[inline(always)]
    fn for_rounds<I: Isa>(&mut self, isa: I, aes: impl AesRounds<I::V>) -> [Aligned; KEYS] {
        let mut plain = [Aligned::ZERO; KEYS];
        key_expansion(
            self.key,
            #[inline(always)]
            |word| sub_word(isa, aes, word),
            &mut plain,
        );
        store::<Encrypt, I, KEYS>(isa, aes, &plain, self.stored);
        if self.invertible {
            store::<Decrypt, I, KEYS>(isa, aes, &plain, self.stored);
        }
        plain
    }
}

/// Stores the keys of the direction `D`, in the order and the form in which `aes` takes them.
#[inline(always)]
fn store<D: Direction, I: Isa, const KEYS: usize>(
    isa: I,
    aes: impl AesRounds<I::V>,
    plain: &[Aligned; KEYS],
    stored: &mut RoundKeys<KEYS>,
) {
    let (last, table) = (KEYS - 1, stored.table_mut(Table::of::<D>()));
    for (round, slot) in table.iter_mut().enumerate() {
        let mut key = isa.splat(&plain[if D::DECRYPT { last - round } else { round }]);
        if round != 0 && round != last {
            key = aes.middle_key::<D>(key);
        }
        *slot = isa.to_aligned(key);
    }
}

impl<const KEYS: usize> AesMethods for Expand<'_, KEYS> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(mut self, isa: A) {
        let narrow = isa.narrow();
        if const { KEYS == 13 } {
            self.for_rounds(narrow, narrow);
            return;
        }
        let blocks = Block::slice_as_chunks(self.key).0;
        let key = [
            narrow.load(blocks),
            narrow.load(&blocks[blocks.len() - 1..]),
        ];
        expand_blocks(narrow, key, self.stored.table_mut(Table::Encrypt));
        if self.invertible {
            AddDecryption(self.stored).instructions(isa);
        }
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(mut self, isa: L) {
        let plain = self.for_rounds(isa, VectorPermute(isa));
        Vectors(isa).store_round_keys(&plain, self.stored.table_mut(Table::Sliced));
    }

    #[inline(always)]
    fn portable(self) {
        // Out of line, a small core's stack does not hold this frame while a mode encrypts a block.
        outline_on_narrow_cores!({
            let keys = self.stored.planes_mut();
            key_expansion::<KEYS>(
                self.key,
                #[inline(always)]
                |word| match leaves::aes::SUB_WORD {
                    Some(routine) => routine(word),
                    // Drops the circuit on an AVR, where LLVM takes a function's address to be possibly zero.
                    None if const { leaves::aes::SUB_WORD.is_some() } => unreachable!(),
                    None => fixsliced::sub_word(word),
                },
                keys.first_chunk_mut()
                    .expect("planes take at least that room"),
            );
            if !leaves::aes::TAKES_PLAIN_KEYS {
                // From the last, so that no planes overwrite a key that is still plain.
                for round in (0..KEYS).rev() {
                    let (plain, start) = (keys[round], round * Words::KEY_BLOCKS);
                    Words.store_round_key(round, &plain, &mut keys[start..][..Words::KEY_BLOCKS]);
                }
            }
        });
    }
}

/// Derives the keys for decryption from those for encryption.
struct AddDecryption<'a, const KEYS: usize>(&'a mut RoundKeys<KEYS>);

impl<const KEYS: usize> AesMethods for AddDecryption<'_, KEYS> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        let plain = *self.0.table(Table::Encrypt);
        store::<Decrypt, _, KEYS>(isa.narrow(), isa.narrow(), &plain, self.0);
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        let (aes, mut plain) = (VectorPermute(isa), *self.0.table(Table::Encrypt));
        for key in &mut plain[1..KEYS - 1] {
            *key = isa.to_aligned(aes.plain_key(isa.splat(key)));
        }
        store::<Decrypt, L, KEYS>(isa, aes, &plain, self.0);
    }

    /// Both directions use the same planes.
    #[inline(always)]
    fn portable(self) {}
}
