//! The kernels, and the way from an instruction set to them.
//!
//! | | batches | single blocks and the key schedule | S-box |
//! | --- | --- | --- | --- |
//! | vectors | `bytesliced` | `one_block` | `sbox` |
//! | integers | `bitsliced` | `words` | `circuit` |

mod bitsliced;
mod bytesliced;
mod circuit;
mod network;
mod one_block;
mod sbox;
mod words;

pub use network::Counters;

use crate::definition::{GROUP_KEYS, Rounds};
use crate::key_schedule::{Subkeys, expand};
use bitlane_simd::bytewise::{Affine, Bytewise, BytewiseIsa, BytewiseMethods, SubBytes};
use bitlane_simd::target::WIDEST_BLOCKS;
use bitlane_simd::{Block, Isa, SMALL_CORE, enter, frame, outline};
use bitlane_support::secret::Zero;
use bytesliced::SIDE_BY_SIDE;
use cipher::InOutBuf;
use sbox::{Sbox, affine::Matrices, instructions::Instructions, shuffles::Shuffles};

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

/// Work for [`BytewiseIsa::dispatch`]. A caller names one variant, so inlining leaves only its code.
pub enum Task<'a> {
    /// Runs the key schedule.
    Expand {
        key: &'a [u8],
        groups: usize,
        keys: &'a mut Keys,
    },
    /// Transforms each block by itself.
    Singles {
        keys: &'a Keys,
        rounds: Rounds,
        blocks: InOutBuf<'a, 'a, Block>,
    },
    /// Transforms the blocks; or, given counters, XORs them with the keystream. There must be as many
    /// as [`Sizes::padded`] asks for.
    Batches {
        keys: &'a Keys,
        rounds: Rounds,
        counters: Option<&'a Counters>,
        blocks: InOutBuf<'a, 'a, Block>,
    },
    /// Reports the backend's sizes.
    Measure(&'a mut Sizes),
}

impl BytewiseMethods for Task<'_> {
    type Output = ();

    #[inline(always)]
    fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) {
        self.on_vectors(
            Matrices(isa.narrow()),
            Matrices(isa),
            Matrices(isa.widest()),
        );
    }

    #[inline(always)]
    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) {
        self.on_vectors(
            Instructions(isa.narrow()),
            Instructions(isa),
            Instructions(isa),
        );
    }

    #[inline(always)]
    fn shuffles<B: Bytewise>(self, isa: B) {
        self.on_vectors(Shuffles(isa), Shuffles(isa), Shuffles(isa));
    }

    #[inline(always)]
    fn portable(self) {
        match self {
            Self::Expand { key, keys, .. } => words::expand_key(key, &mut keys.subkeys),
            Self::Singles {
                keys,
                rounds,
                blocks,
            } => words::transform(&keys.subkeys, rounds, blocks),
            Self::Batches {
                keys,
                rounds,
                counters,
                blocks,
            } => bitsliced::transform(&keys.subkeys, rounds, counters, blocks),
            Self::Measure(sizes) => *sizes = Sizes::INTEGERS,
        }
    }
}

impl Task<'_> {
    /// Runs with the S-box on registers of one block, on the usual ones, and on those for long inputs.
    #[inline(always)]
    fn on_vectors<Narrow: Sbox, Wide: Sbox, Widest: Sbox>(
        self,
        narrow: Narrow,
        wide: Wide,
        widest: Widest,
    ) {
        match self {
            Self::Expand { key, groups, keys } => expand_for_vectors(narrow, key, groups, keys),
            // Under the wide features, so that x86 has instructions of three operands.
            Self::Singles {
                keys,
                rounds,
                blocks,
            } => enter!(wide.isa(), {
                let (whitening, keys) = (keys.subkeys.whitening(rounds), &keys.one_block);
                one_block::transform(narrow, wide, whitening, keys, rounds, blocks);
            }),
            Self::Batches {
                keys,
                rounds,
                counters,
                blocks,
            } => {
                let job = bytesliced::Job {
                    whitening: keys.subkeys.whitening(rounds),
                    keys: &keys.bytesliced,
                    rounds,
                    counters,
                };
                if blocks.len() == SMALLEST_BATCH {
                    job.run(narrow, blocks);
                } else if blocks.len() == 16 * Wide::Isa::BLOCKS {
                    job.run(wide, blocks);
                } else {
                    job.run(widest, blocks);
                }
            }
            Self::Measure(sizes) => *sizes = const { Sizes::vectors::<Wide, Widest>() },
        }
    }
}

#[inline(always)]
fn expand_for_vectors(sbox: impl Sbox, key: &[u8], groups: usize, keys: &mut Keys) {
    outline!(sbox.isa(), {
        expand(
            key,
            #[inline(always)]
            |half| frame!(sbox.isa(), one_block::f(sbox, half)),
            &mut keys.subkeys,
        );
        let pairs = &keys.subkeys.inner.as_chunks().0[..groups * GROUP_KEYS / 2 - 1];
        one_block::prepare(sbox, pairs, &mut keys.one_block);
        bytesliced::prepare(sbox, pairs, &mut keys.bytesliced);
    });
}

/// The blocks in a batch on the narrowest vectors.
pub const SMALLEST_BATCH: usize = 16;

/// The greatest [`Sizes::together`] in this build.
pub const MOST_TOGETHER: usize = {
    let vectors = 16 * WIDEST_BLOCKS * SIDE_BY_SIDE;
    if vectors > bitsliced::WIDTH {
        vectors
    } else {
        bitsliced::WIDTH
    }
};

/// The numbers of blocks that suit a backend. All but `fewest` are powers of two.
pub struct Sizes {
    /// A batch on its usual registers.
    pub batch: usize,
    /// A batch on its registers for long inputs.
    widest_batch: usize,
    /// The most that go through the rounds together.
    pub together: usize,
    /// So many take little longer than a usual batch, so padding pays up to each multiple of this.
    span: usize,
    /// The fewest past such a multiple for which a padded batch is faster than single blocks.
    fewest: usize,
}

impl Sizes {
    const INTEGERS: Self = Self {
        batch: bitsliced::WIDTH,
        widest_batch: bitsliced::WIDTH,
        together: bitsliced::WIDTH,
        span: bitsliced::WIDTH,
        fewest: bitsliced::WIDTH / 7,
    };

    const fn vectors<Wide: Sbox, Widest: Sbox>() -> Self {
        let (batch, widest_batch) = (16 * Wide::Isa::BLOCKS, 16 * Widest::Isa::BLOCKS);
        let together = widest_batch * SIDE_BY_SIDE;
        Self {
            batch,
            widest_batch,
            together,
            span: if widest_batch > batch {
                together
            } else {
                batch
            },
            fewest: 3 + Wide::BLOCKS_AT_ONCE,
        }
    }

    #[inline]
    pub fn of(isa: BytewiseIsa) -> Self {
        let mut sizes = Self::INTEGERS;
        isa.dispatch(Task::Measure(&mut sizes));
        sizes
    }

    /// How many of `count` blocks should go in batches. The others go singly.
    #[inline(always)]
    pub fn batched(&self, count: usize) -> usize {
        match count & (self.span - 1) {
            // A batch takes 2 KiB of stack.
            _ if SMALL_CORE => 0,
            tail if tail < self.fewest => count - tail,
            _ => count,
        }
    }

    /// The blocks in the smallest batches that hold `count`.
    #[inline(always)]
    pub fn padded(&self, count: usize) -> usize {
        if count <= SMALLEST_BATCH {
            SMALLEST_BATCH
        } else if count <= self.batch {
            self.batch
        } else {
            (count + self.widest_batch - 1) & !(self.widest_batch - 1)
        }
    }
}
