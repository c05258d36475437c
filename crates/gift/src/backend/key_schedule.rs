//! The round keys and constants, in the layout that the state has at the end of their round, and
//! complemented as [`sub_cells`](crate::sub_cells) needs.

use super::{bit_moves::Exchanges, lanes::OneLane};
use crate::perm_bits::{MAX_PHASES, key_layout};
use crate::variant::{Bits128, RoundKey, Size, each_round};
use bitlane_simd::{Encrypt, by_word_bits, table};

/// The rounds of GIFT-128. Tables have as many rows, and GIFT-64 leaves the last ones unused.
pub const MAX_ROUNDS: usize = Bits128::ROUNDS;

#[inline(always)]
pub fn expand<S: Size>(key: &[u8; 16], round_keys: &mut S::KeyWords) {
    let mut state = initial_state(key);
    each_round::<S, Encrypt>(
        #[inline(always)]
        |round, phase| {
            round_keys.as_mut()[round] = place(&layouts::<S>()[phase], next_key::<S>(&mut state));
        },
    );
}

/// [`expand`] and then [`put_keys_before_moves`](super::fixsliced::put_keys_before_moves), in little
/// code.
///
/// PermBits on slice `j` is PermBits on slice 3, and then a rotation right by `3 - j` quarters. The
/// layouts take up the first, so to undo a move is to undo that rotation on the plain key.
#[inline(always)]
pub fn expand_before_moves<S: Size>(key: &[u8; 16], round_keys: &mut S::KeyWords) {
    let undo_move = |word: u32, slice: usize| word.rotate_left((S::CELLS / 4 * (3 - slice)) as u32);
    let mut state = initial_state(key);
    for words in round_keys.as_mut() {
        let [first, second] = next_key::<S>(&mut state);
        *words = [undo_move(first, S::KEYED), undo_move(second, S::KEYED + 1)];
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

/// The paper's `k7 || k6` comes first, and `k1 || k0` last.
#[inline(always)]
fn initial_state(key: &[u8; 16]) -> [u32; 4] {
    let words = key.as_chunks().0;
    table!(for i in 0..4 => u32::from_be_bytes(words[i]))
}

/// Returns a round's key with its bits in their plain order, and updates the key state.
#[inline(always)]
fn next_key<S: Size>(state: &mut [u32; 4]) -> RoundKey {
    let (k1, k0) = ((state[3] >> 16) as u16, state[3] as u16);
    let key = if S::TWINS {
        [concatenate(k0, k0), !concatenate(k1, k1)]
    } else {
        [!state[3], state[1]]
    };
    let rotated = concatenate(k1.rotate_right(2), k0.rotate_right(12));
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
    use crate::{backend::fixsliced::put_keys_before_moves, variant::Bits64};
    use bitlane_support::secret::Zero;

    /// Both schedules only move and complement bits, so the keys with one bit set cover all.
    fn assert_schedules_agree<S: Size>() {
        for key in (0..128).map(|bit| (1u128 << bit).to_be_bytes()) {
            let (mut expected, mut words) = (S::KeyWords::ZERO, S::KeyWords::ZERO);
            expand::<S>(&key, &mut expected);
            put_keys_before_moves::<S>(&mut expected);
            expand_before_moves::<S>(&key, &mut words);
            assert_eq!(words.as_ref(), expected.as_ref());
        }
    }

    #[test]
    fn small_cores_get_the_same_round_keys() {
        assert_schedules_agree::<Bits64>();
        assert_schedules_agree::<Bits128>();
    }
}
