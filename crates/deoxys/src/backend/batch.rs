//! Deoxys-BC with AES instructions, on `N` registers of consecutive blocks.
//!
//! A batch starts at a multiple of its size, so its tweaks differ only in their last bits. In
//! Gray-code order each register's subtweakey is then the one before XOR a constant: a round costs
//! one AES instruction and one XOR per register.
//!
//! Every key and state is made opaque. Otherwise LLVM computes all the keys first, and spills them.

use super::counter_images::{Images, TABLES, Tables};
use crate::pass::Pass;
use crate::tweakey::H_ORDER;
use bitlane_simd::{Aes, Direction, Encrypt, reload, unroll, unroll_rounds};

/// Runs `pass` from block `first` on, and adds to its `sum`.
///
/// `first_key` gives the first register's subtweakey of a round, in the form of that round's images.
#[inline(always)]
pub fn run<A: Aes, P: Pass, const KEYS: usize, const N: usize>(
    isa: A,
    pass: &mut P,
    first: usize,
    sum: &mut A::V,
    first_key: impl Fn(usize, &Images) -> A::V,
) {
    let decrypt = P::Direction::DECRYPT;
    let mut keys = Subtweakeys::<A, _, KEYS>::new(isa, first_key);

    let mut blocks = pass.input::<A, N>(isa, first);
    let mut states = [isa.begin::<P::Direction>(isa.zero(), isa.zero()); N];
    unroll!(for visit in 0..N {
        let (i, key) = keys.next::<P::Direction>(0, visit);
        // Unlike that of AES, the last round has a MixColumns to undo.
        let block = if decrypt {
            isa.inv_mix_columns(blocks[i])
        } else {
            blocks[i]
        };
        states[i] = isa.opaque_state(isa.begin::<P::Direction>(block, key));
    });

    unroll_rounds!(for step in 0..(KEYS - 2) {
        unroll!(for visit in 0..N {
            let (i, key) = keys.next::<P::Direction>(1 + step, visit);
            states[i] = isa.opaque_state(isa.round::<P::Direction>(states[i], key));
        });
    });

    if P::ONLY_SUMS && N == 8 {
        // The last subtweakeys cancel in the sum, which can then take their place. The chain that
        // this makes would be too slow for a short message.
        unroll!(for i in 0..N {
            *sum = isa.end(isa.round::<Encrypt>(states[i], *sum));
        });
        return;
    }
    unroll!(for visit in 0..N {
        let (i, key) = keys.next::<P::Direction>(KEYS - 1, visit);
        blocks[i] = isa.opaque(if decrypt {
            isa.last_round::<P::Direction>(states[i], key)
        } else {
            isa.end(isa.round::<P::Direction>(states[i], key))
        });
    });
    *sum ^= pass.output(isa, first, blocks);
}

/// The subtweakeys of a batch, in the order of use.
struct Subtweakeys<A: Aes, F, const KEYS: usize> {
    isa: A,
    first_key: F,
    tables: &'static Tables,
    latest: A::V,
}

impl<A: Aes, F: Fn(usize, &Images) -> A::V, const KEYS: usize> Subtweakeys<A, F, KEYS> {
    #[inline(always)]
    fn new(isa: A, first_key: F) -> Self {
        Self {
            isa,
            first_key,
            tables: reload(&TABLES),
            latest: isa.zero(),
        }
    }

    /// The index and the subtweakey of the register that the cipher's `step` comes to at its
    /// `visit`. Both count up from zero.
    #[inline(always)]
    fn next<D: Direction>(&mut self, step: usize, visit: usize) -> (usize, A::V) {
        if step == H_ORDER && visit == 0 {
            // The images repeat from here, but there are no registers to keep them in.
            self.tables = reload(self.tables);
        }
        let round = if D::DECRYPT { KEYS - 1 - step } else { step };
        let images = self.tables.images::<D>(round);
        self.latest = if visit == 0 {
            (self.first_key)(round, images)
        } else {
            let flipped_bit = (visit * A::BLOCKS).trailing_zeros() as usize;
            self.isa
                .opaque(self.latest ^ self.isa.splat(&images.bits[flipped_bit]))
        };
        (visit ^ (visit >> 1), self.latest)
    }
}
