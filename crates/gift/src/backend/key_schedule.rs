//! The round keys and constants, in the layout that the state has at the end of their round, and
//! complemented as [`sub_cells`](crate::sub_cells) needs.

use super::bit_moves::Exchanges;
use crate::perm_bits::{MAX_PHASES, key_layout};
use crate::variant::{Bits128, RoundKey, Size, each_round};
use bitlane_simd::{Encrypt, by_word_bits, table};

/// The rounds of GIFT-128. Tables have as many rows, and GIFT-64 leaves the last ones unused.
pub const MAX_ROUNDS: usize = Bits128::ROUNDS;

#[inline(always)]
pub fn expand<S: Size>(key: &[u8; 16], round_keys: &mut S::KeyWords) {
    let layouts = const {
        &table!(for phase in 0..MAX_PHASES => Exchanges::new(key_layout(S::CELLS, phase)))
    };
    // The paper's k7 || k6 comes first, and k1 || k0 last.
    let words = key.as_chunks().0;
    let mut state = table!(for i in 0..4 => u32::from_be_bytes(words[i]));
    each_round::<S, Encrypt>(
        #[inline(always)]
        |round, phase| {
            let (k1, k0) = ((state[3] >> 16) as u16, state[3] as u16);
            let [first, second] = if S::TWINS {
                [concatenate(k0, k0), !concatenate(k1, k1)]
            } else {
                [!state[3], state[1]]
            };
            round_keys.as_mut()[round] = place(&layouts[phase], [first, second]);
            let rotated = concatenate(k1.rotate_right(2), k0.rotate_right(12));
            state = [rotated, state[0], state[1], state[2]];
        },
    );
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
        use super::lanes::OneLane;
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
