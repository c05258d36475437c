//! The seam for many chains side by side, each in a *lane*. That fills the units which a single
//! chain leaves idle.

use super::{Chain, Feedback128};
use bitlane_simd::{Block, Block128, Isa, enter, frame, outline, unroll, unroll_long};
use cipher::Array;
use core::ops::Deref;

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
    /// The lanes of this key's backend, or `None` if it has none. `one_key` says whether all the
    /// chains have this key.
    fn capacity(&self, one_key: bool) -> Option<Capacity>;

    /// Hints that this key will soon be given to a lane.
    fn prefetch(&self);

    /// Calls `work` with the lanes of this key's backend. Each lane has its key from `own_keys`, or
    /// this key if that is `None`. Every key must have a [`Self::capacity`].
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
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct InRegisters<I, C> {
    pub isa: I,
    pub chain: C,
}

#[allow(clippy::needless_range_loop, reason = "one index serves every lane")]
impl<I: Isa, C: Chain> Lanes for InRegisters<I, C> {
    fn encrypt(&self, x: &LaneBlocks, v: &mut LaneBlocks) {
        enter!(self.isa, {
            let v = &mut v[..C::WIDTH];
            v.copy_from_slice(&x[..C::WIDTH]);
            frame!(
                self.isa,
                self.chain.encrypt_blocks(Block128::as_blocks_mut(v))
            );
        });
    }

    fn cbc_mac(&self, x: &mut LaneBlocks, blocks: &[&[Block]; MAX_LANES], count: usize) {
        outline!(self.isa, {
            let (Self { isa, chain }, x) = (*self, Block128::as_blocks_mut(x));
            // Written out, so that LLVM sees that all have one length and drops the loop's checks.
            let mut strings = [&[][..]; MAX_LANES];
            unroll_long!(for lane in 0..(C::WIDTH) {
                strings[lane] = &blocks[lane][..count];
            });
            let mut state = frame!(isa, chain.pack(x));
            for i in 0..count {
                state = frame!(isa, chain.encrypt(state));
                let input = gather::<I, C>(isa, &strings, i);
                state = chain.xor(state, frame!(isa, chain.pack(&input)));
            }
            frame!(isa, chain.unpack(state, x));
        });
    }

    fn ofb(&self, x: &mut LaneBlocks, blocks: &mut [&mut [Block]; MAX_LANES], count: usize) {
        outline!(self.isa, {
            let (Self { isa, chain }, x) = (*self, Block128::as_blocks_mut(x));
            let mut strings: [&mut [Block]; MAX_LANES] = Default::default();
            let mut blocks = blocks.iter_mut();
            unroll_long!(for lane in 0..(C::WIDTH) {
                strings[lane] = &mut blocks.next().expect("each lane has a string")[..count];
            });
            let mut state = frame!(isa, chain.pack(x));
            let mut keystream = ZEROS;
            for i in 0..count {
                state = frame!(isa, chain.encrypt(state));
                let input = gather::<I, C>(isa, &strings, i);
                frame!(isa, chain.unpack(state, &mut keystream));
                unroll!(for register in 0..(C::WIDTH / I::BLOCKS) {
                    let at = register * I::BLOCKS;
                    let sum = isa.load(&input[at..]) ^ isa.load(&keystream[at..]);
                    scatter(isa, sum, &mut strings[at..], i);
                });
            }
            frame!(isa, chain.unpack(state, x));
        });
    }
}

/// Room for the blocks of all lanes. If it is accessed only by whole registers, LLVM keeps it in those.
const ZEROS: [Block; MAX_LANES] = [Array([0; 16]); MAX_LANES];

/// Block `i` of each lane.
#[inline(always)]
fn gather<I: Isa, C: Chain>(
    isa: I,
    strings: &[impl Deref<Target = [Block]>; MAX_LANES],
    i: usize,
) -> [Block; MAX_LANES] {
    let mut blocks = ZEROS;
    unroll!(for register in 0..(C::WIDTH / I::BLOCKS) {
        let at = register * I::BLOCKS;
        let gathered = isa.gather(
            #[inline(always)]
            |part| isa.narrow().load_block(&strings[at + part][i]),
        );
        isa.store(gathered, &mut blocks[at..]);
    });
    blocks
}

/// Stores block `j` of `register` to `strings[j][i]`.
#[inline(always)]
fn scatter<I: Isa>(isa: I, mut register: I::V, strings: &mut [&mut [Block]], i: usize) {
    if const { I::BLOCKS > 1 } {
        // Otherwise LLVM splits the operations that made the register, and spills their halves.
        register = isa.value_barrier(register);
    }
    unroll!(for part in 0..(I::BLOCKS) {
        strings[part][i] = isa.narrow().to_block(isa.block(register, part));
    });
}
