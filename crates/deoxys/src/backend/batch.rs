//! Deoxys-BC with AES instructions, on `N` registers of consecutive blocks.
//!
//! A batch starts at a multiple of its size, so its tweaks differ only in their last bits. Each
//! register's subtweakey is then an earlier one's XOR a constant: a round costs one AES instruction
//! and one XOR per register.
//!
//! Every key and state is made opaque. Otherwise LLVM computes all the keys first, and spills them.

use super::counter_images::Images;
use crate::tweakey::H_ORDER;
use crate::{pass::Pass, place::Place};
use bitlane_simd::{Aes, Direction, Encrypt, registers, unroll, unroll_long};

/// Runs `pass` at `place`, and adds to its `sum`.
///
/// `group_key` gives the subtweakey of the first register of a group of four, from the round, that
/// round's images and the group.
#[inline(always)]
pub fn run<A: Aes, P: Pass, const KEYS: usize, const N: usize>(
    isa: A,
    pass: &mut P,
    place: Place,
    sum: &mut A::V,
    group_key: impl Fn(usize, Images<A>, usize) -> A::V,
) {
    let decrypt = P::Direction::DECRYPT;
    let mut blocks = pass.input::<A, N>(isa, place);
    // An input that all registers share joins the first subtweakey, from which the others derive.
    let mut shared_input = isa.zero();
    if P::FIXED_INPUT {
        (shared_input, blocks) = (blocks[0], [isa.zero(); N]);
    }
    let mut keys = Subtweakeys::<A, _, KEYS, N>::new(
        isa,
        #[inline(always)]
        |round, images, group| {
            group_key(round, images, group) ^ if round == 0 { shared_input } else { isa.zero() }
        },
    );

    let mut states = [isa.begin::<P::Direction>(isa.zero(), isa.zero()); N];
    keys.each::<P::Direction>(
        0,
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

    unroll_long!(for step in 0..(KEYS - 2) {
        keys.each::<P::Direction>(
            1 + step,
            #[inline(always)]
            |i, key| states[i] = isa.state_barrier(isa.round::<P::Direction>(states[i], key)),
        );
    });

    if P::ONLY_SUMS && N >= 8 && !place.overhangs {
        // The last subtweakeys cancel in the sum, so partial sums can take their place. A short
        // message could not hide the chains that this makes.
        let mut sums = [*sum, isa.zero(), isa.zero(), isa.zero()];
        unroll_long!(for i in 0..N {
            sums[4 * i / N] = isa.end(isa.round::<Encrypt>(states[i], sums[4 * i / N]));
        });
        *sum = registers::sum(sums);
        return;
    }
    keys.each::<P::Direction>(
        KEYS - 1,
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

const GROUP: usize = 4;

/// The subtweakeys of a batch.
struct Subtweakeys<A: Aes, F, const KEYS: usize, const N: usize> {
    isa: A,
    group_key: F,
    images: Images<A>,
}

impl<A: Aes, F: Fn(usize, Images<A>, usize) -> A::V, const KEYS: usize, const N: usize>
    Subtweakeys<A, F, KEYS, N>
{
    #[inline(always)]
    fn new(isa: A, group_key: F) -> Self {
        Self {
            isa,
            group_key,
            images: Images::new(isa),
        }
    }

    /// Hands each register's subtweakey at the cipher's `step` to `take`.
    ///
    /// The groups take turns, and each key is made a turn early. Eight registers only just cover the
    /// latency of two AES units, so a round that waits for its key is time lost.
    #[inline(always)]
    fn each<D: Direction>(&mut self, step: usize, mut take: impl FnMut(usize, A::V)) {
        if step == H_ORDER {
            // The images repeat from here, but there are no registers to keep them in.
            self.images = Images::new(self.isa);
        }
        let (isa, groups) = (self.isa, N.div_ceil(GROUP));
        let round = if D::DECRYPT { KEYS - 1 - step } else { step };
        let images = self.images.in_round::<D>(round);
        let mut keys = [[isa.zero(); GROUP]; 4];
        unroll!(for group in 0..(N.div_ceil(GROUP)) {
            keys[group][0] = (self.group_key)(round, images, group);
        });
        unroll_long!(for turn in 0..N {
            let (place, group) = (turn / groups, turn % groups);
            let next = place + 1;
            if group == 0 && next < N / groups {
                let top_bit = next.ilog2() as usize;
                let image = images.of_bit(top_bit + A::BLOCKS / 2);
                unroll!(for group in 0..(N.div_ceil(GROUP)) {
                    keys[group][next] =
                        isa.value_barrier(keys[group][next - (1 << top_bit)] ^ image);
                });
            }
            take(GROUP * group + place, keys[group][place]);
        });
    }
}
