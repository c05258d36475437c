//! The seam for many chains side by side, each in a *lane*. That fills the units which a single
//! chain leaves idle.

use super::{Chain, Feedback128};
use bitlane_simd::{Block, Block128, Isa, enter, frame, unroll, unroll_long};

/// The most lanes of any backend.
pub const MAX_LANES: usize = 16;

/// A block for each lane.
pub type LaneBlocks = [Block128; MAX_LANES];

/// How many chains run side by side.
#[derive(Clone, Copy)]
pub struct Capacity {
    /// At most [`MAX_LANES`].
    pub lanes: usize,
    /// So many chains or fewer are faster one at a time.
    pub too_few: usize,
}

/// A keyed cipher that may have [`Lanes`].
pub trait Lockstep128: Feedback128 {
    /// The lanes of this key's backend, for chains that all have this key or that do not.
    fn capacity(&self, one_key: bool) -> Option<Capacity>;

    /// Hints that this key will soon be given to a lane.
    fn prefetch(&self);

    /// Lends those lanes to `work`, under this key or else under `own_keys`. Every key must have
    /// a [`Self::capacity`].
    fn with_lanes(&self, own_keys: Option<&[&Self; MAX_LANES]>, work: &mut dyn FnMut(&dyn Lanes));
}

/// A cipher `E` on each lane. The methods panic if some lane has fewer than `count` blocks.
pub trait Lanes {
    /// `V = E(X)`.
    fn encrypt(&self, x: &LaneBlocks, v: &mut LaneBlocks);

    /// `X = E(X) ^ B`, for the first `count` blocks `B`.
    fn cbc_mac(&self, x: &mut LaneBlocks, blocks: &[&[Block]; MAX_LANES], count: usize);

    /// `X = E(X)` and then `B ^= X`, for the first `count` blocks `B`.
    fn ofb(&self, x: &mut LaneBlocks, blocks: &mut [&mut [Block]; MAX_LANES], count: usize);
}

/// [`Lanes`] from a [`Chain`] of up to eight registers of `isa`.
#[allow(missing_docs)]
pub struct InRegisters<I, C> {
    pub isa: I,
    pub chain: C,
}

#[allow(clippy::needless_range_loop, reason = "one index serves every lane")]
impl<I: Isa, C: Chain> Lanes for InRegisters<I, C> {
    fn encrypt(&self, x: &LaneBlocks, v: &mut LaneBlocks) {
        enter!(self.isa, {
            let mut blocks = self.load(x);
            frame!(self.isa, self.chain.encrypt_blocks(&mut blocks));
            self.store(&blocks, v);
        });
    }

    fn cbc_mac(&self, x: &mut LaneBlocks, blocks: &[&[Block]; MAX_LANES], count: usize) {
        enter!(self.isa, {
            let Self { isa, chain } = *self;
            // Written out, so that LLVM sees that all have one length and drops the loop's checks.
            let mut strings: [&[Block]; MAX_LANES] = Default::default();
            unroll_long!(for lane in 0..(C::WIDTH) {
                strings[lane] = &blocks[lane][..count];
            });
            let mut state = self.pack(&self.load(x));
            for i in 0..count {
                state = frame!(isa, chain.encrypt(state));
                let input = self.gather(
                    #[inline(always)]
                    |lane| strings[lane][i],
                );
                state = chain.xor(state, self.pack(&input));
            }
            self.store(&self.unpack(state), x);
        });
    }

    fn ofb(&self, x: &mut LaneBlocks, blocks: &mut [&mut [Block]; MAX_LANES], count: usize) {
        enter!(self.isa, {
            let Self { isa, chain } = *self;
            let mut strings: [&mut [Block]; MAX_LANES] = Default::default();
            let mut blocks = blocks.iter_mut();
            unroll_long!(for lane in 0..(C::WIDTH) {
                strings[lane] = &mut blocks.next().expect("each lane has a string")[..count];
            });
            let mut state = self.pack(&self.load(x));
            for i in 0..count {
                state = frame!(isa, chain.encrypt(state));
                let mut data = self.gather(
                    #[inline(always)]
                    |lane| strings[lane][i],
                );
                let keystream = self.unpack(state);
                unroll!(for register in 0..(Self::REGISTERS) {
                    let at = register * I::BLOCKS;
                    let sum = isa.load(&data[at..]) ^ isa.load(&keystream[at..]);
                    isa.store(sum, &mut data[at..]);
                });
                self.scatter(
                    &data,
                    #[inline(always)]
                    |lane, block| strings[lane][i] = block,
                );
            }
            self.store(&self.unpack(state), x);
        });
    }
}

/// The blocks of all lanes. It is accessed only by whole registers, so LLVM keeps it in those.
type Registers = [Block; MAX_LANES];

const ZEROS: Registers = [cipher::Array([0; 16]); MAX_LANES];

impl<I: Isa, C: Chain> InRegisters<I, C> {
    const REGISTERS: usize = C::WIDTH / I::BLOCKS;

    #[inline(always)]
    fn pack(&self, registers: &Registers) -> C::State {
        frame!(self.isa, self.chain.pack(registers))
    }

    #[inline(always)]
    fn unpack(&self, state: C::State) -> Registers {
        let mut registers = ZEROS;
        frame!(self.isa, self.chain.unpack(state, &mut registers));
        registers
    }

    /// Goes block by block, since a wide load cannot be forwarded from the caller's narrow stores.
    #[inline(always)]
    fn load(&self, blocks: &LaneBlocks) -> Registers {
        self.gather(
            #[inline(always)]
            |lane| blocks[lane].into(),
        )
    }

    #[inline(always)]
    fn store(&self, registers: &Registers, blocks: &mut LaneBlocks) {
        self.scatter(
            registers,
            #[inline(always)]
            |lane, block| blocks[lane] = block.into(),
        );
    }

    /// A block from each lane.
    #[inline(always)]
    fn gather(&self, block_of: impl Fn(usize) -> Block) -> Registers {
        let (isa, mut registers) = (self.isa, ZEROS);
        unroll!(for register in 0..(Self::REGISTERS) {
            let at = register * I::BLOCKS;
            let gathered = isa.gather(
                #[inline(always)]
                |part| isa.narrow().load_block(&block_of(at + part)),
            );
            isa.store(gathered, &mut registers[at..]);
        });
        registers
    }

    /// The inverse of [`Self::gather`].
    #[inline(always)]
    fn scatter(&self, registers: &Registers, mut put: impl FnMut(usize, Block)) {
        let isa = self.isa;
        unroll_long!(for lane in 0..(C::WIDTH) {
            let part = lane % I::BLOCKS;
            let block = isa.block(isa.load(&registers[lane - part..]), part);
            put(lane, isa.narrow().to_block(block));
        });
    }
}
