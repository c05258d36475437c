//! The cipher over [`AesRounds`], which AES instructions and vector permutes both provide.

use bitlane_simd::{AesRounds, Aligned, Block, Decrypt, Direction, Encrypt, Isa, unroll};
use bitlane_support::aes::{RoundKeys, Table};

/// The keys of the direction `D`, in the order and the form in which the rounds take them.
#[inline(always)]
pub fn keys<D: Direction, const KEYS: usize>(stored: &RoundKeys<KEYS>) -> &[Aligned; KEYS] {
    stored.table(if D::DECRYPT {
        Table::Decrypt
    } else {
        Table::Encrypt
    })
}

/// Stores what [`keys`] returns, for encryption and, if asked, for decryption.
#[inline(always)]
pub fn store_keys<I: Isa, const KEYS: usize>(
    isa: I,
    rounds: impl AesRounds<I::V>,
    plain: &[Aligned; KEYS],
    invertible: bool,
    stored: &mut RoundKeys<KEYS>,
) {
    store_direction::<Encrypt, I, KEYS>(isa, rounds, plain, stored);
    if invertible {
        store_direction::<Decrypt, I, KEYS>(isa, rounds, plain, stored);
    }
}

#[inline(always)]
fn store_direction<D: Direction, I: Isa, const KEYS: usize>(
    isa: I,
    rounds: impl AesRounds<I::V>,
    plain: &[Aligned; KEYS],
    stored: &mut RoundKeys<KEYS>,
) {
    let last = KEYS - 1;
    for (round, slot) in stored
        .any_size_mut()
        .table(if D::DECRYPT {
            Table::Decrypt
        } else {
            Table::Encrypt
        })
        .iter_mut()
        .enumerate()
    {
        let mut key = isa.splat(&plain[if D::DECRYPT { last - round } else { round }]);
        if round != 0 && round != last {
            key = rounds.middle_key::<D>(key);
        }
        *slot = isa.to_aligned(key);
    }
}

/// The S-box on each byte of a word. With the word in every column, ShiftRows changes nothing.
#[inline(always)]
pub fn sub_word<I: Isa>(isa: I, rounds: impl AesRounds<I::V>, word: u32) -> u32 {
    let mut columns = Block::default();
    columns.0.as_chunks_mut().0.fill(word.to_le_bytes());
    let state = rounds.begin::<Encrypt>(isa.load_block(&columns), isa.zero());
    let substituted = isa.to_block(rounds.last_round::<Encrypt>(state, isa.zero()));
    u32::from_le_bytes(substituted.0.as_chunks().0[0])
}

/// Transforms `N` registers, a round of each at a time, under the keys `key(0..KEYS)`.
#[inline(always)]
pub fn transform<D: Direction, V: Copy, const KEYS: usize, const N: usize>(
    rounds: impl AesRounds<V>,
    mut blocks: [V; N],
    key: impl Fn(usize) -> V,
) -> [V; N] {
    let first_key = key(0);
    let mut states = [rounds.begin::<D>(blocks[0], first_key); N];
    unroll!(for i in 0..N {
        states[i] = rounds.begin::<D>(blocks[i], first_key);
    });
    for round in 1..KEYS - 1 {
        let key = key(round);
        unroll!(for i in 0..N {
            states[i] = rounds.round::<D>(states[i], key);
        });
    }
    let last_key = key(KEYS - 1);
    unroll!(for i in 0..N {
        blocks[i] = rounds.last_round::<D>(states[i], last_key);
    });
    blocks
}

/// [`transform`], with each key loaded as it is needed.
#[inline(always)]
pub fn transform_under<D: Direction, I: Isa, const KEYS: usize, const N: usize>(
    isa: I,
    rounds: impl AesRounds<I::V>,
    stored: &RoundKeys<KEYS>,
    blocks: [I::V; N],
) -> [I::V; N] {
    transform::<D, I::V, KEYS, N>(
        rounds,
        blocks,
        #[inline(always)]
        |round| isa.splat(&keys::<D, KEYS>(stored)[round]),
    )
}
