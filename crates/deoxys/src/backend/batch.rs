//! Deoxys-BC with AES instructions, on `N` registers of consecutive blocks.
//!
//! A batch starts at a multiple of its size, so its tweaks differ only in their last bits. Each
//! register's subtweakey is then an earlier one's XOR a constant: a round costs one AES instruction
//! and one XOR per register.
//!
//! Every key and state is made opaque. Otherwise LLVM computes all the keys first, and spills them.

use super::counter_images::{Images, TABLES, Tables};
use crate::pass::Pass;
use crate::tweakey::H_ORDER;
use bitlane_simd::{Aes, Direction, Encrypt, registers, reload, unroll, unroll_rounds};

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
    let mut blocks = pass.input::<A, N>(isa, first);
    // An input that all registers share joins the first subtweakey, from which the others derive.
    let mut shared_input = isa.zero();
    if P::FIXED_INPUT {
        (shared_input, blocks) = (blocks[0], [isa.zero(); N]);
    }
    let mut keys = Subtweakeys::<A, _, KEYS, N>::new(
        isa,
        #[inline(always)]
        |round, images| {
            first_key(round, images) ^ if round == 0 { shared_input } else { isa.zero() }
        },
    );

    let mut states = [isa.begin::<P::Direction>(isa.zero(), isa.zero()); N];
    unroll!(for i in 0..N {
        let key = keys.next::<P::Direction>(0, i);
        // Unlike that of AES, the last round has a MixColumns to undo.
        let block = if decrypt {
            isa.inv_mix_columns(blocks[i])
        } else {
            blocks[i]
        };
        states[i] = isa.opaque_state(isa.begin::<P::Direction>(block, key));
    });

    unroll_rounds!(for step in 0..(KEYS - 2) {
        unroll!(for i in 0..N {
            let key = keys.next::<P::Direction>(1 + step, i);
            states[i] = isa.opaque_state(isa.round::<P::Direction>(states[i], key));
        });
    });

    if P::ONLY_SUMS && N == 8 {
        // The last subtweakeys cancel in the sum, so partial sums can take their place. A short
        // message could not hide the chains that this makes.
        let mut sums = [*sum, isa.zero()];
        unroll!(for i in 0..N {
            sums[i % 2] = isa.end(isa.round::<Encrypt>(states[i], sums[i % 2]));
        });
        *sum = registers::sum(sums);
        return;
    }
    unroll!(for i in 0..N {
        let key = keys.next::<P::Direction>(KEYS - 1, i);
        blocks[i] = isa.opaque(if decrypt {
            isa.last_round::<P::Direction>(states[i], key)
        } else {
            isa.end(isa.round::<P::Direction>(states[i], key))
        });
    });
    *sum ^= pass.output(isa, first, blocks);
}

/// The subtweakeys of a batch, in the order of use.
struct Subtweakeys<A: Aes, F, const KEYS: usize, const N: usize> {
    isa: A,
    first_key: F,
    tables: &'static Tables,
    round_keys: [A::V; N],
}

impl<A: Aes, F: Fn(usize, &Images) -> A::V, const KEYS: usize, const N: usize>
    Subtweakeys<A, F, KEYS, N>
{
    #[inline(always)]
    fn new(isa: A, first_key: F) -> Self {
        Self {
            isa,
            first_key,
            tables: reload(&TABLES),
            round_keys: [isa.zero(); N],
        }
    }

    /// The subtweakey of `register` at the cipher's `step`. Both count up from zero.
    #[inline(always)]
    fn next<D: Direction>(&mut self, step: usize, register: usize) -> A::V {
        if step == H_ORDER && register == 0 {
            // The images repeat from here, but there are no registers to keep them in.
            self.tables = reload(self.tables);
        }
        let round = if D::DECRYPT { KEYS - 1 - step } else { step };
        let images = self.tables.images::<D>(round);
        self.round_keys[register] = if register == 0 {
            (self.first_key)(round, images)
        } else {
            let top_bit = register.ilog2() as usize;
            let image = self.isa.load_twice(&images.bits[top_bit + A::BLOCKS / 2]);
            self.isa
                .opaque(self.round_keys[register - (1 << top_bit)] ^ image)
        };
        self.round_keys[register]
    }
}
