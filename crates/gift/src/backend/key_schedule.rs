//! The round keys and constants, in the layout that the state has at the end of their round, and
//! complemented as [`sub_cells`](crate::sub_cells) needs.
//!
//! A key has its round's moves undone, so that it can be added before them. There its XOR overlaps the
//! S-box's last gates, where after the moves it would lengthen the round.

use super::{bit_moves::Exchanges, lanes::OneLane};
use crate::perm_bits::{MAX_PHASES, key_layout};
use crate::variant::{Bits128, RoundKey, Size, each_round};
use bitlane_simd::{Encrypt, by_word_bits, table};

/// The rounds of GIFT-128. Tables have as many rows, and GIFT-64 leaves the last ones unused.
pub const MAX_ROUNDS: usize = Bits128::ROUNDS;

/// Calls `store(round, phase, round_key)` for each round.
#[inline(always)]
pub fn expand<S: Size>(key: &[u8; 16], mut store: impl FnMut(usize, usize, RoundKey)) {
    let mut state = initial_state(key);
    each_round::<S, Encrypt>(
        #[inline(always)]
        |round, phase| {
            let words = next_key::<S>(&mut state);
            store(round, phase, place(&layouts::<S>()[phase], words));
        },
    );
}

/// The keys of [`expand`], from two passes that take less code.
#[inline(always)]
pub fn expand_compactly<S: Size>(key: &[u8; 16], round_keys: &mut S::KeyWords) {
    let mut state = initial_state(key);
    for words in round_keys.as_mut() {
        *words = next_key::<S>(&mut state);
    }
    each_round::<S, Encrypt>(
        #[inline(always)]
        |round, phase| {
            for word in &mut round_keys.as_mut()[round] {
                *word = layouts::<S>()[phase].apply(OneLane, *word);
            }
        },
    );
}

by_word_bits! {
    64 =>
    /// Two 16-bit words of the key state. Each fills a `u32` twice, where one instruction rotates it.
    mod pair {
        use super::{concatenate, halves};

        pub type Pair = (u32, u32);

        #[inline(always)]
        pub fn split(value: u32) -> Pair {
            let [high, low] = halves(value);
            (concatenate(high, high), concatenate(low, low))
        }

        #[inline(always)]
        pub fn join((high, low): Pair) -> u32 {
            high << 16 | low >> 16
        }

        #[inline(always)]
        pub fn rotate_right((high, low): Pair, bits: [u32; 2]) -> Pair {
            (high.rotate_right(bits[0]), low.rotate_right(bits[1]))
        }
    }
    32 =>
    /// Two 16-bit words of the key state. They share a `u32`, to save registers.
    mod pair {
        use super::{concatenate, halves};
        pub use core::convert::{identity as join, identity as split};

        pub type Pair = u32;

        #[inline(always)]
        pub fn rotate_right(pair: Pair, bits: [u32; 2]) -> Pair {
            let [high, low] = halves(pair);
            concatenate(high.rotate_right(bits[0]), low.rotate_right(bits[1]))
        }
    }
}

/// The paper's `k7 || k6` comes first, and `k1 || k0` last.
#[inline(always)]
fn initial_state(key: &[u8; 16]) -> [pair::Pair; 4] {
    let words = key.as_chunks().0;
    table!(for i in 0..4 => pair::split(u32::from_be_bytes(words[i])))
}

/// Returns a round's key before it is put in its layout, and updates the key state.
///
/// PermBits on slice `j` is PermBits on slice 3, and then a rotation right by `3 - j` quarters. The
/// layouts take up the first, so to undo a move is to undo that rotation on the plain key.
#[inline(always)]
fn next_key<S: Size>(state: &mut [pair::Pair; 4]) -> RoundKey {
    let undo_move = |word: u32, slice: usize| word.rotate_left((S::CELLS / 4 * (3 - slice)) as u32);
    let key = if S::TWINS {
        let [k1, k0] = halves(pair::join(state[3]));
        [
            undo_move(concatenate(k0, k0), 0),
            !undo_move(concatenate(k1, k1), 1),
        ]
    } else {
        [
            !undo_move(pair::join(state[3]), 1),
            undo_move(pair::join(state[1]), 2),
        ]
    };
    let rotated = pair::rotate_right(state[3], [2, 12]);
    *state = [rotated, state[0], state[1], state[2]];
    key
}

#[inline(always)]
fn layouts<S: Size>() -> &'static [Exchanges; MAX_PHASES] {
    const { &table!(for phase in 0..MAX_PHASES => Exchanges::new(key_layout(S::CELLS, phase))) }
}

by_word_bits! {
    64 =>
    /// Puts both words in `layout`, at once.
    #[inline(always)]
    fn place(layout: &Exchanges, words: [u32; 2]) -> RoundKey {
        use super::lanes::{Lanes, TwoLanes};
        let both = layout.apply(TwoLanes, TwoLanes.load_values(&words));
        [both as u32, (both >> 32) as u32]
    }
    32 =>
    /// Puts both words in `layout`.
    #[inline(always)]
    fn place(layout: &Exchanges, [first, second]: [u32; 2]) -> RoundKey {
        [layout.apply(OneLane, first), layout.apply(OneLane, second)]
    }
}

#[inline(always)]
fn halves(value: u32) -> [u16; 2] {
    [(value >> 16) as u16, value as u16]
}

#[inline(always)]
fn concatenate(high: u16, low: u16) -> u32 {
    u32::from(high) << 16 | u32::from(low)
}

/// What each round adds to slice 3.
#[inline(always)]
pub const fn round_constants<S: Size>() -> &'static [u32; MAX_ROUNDS] {
    const {
        let layouts = table!(for phase in 0..MAX_PHASES => key_layout(S::CELLS, phase));
        let mut lfsr = 0u32;
        &table!(for round in 0..MAX_ROUNDS => {
            lfsr = (lfsr << 1 & 0x3f) | ((lfsr >> 5 ^ lfsr >> 4 ^ 1) & 1);
            let plain = 1 << (S::CELLS - 1) | lfsr;
            let (mut placed, mut p) = (0u32, 0);
            while p < 32 {
                placed |= (plain >> (p % S::CELLS) & 1) << layouts[round % S::PHASES][p];
                p += 1;
            }
            !placed
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::variant::Bits64;
    use bitlane_support::secret::Zero;

    /// Both schedules only move and complement bits, so the keys with one bit set cover all.
    fn assert_schedules_agree<S: Size>() {
        for key in (0..128).map(|bit| (1u128 << bit).to_be_bytes()) {
            let (mut expected, mut words) = (S::KeyWords::ZERO, S::KeyWords::ZERO);
            expand::<S>(&key, |round, _, key| expected.as_mut()[round] = key);
            expand_compactly::<S>(&key, &mut words);
            assert_eq!(words.as_ref(), expected.as_ref());
        }
    }

    #[test]
    fn small_cores_get_the_same_round_keys() {
        assert_schedules_agree::<Bits64>();
        assert_schedules_agree::<Bits128>();
    }
}
