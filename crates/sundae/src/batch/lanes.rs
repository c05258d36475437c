//! The turns that all lanes take alike, in registers. In a turn every lane encrypts a block.

use crate::cipher::{Chain, Cipher, MAX_LANES};
use crate::key::SundaeKey;
use bitlane_simd::{Aligned, Block, Isa, enter, prefetch, registers, unroll, unroll_long};
use bitlane_support::partial::body_blocks;
use core::ops::Deref;

/// A block for each lane.
pub type Blocks = [Aligned; MAX_LANES];

/// The keys and messages of the next group. Thousands of keys do not fit the caches, and fetching
/// a whole group's at once would stall the core, so each turn fetches those of one lane.
pub struct Upcoming<'a, C>(pub &'a [Option<(&'a SundaeKey<C>, &'a [u8])>]);

impl<C: Cipher> Upcoming<'_, C> {
    /// Returns whether there was one left.
    #[inline(always)]
    pub fn prefetch_next(&mut self) -> bool {
        let Some(&Some((key, message))) = self.0.split_off_first() else {
            return false;
        };
        key.cipher.prefetch_for_lane();
        prefetch(&key.first_blocks);
        // The CPU sees the rest of a longer message coming.
        prefetch(&message[..message.len().min(256)]);
        true
    }
}

/// The cipher on all lanes.
pub trait Lanes {
    /// One turn, from the pending blocks to their encryptions.
    fn encrypt(&mut self, blocks: &mut [Blocks; 2]);

    /// Takes the encryptions on, until some string is at its last block. Returns that block's number.
    fn absorb(&mut self, encrypted: &mut Blocks, strings: &[&[u8]; MAX_LANES]) -> usize;

    /// [`Self::absorb`] for the chains of the keystreams.
    fn add_keystream(
        &mut self,
        encrypted: &mut Blocks,
        buffers: &mut [&mut [u8]; MAX_LANES],
    ) -> usize;
}

/// The lanes in the `N` registers of a chain.
pub struct InRegisters<'a, I, K, C, const N: usize> {
    pub isa: I,
    pub chain: K,
    pub upcoming: Upcoming<'a, C>,
}

#[allow(
    clippy::needless_range_loop,
    reason = "a turn indexes the body of every lane"
)]
impl<I: Isa, K: Chain<I::V, N>, C: Cipher, const N: usize> Lanes for InRegisters<'_, I, K, C, N> {
    fn encrypt(&mut self, [pending, encrypted]: &mut [Blocks; 2]) {
        enter!(self.isa, {
            let Self { isa, chain, .. } = *self;
            self.upcoming.prefetch_next();
            let state = chain.pack(Self::load(isa, pending));
            Self::store(isa, chain.unpack(chain.encrypt(state)), encrypted);
        });
    }

    fn absorb(&mut self, encrypted: &mut Blocks, strings: &[&[u8]; MAX_LANES]) -> usize {
        enter!(self.isa, {
            let Self { isa, chain, .. } = *self;
            let turns = Self::common_turns(strings);
            let mut bodies: [&[Block]; MAX_LANES] = Default::default();
            // Written out, so that LLVM sees that all have one length and drops the loop's checks.
            unroll_long!(for lane in 0..(N * I::BLOCKS) {
                bodies[lane] = &Block::slice_as_chunks(strings[lane]).0[..turns];
            });
            let mut state = chain.pack(Self::load(isa, encrypted));
            for turn in 0..turns {
                self.upcoming.prefetch_next();
                let addends = Self::gather(
                    isa,
                    #[inline(always)]
                    |lane| bodies[lane][turn],
                );
                state = chain.encrypt(chain.add(state, addends));
            }
            Self::store(isa, chain.unpack(state), encrypted);
            turns
        })
    }

    fn add_keystream(
        &mut self,
        encrypted: &mut Blocks,
        buffers: &mut [&mut [u8]; MAX_LANES],
    ) -> usize {
        enter!(self.isa, {
            let Self { isa, chain, .. } = *self;
            let turns = Self::common_turns(buffers);
            let mut bodies: [&mut [Block]; MAX_LANES] = Default::default();
            let mut buffers = buffers.iter_mut();
            unroll_long!(for lane in 0..(N * I::BLOCKS) {
                let buffer = buffers.next().expect("each lane has one");
                bodies[lane] = &mut Block::slice_as_chunks_mut(buffer).0[..turns];
            });
            let mut state = chain.pack(Self::load(isa, encrypted));
            for turn in 0..turns {
                self.upcoming.prefetch_next();
                let input = Self::gather(
                    isa,
                    #[inline(always)]
                    |lane| bodies[lane][turn],
                );
                let sums = registers::xor(input, chain.unpack(state));
                Self::scatter(
                    isa,
                    sums,
                    #[inline(always)]
                    |lane, block| bodies[lane][turn] = block,
                );
                state = chain.encrypt(state);
            }
            Self::store(isa, chain.unpack(state), encrypted);
            turns
        })
    }
}

impl<I: Isa, K, C, const N: usize> InRegisters<'_, I, K, C, N> {
    #[inline(always)]
    fn common_turns(strings: &[impl Deref<Target = [u8]>; MAX_LANES]) -> usize {
        let mut shortest = usize::MAX;
        for string in &strings[..N * I::BLOCKS] {
            shortest = shortest.min(string.len());
        }
        body_blocks(shortest)
    }

    #[inline(always)]
    fn load(isa: I, blocks: &Blocks) -> [I::V; N] {
        Self::gather(
            isa,
            #[inline(always)]
            |lane| blocks[lane].0.into(),
        )
    }

    #[inline(always)]
    fn store(isa: I, registers: [I::V; N], blocks: &mut Blocks) {
        Self::scatter(
            isa,
            registers,
            #[inline(always)]
            |lane, block| blocks[lane].0 = block.0,
        );
    }

    /// A block from each lane.
    #[inline(always)]
    fn gather(isa: I, block_of: impl Fn(usize) -> Block) -> [I::V; N] {
        let mut registers = [isa.zero(); N];
        unroll!(for register in 0..N {
            registers[register] = isa.gather(
                #[inline(always)]
                |part| {
                    isa.narrow()
                        .load_block(&block_of(register * I::BLOCKS + part))
                },
            );
        });
        registers
    }

    /// The inverse of [`Self::gather`].
    #[inline(always)]
    fn scatter(isa: I, registers: [I::V; N], mut put: impl FnMut(usize, Block)) {
        unroll!(for register in 0..N {
            unroll!(for part in 0..(I::BLOCKS) {
                let block = isa.narrow().to_block(isa.block(registers[register], part));
                put(register * I::BLOCKS + part, block);
            });
        });
    }
}
