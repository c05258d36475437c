//! Deoxys-BC with AES instructions, on `N` registers of consecutive blocks.
//!
//! A batch starts at a multiple of its size, so its tweaks differ only in their last bits. Each
//! register's subtweakey is then an earlier one's XOR a constant: a round costs one AES instruction
//! and one XOR per register.

use super::{counter_images::Images, pass::Pass, place::Place};
use crate::tweakey::KeyParts;
use bitlane_simd::target::IN_ORDER_CORES;
use bitlane_simd::{Aes, Direction, Encrypt, Isa, registers, unroll_long, unroll_short};

/// The registers in a group. Their subtweakeys derive from that of the group's first register.
const GROUP: usize = 4;

/// Runs `pass` at `place`, and adds to its `sum`.
///
/// `base_key(round)` is the subtweakey of the first register, in the form that [`instruction_key`] gives.
#[inline(always)]
pub fn run<A: Aes, P: Pass, const N: usize>(
    isa: A,
    (key_parts, images): (KeyParts<'_>, Images<A>),
    pass: &mut P,
    place: impl Place,
    sum: &mut A::V,
    base_key: impl Fn(usize) -> A::V,
) {
    let (first, last) = match P::Direction::DECRYPT {
        true => (key_parts.rounds(), 0),
        false => (0, key_parts.rounds()),
    };

    let mut blocks = pass.input::<A, N>(isa, place);
    if const { P::SUMS_INPUT } {
        *sum = isa.value_barrier(*sum ^ registers::sum(blocks));
    }
    let mut key = base_key(first);
    if const { P::FIXED_INPUT } {
        // An input that all registers share joins the first subtweakey, from which the others derive.
        (key, blocks) = (key ^ blocks[0], [isa.zero(); N]);
    }
    let mut states = [isa.begin::<P::Direction>(key, key); N];
    each_register::<A, N>(
        isa,
        (key, images),
        first,
        #[inline(always)]
        |i, key| {
            if const { P::Direction::DECRYPT } {
                // Unlike that of AES, the last round has a MixColumns to undo.
                blocks[i] = isa.inv_mix_columns(blocks[i]);
            }
            states[i] = isa.begin::<P::Direction>(blocks[i], key);
        },
    );

    let round = {
        #[inline(always)]
        |round| {
            each_register::<A, N>(
                isa,
                (base_key(round), images),
                round,
                #[inline(always)]
                |i, key| {
                    states[i] = isa.round::<P::Direction>(states[i], key);
                    if const { IN_ORDER_CORES || N > GROUP && A::BLOCKS == 4 } {
                        states[i] = isa.state_barrier(states[i]);
                    }
                },
            );
        }
    };
    if const { IN_ORDER_CORES || N == 8 && A::BLOCKS < 4 } {
        key_parts.middle_rounds_written_out::<P::Direction>(round);
    } else if const { N <= GROUP } {
        key_parts.middle_rounds_in_fixed_loops::<P::Direction>(round);
    } else {
        key_parts.middle_rounds::<P::Direction>(round);
    }

    if const { P::ONLY_SUMS && N >= 8 } {
        // The last subtweakeys cancel in the sum, so partial sums can take their place. That makes
        // each last round wait for another, which only a long batch can afford.
        let mut sums = [*sum, isa.zero(), isa.zero(), isa.zero()];
        unroll_long!(for i in 0..N {
            sums[4 * i / N] = isa.end(isa.round::<Encrypt>(states[i], sums[4 * i / N]));
        });
        *sum = registers::sum(sums);
        return;
    }
    each_register::<A, N>(
        isa,
        (base_key(last), images),
        last,
        #[inline(always)]
        |i, key| {
            blocks[i] = if const { P::Direction::DECRYPT } {
                isa.last_round::<P::Direction>(states[i], key)
            } else {
                isa.end(isa.round::<P::Direction>(states[i], key))
            };
        },
    );
    *sum ^= pass.output(isa, place, blocks);
}

/// The subtweakey `key` of `round`, in the form that the AES instructions of the direction `D` take.
#[inline(always)]
pub fn instruction_key<D: Direction, A: Aes>(isa: A, key: A::V, round: usize) -> A::V {
    if const { D::DECRYPT } && round != 0 {
        isa.inv_mix_columns(key)
    } else {
        key
    }
}

/// Hands each register's index and its subtweakey of `round` to `take`, given that of the first.
///
/// The groups alternate, and each key is made one step before its use. Eight registers only just
/// cover the latency of two AES units, so a round that waits for its key is time lost. The barrier
/// keeps LLVM to that order.
#[inline(always)]
fn each_register<I: Isa, const N: usize>(
    isa: I,
    (base_key, images): (I::V, Images<I>),
    round: usize,
    mut take: impl FnMut(usize, I::V),
) {
    let (groups, mut keys) = (N.div_ceil(GROUP), [base_key; N]);
    // The tweak of register `i` differs from an earlier one's only in the bit `bit` of `i`.
    let derive = {
        #[inline(always)]
        |keys: &mut [I::V; N], i: usize, bit: u32, image: I::V| {
            keys[i] = keys[i - (1 << bit)] ^ image;
            if const { N > GROUP || IN_ORDER_CORES } {
                keys[i] = isa.value_barrier(keys[i]);
            }
        }
    };
    unroll_short!(for group in 0..(N.div_ceil(GROUP)) {
        if group > 0 {
            let bit = (GROUP * group).ilog2();
            derive(
                &mut keys,
                GROUP * group,
                bit,
                images.of_power(bit as usize, round),
            );
        }
    });
    unroll_short!(for member in 0..(N / N.div_ceil(GROUP)) {
        let next = member + 1;
        if next < N / groups {
            let image = images.of_power(next.ilog2() as usize, round);
            unroll_short!(for group in 0..(N.div_ceil(GROUP)) {
                derive(&mut keys, GROUP * group + next, next.ilog2(), image);
            });
        }
        unroll_short!(for group in 0..(N.div_ceil(GROUP)) {
            take(GROUP * group + member, keys[GROUP * group + member]);
        });
    });
}
