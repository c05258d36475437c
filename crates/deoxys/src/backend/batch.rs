//! Deoxys-BC with AES instructions, on `N` registers of consecutive blocks.
//!
//! A batch starts at a multiple of its size, so its tweaks differ only in their last bits. Each
//! register's subtweakey is then an earlier one's XOR a constant: a round costs one AES instruction
//! and one XOR per register.
//!
//! Every key and state goes through a barrier. Otherwise LLVM computes all the keys first, and spills them.

use super::{counter_images::Images, pass::Pass, place::Place};
use bitlane_simd::target::IN_ORDER_CORES;
use bitlane_simd::{Aes, Direction, Encrypt, registers, unroll, unroll_long};

/// The registers whose subtweakeys derive from one.
const GROUP: usize = 4;

/// Runs `pass` at `place` through 14 or 16 `rounds`, and adds to its `sum`.
///
/// `group_key(round, images, group)` is the subtweakey of the first register of a group.
#[inline(always)]
pub fn run<A: Aes, P: Pass, const N: usize>(
    isa: A,
    rounds: usize,
    pass: &mut P,
    place: Place,
    sum: &mut A::V,
    group_key: impl Fn(usize, Images<A>, usize) -> A::V,
) {
    let decrypt = P::Direction::DECRYPT;
    let subtweakeys = {
        #[inline(always)]
        |round: usize, addend: A::V| {
            let images = Images::in_round::<P::Direction>(isa, round);
            let mut keys = [addend; N];
            unroll!(for group in 0..(N.div_ceil(GROUP)) {
                keys[GROUP * group] ^= group_key(round, images, group);
            });
            Subtweakeys { isa, images, keys }
        }
    };

    let mut blocks = pass.input::<A, N>(isa, place);
    // An input that all registers share joins the first subtweakey, from which the others derive.
    let mut shared_input = isa.zero();
    if P::FIXED_INPUT {
        (shared_input, blocks) = (blocks[0], [isa.zero(); N]);
    }
    let mut states = [isa.begin::<P::Direction>(isa.zero(), isa.zero()); N];
    subtweakeys(if decrypt { rounds } else { 0 }, shared_input).each(
        #[inline(always)]
        |i, key| {
            // Unlike that of AES, the last round has a MixColumns to undo.
            let block = if decrypt {
                isa.inv_mix_columns(blocks[i])
            } else {
                blocks[i]
            };
            states[i] = isa.state_barrier(isa.begin::<P::Direction>(block, key));
        },
    );

    let mut middle_round = {
        #[inline(always)]
        |round| {
            subtweakeys(round, isa.zero()).each(
                #[inline(always)]
                |i, key| states[i] = isa.state_barrier(isa.round::<P::Direction>(states[i], key)),
            );
        }
    };
    if const { IN_ORDER_CORES } {
        // Such a core would pay for a loop's counting, which others do beside the rounds.
        unroll_long!(for i in 0..15 {
            let round = if decrypt { 15 - i } else { 1 + i };
            if round < rounds {
                middle_round(round);
            }
        });
    } else {
        for i in 1..rounds {
            middle_round(if decrypt { rounds - i } else { i });
        }
    }

    if const { P::ONLY_SUMS && N >= 8 } {
        // The last subtweakeys cancel in the sum, so partial sums can take their place. A short
        // message could not hide the chains that this makes.
        let mut sums = [*sum, isa.zero(), isa.zero(), isa.zero()];
        unroll_long!(for i in 0..N {
            sums[4 * i / N] = isa.end(isa.round::<Encrypt>(states[i], sums[4 * i / N]));
        });
        *sum = registers::sum(sums);
        return;
    }
    subtweakeys(if decrypt { 0 } else { rounds }, isa.zero()).each(
        #[inline(always)]
        |i, key| {
            blocks[i] = isa.value_barrier(if decrypt {
                isa.last_round::<P::Direction>(states[i], key)
            } else {
                isa.end(isa.round::<P::Direction>(states[i], key))
            });
        },
    );
    *sum ^= pass.output(isa, place, blocks);
}

/// One round's subtweakeys, of which the first in each group is known.
struct Subtweakeys<A: Aes, const N: usize> {
    isa: A,
    images: Images<A>,
    keys: [A::V; N],
}

impl<A: Aes, const N: usize> Subtweakeys<A, N> {
    /// Hands each register's index and subtweakey to `take`.
    ///
    /// The groups alternate, and each key is made one step before its use. Eight registers only just
    /// cover the latency of two AES units, so a round that waits for its key is time lost.
    #[inline(always)]
    fn each(mut self, mut take: impl FnMut(usize, A::V)) {
        let (isa, groups) = (self.isa, N.div_ceil(GROUP));
        unroll!(for member in 0..(N / N.div_ceil(GROUP)) {
            let next = member + 1;
            if next < N / groups {
                // The tweaks of `next` and `earlier` differ in one bit.
                let bit = next.ilog2() as usize;
                let (earlier, image) = (next - (1 << bit), self.images.of_bit(bit + A::BLOCKS / 2));
                unroll!(for group in 0..(N.div_ceil(GROUP)) {
                    let key = self.keys[GROUP * group + earlier] ^ image;
                    self.keys[GROUP * group + next] = isa.value_barrier(key);
                });
            }
            unroll!(for group in 0..(N.div_ceil(GROUP)) {
                take(GROUP * group + member, self.keys[GROUP * group + member]);
            });
        });
    }
}
