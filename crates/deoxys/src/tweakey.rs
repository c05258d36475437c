//! The tweakey schedule.
//!
//! It is linear, so the subtweakey of round `r` is `key_part[r] ^ h^r(tweak)`. The key's part,
//! round constants included, is computed once.

use bitlane_simd::target::IN_ORDER_CORES;
use bitlane_simd::{Aligned, Block, Direction, Isa, unroll_long};
use bitlane_support::aes::{Keys, field::multiply};

/// The number of subtweakeys of Deoxys-BC-256, which has 14 rounds.
pub const BC_256: usize = 15;
/// The number of subtweakeys of Deoxys-BC-384, which has 16 rounds.
pub const BC_384: usize = 17;

/// The byte permutation h, as of v1.43: byte `i` becomes byte `H[i]`.
const H: Aligned = Aligned([1, 6, 11, 12, 5, 10, 15, 0, 9, 14, 3, 4, 13, 2, 7, 8]);

/// h applied this many times is the identity.
pub const H_ORDER: usize = 8;

/// h applied once for each round.
pub const H_POWERS: [Aligned; BC_384] = {
    let mut powers = [Aligned::ZERO; BC_384];
    let mut byte = 0;
    while byte < 16 {
        let (mut power, mut source) = (0, byte as u8);
        while power < BC_384 {
            powers[power].0[byte] = source;
            (power, source) = (power + 1, H.0[source as usize]);
        }
        byte += 1;
    }
    powers
};

/// The first column is always 1, 2, 4, 8. The second continues the round constants of AES.
const ROUND_CONSTANTS: [Aligned; BC_384] = {
    let mut constants = [Aligned::ZERO; BC_384];
    let (mut round, mut c) = (0, 0x2f);
    while round < BC_384 {
        constants[round] = Aligned([1, 2, 4, 8, c, c, c, c, 0, 0, 0, 0, 0, 0, 0, 0]);
        (round, c) = (round + 1, multiply(c, 2));
    }
    constants
};

/// Computes the key's part of each subtweakey.
#[inline(always)]
pub fn expand<I: Isa, const KEYS: usize>(isa: I, key: &[u8], key_parts: &mut [Aligned]) {
    // A long key is TK3 and then TK2.
    let (words, _) = Block::slice_as_chunks(key);
    let has_tk3 = KEYS == BC_384;
    let mut tk2 = isa.load_block(&words[usize::from(has_tk3)]);
    let mut tk3 = if has_tk3 {
        isa.load_block(&words[0])
    } else {
        isa.zero()
    };
    for (key_part, constant) in key_parts[..KEYS].iter_mut().zip(&ROUND_CONSTANTS) {
        *key_part = isa.to_aligned(tk2 ^ tk3 ^ isa.splat(constant));
        tk2 = lfsr2(isa, isa.permute(tk2, &H));
        tk3 = lfsr3(isa, isa.permute(tk3, &H));
    }
}

/// What [`expand`] computed, for either key size.
#[derive(Clone, Copy)]
pub struct KeyParts<'a> {
    /// For Deoxys-BC-256 the last two are not used.
    parts: &'a [Aligned; BC_384],
    rounds: u8,
}

impl<'a> KeyParts<'a> {
    #[inline(always)]
    pub fn of(keys: Keys<'a>) -> Self {
        Self {
            parts: keys.first_blocks(),
            rounds: (keys.count() - 1) as u8,
        }
    }

    #[inline(always)]
    pub fn rounds(self) -> usize {
        // The bounds spare the kernels their checks of indices.
        usize::from(self.rounds).clamp(14, 16)
    }

    /// Calls `round` with the number of every subtweakey but the outer two, in the order of `D`.
    #[inline(always)]
    pub fn middle_rounds<D: Direction>(self, mut round: impl FnMut(usize)) {
        if const { IN_ORDER_CORES } {
            // Such a core would pay for the counting, which others do beside the rounds.
            unroll_long!(for i in 0..15 {
                let number = if D::DECRYPT { 15 - i } else { 1 + i };
                if number < 14 || self.rounds() > 14 {
                    round(number);
                }
            });
        } else if const { D::DECRYPT } {
            for number in (1..self.rounds()).rev() {
                round(number);
            }
        } else {
            for number in 1..self.rounds() {
                round(number);
            }
        }
    }

    /// `STK[round]`.
    #[inline(always)]
    pub fn subtweakey<I: Isa>(self, isa: I, tweak: I::V, round: usize) -> I::V {
        isa.splat(&self.parts[round]) ^ isa.permute(tweak, &H_POWERS[round])
    }
}

/// Shifts each byte left, feeding in bit 7 XOR bit 5.
#[inline(always)]
fn lfsr2<I: Isa>(isa: I, x: I::V) -> I::V {
    (x << 1) & isa.repeat(0xfe) | ((x >> 7) ^ (x >> 5)) & isa.repeat(0x01)
}

/// Shifts each byte right, feeding in bit 0 XOR bit 6.
#[inline(always)]
fn lfsr3<I: Isa>(isa: I, x: I::V) -> I::V {
    (x >> 1) & isa.repeat(0x7f) | ((x << 7) ^ (x << 1)) & isa.repeat(0x80)
}
