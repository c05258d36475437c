//! The kernels, as three tasks for [`dispatch()`].
//!
//! | | batches | single blocks and the key schedule | S-box |
//! | --- | --- | --- | --- |
//! | vectors | `bytesliced` | `one_block` | `sbox` |
//! | integers | `bitsliced` | `words` | `circuit` |

mod bitsliced;
mod bytesliced;
mod circuit;
mod dispatch;
mod network;
mod one_block;
mod sbox;
pub mod sizes;
mod words;

pub use dispatch::dispatch;
pub use network::Counters;

use crate::definition::{GROUP_KEYS, Rounds};
use crate::key_schedule::{Subkeys, expand};
use bitlane_simd::{Block, Isa, Portable, enter, outline};
use bitlane_support::secret::Zero;
use cipher::InOutBuf;
use dispatch::Task;
use sbox::Sbox;

/// The subkeys, in each form that a backend may need. Both directions use the same.
#[derive(Clone, Copy)]
pub struct Keys {
    subkeys: Subkeys,
    one_block: one_block::Keys,
    bytesliced: bytesliced::Keys,
}

impl Zero for Keys {
    const ZERO: Self = Self {
        subkeys: Zero::ZERO,
        one_block: Zero::ZERO,
        bytesliced: Zero::ZERO,
    };
}

/// Runs the key schedule.
pub struct Expand<'a> {
    pub key: &'a [u8],
    pub groups: usize,
    pub keys: &'a mut Keys,
}

impl Task for Expand<'_> {
    type Output = ();

    #[inline(always)]
    fn on_vectors<N: Sbox, W: Sbox, X: Sbox>(self, narrow: N, _: W, _: X) {
        self.with(narrow);
    }

    #[inline(always)]
    fn on_integers(self) {
        outline!(
            Portable,
            words::expand_key(self.key, &mut self.keys.subkeys)
        );
    }
}

impl Expand<'_> {
    /// Generic over the narrow S-box alone, so that the backends that have the same one share the code.
    #[inline(always)]
    fn with(self, sbox: impl Sbox) {
        let Self { key, groups, keys } = self;
        outline!(sbox.isa(), {
            expand(
                key,
                #[inline(always)]
                |half| enter!(sbox.isa(), one_block::f(sbox, half)),
                &mut keys.subkeys,
            );
            let pairs = &keys.subkeys.inner.as_chunks().0[..groups * GROUP_KEYS / 2 - 1];
            one_block::prepare(sbox, pairs, &mut keys.one_block);
            bytesliced::prepare(sbox, pairs, &mut keys.bytesliced);
        });
    }
}

/// Transforms each block by itself.
pub struct Singles<'a, 'i, 'o> {
    pub keys: &'a Keys,
    pub rounds: Rounds,
    /// Borrowed, since a copy would use wide loads, which stall on the caller's narrow stores.
    pub blocks: &'a mut InOutBuf<'i, 'o, Block>,
}

impl Task for Singles<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn on_vectors<N: Sbox, W: Sbox, X: Sbox>(self, narrow: N, wide: W, _: X) {
        let (keys, rounds, blocks) = (self.keys, self.rounds, self.blocks);
        // Even narrow registers gain from the wide features: AVX's instructions have three operands.
        outline!(wide.isa(), callee_stack: 64, {
            let (whitening, keys) = (keys.subkeys.whitening(rounds), &keys.one_block);
            one_block::transform(narrow, wide, whitening, keys, rounds, blocks.reborrow());
        });
    }

    #[inline(always)]
    fn on_integers(self) {
        let (subkeys, rounds, blocks) = (&self.keys.subkeys, self.rounds, self.blocks);
        outline!(
            Portable,
            words::transform(subkeys, rounds, blocks.reborrow())
        );
    }
}

/// Transforms the blocks; or, given counters, XORs them with the keystream.
pub struct Batches<'a> {
    pub keys: &'a Keys,
    pub rounds: Rounds,
    pub counters: Option<&'a Counters>,
    /// As many as [`Sizes::padded`](sizes::Sizes::padded) asks for.
    pub blocks: InOutBuf<'a, 'a, Block>,
}

impl Task for Batches<'_> {
    type Output = ();

    #[inline(always)]
    fn on_vectors<N: Sbox, W: Sbox, X: Sbox>(self, narrow: N, wide: W, widest: X) {
        let job = bytesliced::Job {
            whitening: self.keys.subkeys.whitening(self.rounds),
            keys: &self.keys.bytesliced,
            rounds: self.rounds,
            counters: self.counters,
        };
        match self.blocks.len() {
            16 => job.run(narrow, self.blocks),
            len if len == 16 * W::Isa::BLOCKS => job.run(wide, self.blocks),
            _ => job.run(widest, self.blocks),
        }
    }

    #[inline(always)]
    fn on_integers(self) {
        let subkeys = &self.keys.subkeys;
        outline!(Portable, callee_stack: 6656, {
            bitsliced::transform(subkeys, self.rounds, self.counters, self.blocks);
        });
    }
}
