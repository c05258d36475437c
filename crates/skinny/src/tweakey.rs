//! The tweakey schedule. It is linear, so a key is expanded alone and a tweak is added later.

use crate::cells::{to_cells, widen};
use bitlane_simd::{Aligned, Block, Isa, SELECT_ZERO, table};

/// The most rounds of any variant.
pub const MAX_ROUNDS: usize = 56;

/// After this many rounds, [`PT`] has brought every cell back to its place.
pub const PERIOD: usize = 16;

/// After each round, cell `i` of every tweakey word takes cell `PT[i]`.
const PT: Aligned = Aligned([9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7]);

/// For each round of a period, the cell of TK1 that is added to each cell of the state. Only rows 0
/// and 1 get one.
pub static TWEAK_CELLS: [Aligned; PERIOD] = {
    let mut rounds = [Aligned::ZERO; PERIOD];
    let mut word = table!(|cell| cell);
    let mut round = 0;
    while round < PERIOD {
        rounds[round] = table!(|cell| if cell < 8 { word.0[cell] } else { SELECT_ZERO });
        word = table!(|cell| word.0[PT.0[cell] as usize]);
        round += 1;
    }
    rounds
};

/// The TK1 of each block of a call. Only blocks of 16 bytes have any.
#[derive(Clone, Copy)]
pub enum Tweaks<'a> {
    /// TK1 is part of the key.
    None,
    /// A tweak for each block.
    Each(&'a [Block]),
    /// Block `i` has this tweak XOR the big-endian `i`. This is for encryption only.
    Counting(&'a Block),
}

/// The key and the tweaks of one call.
pub struct Tweakey<'a> {
    /// The key's part of each round's tweakey, with the round constants, as cells.
    pub round_keys: &'a [Aligned],
    pub tweaks: Tweaks<'a>,
}

impl Tweakey<'_> {
    /// Whether the call has tweaks. For SKINNY-64, which never has, this is known at compile time.
    #[inline(always)]
    pub fn is_tweaked<const BITS: usize>(&self) -> bool {
        BITS == 8 && !matches!(self.tweaks, Tweaks::None)
    }

    /// The tweak of block `index`, or zeros if it has none.
    #[inline(always)]
    pub fn tweak(&self, index: usize) -> Block {
        match self.tweaks {
            Tweaks::None => Block::default(),
            Tweaks::Each(tweaks) => tweaks.get(index).copied().unwrap_or_default(),
            Tweaks::Counting(base) => (u128::from_be_bytes(base.0) ^ index as u128)
                .to_be_bytes()
                .into(),
        }
    }
}

/// Fills `round_keys` from `key`, which holds the tweakey words from number `first_word` on.
#[inline(always)]
pub fn expand<I: Isa, const BITS: usize>(
    isa: I,
    key: &[u8],
    first_word: usize,
    round_keys: &mut [Aligned],
) {
    let mut words = [isa.zero(); 3];
    for (i, bytes) in key.chunks_exact(2 * BITS).enumerate() {
        words[first_word + i] = to_cells::<I, BITS>(isa, isa.load_block(&widen(bytes)));
    }
    let [mut tk1, mut tk2, mut tk3] = words;
    let top_rows = isa.load_le(u64::MAX.into());
    let mut rc = 0u8;
    for round_key in round_keys {
        // AddConstants: the 6-bit LFSR `rc` goes into cells 0 and 4, and the constant 2 into cell 8.
        rc = rc << 1 & 0x3f | (rc >> 5 ^ rc >> 4 ^ 1) & 1;
        let constants = u128::from(rc & 15) | u128::from(rc >> 4) << 32 | 2 << 64;
        *round_key = isa.to_aligned((tk1 ^ tk2 ^ tk3) & top_rows ^ isa.load_le(constants));

        // Each word is permuted, and then the top two rows of TK2 and TK3 step their LFSRs.
        tk1 = isa.permute(tk1, &PT);
        tk2 = isa.permute(tk2, &PT);
        tk3 = isa.permute(tk3, &PT);
        tk2 ^= (tk2 ^ lfsr2::<I, BITS>(isa, tk2)) & top_rows;
        tk3 ^= (tk3 ^ lfsr3::<I, BITS>(isa, tk3)) & top_rows;
    }
}

/// Shifts each cell left, and brings in `x7 ^ x5`, or with four bits `x3 ^ x2`.
#[inline(always)]
fn lfsr2<I: Isa, const BITS: usize>(isa: I, x: I::V) -> I::V {
    let (top, tap) = if BITS == 8 { (7, 5) } else { (3, 2) };
    let kept = u8::MAX >> (8 - top) << 1;
    (x << 1) & isa.repeat(kept) | (x >> top ^ x >> tap) & isa.repeat(1)
}

/// Shifts each cell right, and brings in `x0 ^ x6`, or with four bits `x0 ^ x3`.
#[inline(always)]
fn lfsr3<I: Isa, const BITS: usize>(isa: I, x: I::V) -> I::V {
    let (top, tap) = if BITS == 8 { (7, 6) } else { (3, 3) };
    let kept = u8::MAX >> (8 - top);
    (x >> 1) & isa.repeat(kept) | (x << top ^ x << (top - tap)) & isa.repeat(1 << top)
}
