//! The tweakey schedule.
//!
//! It is linear, so the subtweakey of round `r` is `key_part[r] ^ h^r(tweak)`. The key's part,
//! round constants included, is computed once.

use bitlane_simd::{AesIsa, Aligned, Block, Direction, Isa, table, unroll_long};
use bitlane_support::aes::{Keys, field::multiply};

/// The number of subtweakeys of Deoxys-BC-256, which has 14 rounds.
pub const BC_256: usize = 15;
/// The number of subtweakeys of Deoxys-BC-384, which has 16 rounds.
pub const BC_384: usize = 17;

/// The byte permutation h, as of v1.43: `h(w)[i] = w[H[i]]`.
const H: Aligned = Aligned([1, 6, 11, 12, 5, 10, 15, 0, 9, 14, 3, 4, 13, 2, 7, 8]);

/// h applied this many times is the identity.
pub const H_ORDER: usize = 8;

/// `H_POWERS[r]` is the permutation `h^r`.
pub const H_POWERS: [Aligned; BC_384] = {
    let (mut powers, mut r) = ([table!(|i| i); BC_384], 1);
    while r < BC_384 {
        powers[r] = table!(|i| powers[r - 1].0[H.0[i] as usize]);
        r += 1;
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
pub fn expand<I: Isa, const KEYS: usize>(isa: I, key: &[u8], key_parts: &mut [Aligned; KEYS]) {
    // A long key is TK3 and then TK2.
    let (words, _) = Block::slice_as_chunks(key);
    let has_tk3 = KEYS == BC_384;
    let mut tk2 = isa.load_block(&words[usize::from(has_tk3)]);
    let mut tk3 = if has_tk3 {
        isa.load_block(&words[0])
    } else {
        isa.zero()
    };
    for (key_part, constant) in key_parts.iter_mut().zip(&ROUND_CONSTANTS) {
        *key_part = isa.to_aligned(tk2 ^ tk3 ^ isa.splat(constant));
        tk2 = lfsr2(isa, isa.permute(tk2, &H));
        tk3 = lfsr3(isa, isa.permute(tk3, &H));
    }
}

/// An expanded key of either size, so that one copy of each kernel serves both.
#[derive(Clone, Copy)]
pub struct Schedule<'a> {
    pub keys: Keys<'a>,
    pub rounds: Rounds,
    pub isa: AesIsa,
}

/// The number of rounds. As an enum it has a range that LLVM knows, which removes bounds checks.
#[derive(Clone, Copy, PartialEq)]
pub enum Rounds {
    Bc256 = 14,
    Bc384 = 16,
}

impl<'a> Schedule<'a> {
    #[inline(always)]
    pub fn key_parts(self) -> KeyParts<'a> {
        let (parts, rounds) = (self.keys.first_blocks(), self.rounds);
        KeyParts { parts, rounds }
    }
}

/// What [`expand`] computed, as the vector backends keep it.
#[derive(Clone, Copy)]
pub struct KeyParts<'a> {
    /// For Deoxys-BC-256 the last two are not used.
    parts: &'a [Aligned; BC_384],
    rounds: Rounds,
}

impl KeyParts<'_> {
    #[inline(always)]
    pub fn rounds(self) -> usize {
        self.rounds as usize
    }

    /// Calls `round` with the number of every subtweakey but the outer two, in the order of `D`.
    #[inline(always)]
    pub fn middle_rounds<D: Direction>(self, mut round: impl FnMut(usize)) {
        for i in 1..self.rounds() {
            round(if D::DECRYPT { self.rounds() - i } else { i });
        }
    }

    /// The same in loops of fixed lengths. If a round is small, LLVM unrolls those by itself.
    #[inline(always)]
    pub fn middle_rounds_in_fixed_loops<D: Direction>(self, mut round: impl FnMut(usize)) {
        if const { D::DECRYPT } && self.rounds == Rounds::Bc384 {
            for i in 0..2 {
                round(15 - i);
            }
        }
        for i in 1..14 {
            round(if D::DECRYPT { 14 - i } else { i });
        }
        if const { !D::DECRYPT } && self.rounds == Rounds::Bc384 {
            for i in 0..2 {
                round(14 + i);
            }
        }
    }

    /// The same, fully unrolled. This form takes several times as long to compile.
    #[inline(always)]
    pub fn middle_rounds_written_out<D: Direction>(self, mut round: impl FnMut(usize)) {
        unroll_long!(for i in 0..15 {
            let number = if D::DECRYPT { 15 - i } else { 1 + i };
            if number < 14 || self.rounds == Rounds::Bc384 {
                round(number);
            }
        });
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
