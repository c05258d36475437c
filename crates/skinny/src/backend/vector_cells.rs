//! A byte for each cell, in vectors. The S-box is made of 16-entry look-ups in registers, and
//! ShiftRows and MixColumns together are the XOR of three shuffles.

use super::blocks::Blocks;
use crate::cells::{from_cells, to_cells, widen};
use crate::sub_cells::sbox;
use crate::tweakey::{PERIOD, TWEAK_CELLS, Tweakey};
use bitlane_simd::{
    Aligned, Block, Direction, Isa, SELECT_ZERO, Shuffle, enter, outline, table, unroll,
};
use cipher::array::{Array, ArraySize};

/// The 4-bit S-box, and its inverse.
const S4: [Aligned; 2] = [
    table!(|x| sbox(4, x as u8)),
    table!(|y| {
        let mut x = 0;
        while sbox(4, x) != y as u8 {
            x += 1;
        }
        x
    }),
];

/// The 8-bit S-box, and its inverse, as five tables `a` to `e` of 16 entries:
///
/// ```text
/// m = a[x >> 4] ^ b[x & 15]
/// y = (c[m & 15] & d[m >> 4]) ^ e[m >> 4]
/// ```
///
/// The test below checks both against the gates, for every `x`.
const S8: [[Aligned; 5]; 2] = [
    [
        Aligned::from_be(0x45414d49_0105090d_c1c5c9cd_8185898d),
        Aligned::from_be(0x00115041_71606170_03025352_63627372),
        Aligned::from_be(0x00b310a3_c3e3d3f3_93208330_40605070),
        Aligned::from_be(0xf3f2f3f2_f0f0f0f0_f3f2f3f2_f0f0f0f0),
        Aligned::from_be(0x81888089_858c848d_828a838b_868e878f),
    ],
    [
        Aligned::from_be(0x0c060d05_161c151d_262c252d_363c353d),
        Aligned::from_be(0x00048480_4044c4c0_06028682_4642c6c2),
        Aligned::from_be(0x00215273_55745776_09285b7a_5d7c5f7e),
        Aligned::from_be(0x6f4f7f5f_7f5f7f5f_7f5f6f4f_6f4f6f4f),
        Aligned::from_be(0xe1d14171_31011121_6151c1f1_a19181b1),
    ],
];

/// The rows that MixColumns adds up for each row, and those that its inverse does.
const TERMS: [[&[usize]; 4]; 2] = [
    [&[0, 2, 3], &[0], &[1, 2], &[0, 2]],
    [&[1], &[1, 2, 3], &[1, 3], &[0, 3]],
];

/// The shuffle that brings to each cell the term number `term` of its sum. It includes ShiftRows.
const fn mix_order(decrypt: bool, term: usize) -> Aligned {
    table!(|cell| {
        let (row, terms) = (cell / 4, TERMS[decrypt as usize][cell / 4]);
        if term >= terms.len() {
            SELECT_ZERO as usize
        } else if decrypt {
            4 * terms[term] + (cell + row) % 4
        } else {
            4 * terms[term] + (cell + 4 - terms[term]) % 4
        }
    })
}

/// Transforms `blocks`, of which there is at least one, in `REGISTERS` registers. The first of them
/// is number `first` of the call.
#[inline(always)]
pub fn transform<D, I, N, const BITS: usize, const REGISTERS: usize>(
    isa: I,
    tweakey: &Tweakey<'_>,
    first: usize,
    mut blocks: Blocks<'_, N>,
) where
    D: Direction,
    I: Shuffle,
    N: ArraySize,
{
    outline!(isa, callee_stack: 192, {
        let tweaked = tweakey.is_tweaked::<BITS>();
        let mut states = [isa.zero(); REGISTERS];
        let mut tweaks = states;
        unroll!(for i in 0..REGISTERS {
            states[i] = load_cells::<I, N, BITS>(isa, blocks.get_in(), i * I::BLOCKS);
            if const { BITS == 8 } && tweaked {
                tweaks[i] = load_tweaks(isa, tweakey, first + i * I::BLOCKS);
            }
        });

        let rounds = tweakey.round_keys.len();
        for step in 0..rounds {
            let round = if D::DECRYPT { rounds - 1 - step } else { step };
            let round_key = isa.splat(&tweakey.round_keys[round]);
            unroll!(for i in 0..REGISTERS {
                let mut key = round_key;
                if const { BITS == 8 } && tweaked {
                    key ^= isa.shuffle_bytes(tweaks[i], &TWEAK_CELLS[round % PERIOD]);
                    key = isa.value_barrier(key);
                }
                states[i] = one_round::<D, I, BITS>(isa, states[i], key);
            });
        }

        unroll!(for i in 0..REGISTERS {
            store_cells::<I, N, BITS>(isa, states[i], blocks.get_out(), i * I::BLOCKS);
        });
    });
}

/// The cells of the blocks from number `first` on. The last block stands in for any that are missing.
#[inline(always)]
fn load_cells<I: Shuffle, N: ArraySize, const BITS: usize>(
    isa: I,
    blocks: &[Array<u8, N>],
    first: usize,
) -> I::V {
    enter!(isa, {
        let register = isa.gather(
            #[inline(always)]
            |lane| {
                let block = &blocks[(first + lane).min(blocks.len() - 1)];
                isa.narrow().load_block(&widen(block))
            },
        );
        to_cells::<I, BITS>(isa, register)
    })
}

/// The tweaks of the blocks from number `first` of the call on.
#[inline(always)]
fn load_tweaks<I: Shuffle>(isa: I, tweakey: &Tweakey<'_>, first: usize) -> I::V {
    enter!(
        isa,
        isa.gather(
            #[inline(always)]
            |lane| isa.narrow().load_block(&tweakey.tweak(first + lane)),
        )
    )
}

/// The inverse of [`load_cells`], for the blocks that exist.
#[inline(always)]
fn store_cells<I: Shuffle, N: ArraySize, const BITS: usize>(
    isa: I,
    cells: I::V,
    blocks: &mut [Array<u8, N>],
    first: usize,
) {
    enter!(isa, {
        let mut lanes = <[Block; 4]>::default();
        isa.store(from_cells::<I, BITS>(isa, cells), &mut lanes);
        unroll!(for lane in 0..(I::BLOCKS) {
            if let Some(block) = blocks.get_mut(first + lane) {
                block.copy_from_slice(&lanes[lane][..N::USIZE]);
            }
        });
    });
}

/// A round or its inverse. `key` is its tweakey with its constants.
#[inline(always)]
fn one_round<D: Direction, I: Shuffle, const BITS: usize>(isa: I, x: I::V, key: I::V) -> I::V {
    enter!(isa, {
        if const { D::DECRYPT } {
            substitute::<D, I, BITS>(isa, mix::<D, I>(isa, x, key), isa.zero())
        } else {
            mix::<D, I>(isa, substitute::<D, I, BITS>(isa, x, key), isa.zero())
        }
    })
}

/// SubCells or its inverse, plus `key`.
#[inline(always)]
fn substitute<D: Direction, I: Shuffle, const BITS: usize>(isa: I, x: I::V, key: I::V) -> I::V {
    if const { BITS == 4 } {
        return isa.lookup(&S4[D::DECRYPT as usize], x) ^ key;
    }
    let [a, b, c, d, e] = &S8[D::DECRYPT as usize];
    let [low, high] = isa.nibbles(x);
    let [low, high] = isa.nibbles(isa.lookup(b, low) ^ isa.lookup(a, high));
    isa.lookup(c, low) & isa.lookup(d, high) ^ key ^ isa.lookup(e, high)
}

/// ShiftRows and MixColumns or their inverse, plus `key`.
#[inline(always)]
fn mix<D: Direction, I: Shuffle>(isa: I, x: I::V, key: I::V) -> I::V {
    let mut sum = key;
    let orders = &const { table!(for term in 0..3 => mix_order(D::DECRYPT, term)) };
    unroll!(for term in 0..3 {
        sum = isa.value_barrier(sum ^ isa.shuffle_bytes(x, &orders[term]));
    });
    sum
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_five_tables_give_the_sbox_and_its_inverse() {
        let combine = |[a, b, c, d, e]: &[Aligned; 5], x: u8| {
            let middle = usize::from(a.0[usize::from(x / 16)] ^ b.0[usize::from(x % 16)]);
            c.0[middle % 16] & d.0[middle / 16] ^ e.0[middle / 16]
        };
        for x in 0..=u8::MAX {
            assert_eq!(combine(&S8[0], x), sbox(8, x));
            assert_eq!(combine(&S8[1], sbox(8, x)), x);
        }
    }
}
