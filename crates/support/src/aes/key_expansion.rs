//! KeyExpansion of FIPS 197 (section 5.2) with AES instructions, a round key at a time. It suits keys of
//! one block or two, where no step of the schedule ends inside a round key.

use bitlane_simd::{Aes, Aligned, Encrypt, table};

/// Rcon: the powers of x.
pub const ROUND_CONSTANTS: [u8; 11] = [1, 2, 4, 8, 0x10, 0x20, 0x40, 0x80, 0x1b, 0x36, 0x6c];

/// Each of them in the first byte of every column.
const CONSTANT_COLUMNS: [Aligned; 10] =
    table!(for step in 0..10 => table!(|i| [ROUND_CONSTANTS[step], 0, 0, 0][i % 4]));

/// The permutation that puts the last word in every column.
const LAST_WORD: Aligned = table!(|i| 12 + i % 4);

/// The same after RotWord.
const LAST_WORD_ROTATED: Aligned = table!(|i| 12 + (i + 1) % 4);

/// Fills 11 `round_keys` from the first block of `key`, or 15 from both.
#[inline(always)]
pub fn expand_blocks<A: Aes>(isa: A, key: [A::V; 2], round_keys: &mut [Aligned]) {
    let ([mut first, mut second], is_long) = (key, round_keys.len() == 15);
    round_keys[0] = isa.to_aligned(first);
    if is_long {
        for (pair, constant) in round_keys[1..].chunks_exact_mut(2).zip(&CONSTANT_COLUMNS) {
            first = next_key(
                isa,
                first,
                isa.permute(second, &LAST_WORD_ROTATED),
                isa.splat(constant),
            );
            [pair[0], pair[1]] = [isa.to_aligned(second), isa.to_aligned(first)];
            second = next_key(isa, second, isa.permute(first, &LAST_WORD), isa.zero());
        }
    } else {
        for (slot, constant) in round_keys[1..].iter_mut().zip(&CONSTANT_COLUMNS) {
            first = next_key(
                isa,
                first,
                isa.permute(first, &LAST_WORD_ROTATED),
                isa.splat(constant),
            );
            *slot = isa.to_aligned(first);
        }
    }
}

/// Word `i` of the result is `SubWord(word) ^ constant`, XOR words 0 to `i` of `earlier`.
///
/// `word` is in every column, so ShiftRows changes nothing and AES's last round computes SubWord.
#[inline(always)]
fn next_key<A: Aes>(isa: A, earlier: A::V, word: A::V, constant: A::V) -> A::V {
    const ONE_WORD_UP: Aligned = table!(|i| (i + 12) % 16);
    const ALL_BUT_THE_FIRST_WORD: Aligned = table!(|i| if i < 4 { 0 } else { 0xff });
    let sums = earlier ^ isa.zip64(isa.zero(), earlier)[0];
    let sums = sums ^ isa.permute(sums, &ONE_WORD_UP) & isa.splat(&ALL_BUT_THE_FIRST_WORD);
    // The barrier keeps those XORs beside the round. LLVM would move one of them behind it.
    isa.value_barrier(sums)
        ^ isa.last_round::<Encrypt>(isa.begin::<Encrypt>(word, isa.zero()), constant)
}
