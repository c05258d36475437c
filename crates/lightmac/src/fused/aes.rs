//! AES-128 with AES instructions: a block is built, encrypted and summed in its register.
//!
//! A batch is eight registers. It starts at a count that is a multiple of its number of blocks, so
//! its counters are those of its first block XOR 0, 1, 2 and so on. The chunks before the first batch
//! and after the last go one at a time.

use bitlane_aes::Aes128Enc;
use bitlane_simd::{Aes, Aligned, Block, Encrypt, Isa, Narrow};
use bitlane_simd::{frame, outline, registers::load, table, unroll, unroll_long};
use bitlane_support::aes::instructions::{Fused, begin, round};
use bitlane_support::{init::KeyCore, partial, seam::KeyOf};
use cipher::Array;
use core::ops::Range;

/// Adds `chunks` to `v`, and returns how many: all of them, or none if `k1` has no AES instructions.
#[inline(always)]
pub fn absorb<const S: usize>(
    k1: &KeyOf<Aes128Enc>,
    before: u64,
    chunks: &[u8],
    v: &mut Block,
) -> usize {
    let chunks = Chunks::<S> {
        round_keys: k1.round_keys::<Encrypt>(),
        before,
        bytes: chunks,
    };
    let done = Absorb { chunks: &chunks, v }.try_on(k1.selection());
    done.map_or(0, |()| chunks.len())
}

struct Absorb<'a, const S: usize> {
    chunks: &'a Chunks<'a, S>,
    v: &'a mut Block,
}

impl<const S: usize> Fused for Absorb<'_, S> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        let (chunks, narrow) = (self.chunks, isa.narrow());
        let mut v = narrow.load_block(self.v);

        let mut batched = chunks.in_batches_of(8 * A::BLOCKS);
        // The chunks outside the batches. They do not depend on each other, so the CPU overlaps them.
        for i in 0..chunks.len() - batched.len() {
            let skipped = if i < batched.start { 0 } else { batched.len() };
            v ^= chunks.encrypt_one(narrow, i + skipped);
        }

        // However it is aligned, a range as long as two wide batches contains a whole one.
        if const { A::Widest::BLOCKS > A::BLOCKS } && batched.len() >= 16 * A::Widest::BLOCKS {
            let wide = chunks.in_batches_of(8 * A::Widest::BLOCKS);
            let before_wide = batched.start..wide.start;
            batched.start = wide.end;
            v ^= outline!(isa, {
                frame!(isa, chunks.sum_batches(isa, before_wide))
                    ^ frame!(isa, chunks.sum_batches(isa.widest(), wide))
            });
        }
        v ^= frame!(isa, chunks.sum_batches(isa, batched));
        *self.v = narrow.to_block(v);
    }
}

/// Whole chunks of a message under a counter of `S` bytes, and the key for them.
struct Chunks<'a, const S: usize> {
    round_keys: &'a [Aligned; 11],
    /// How many chunks of the message come before these.
    before: u64,
    bytes: &'a [u8],
}

impl<const S: usize> Chunks<'_, S> {
    /// The bytes in a chunk.
    const RATE: usize = 16 - S;

    #[inline(always)]
    fn len(&self) -> usize {
        self.bytes.len() / Self::RATE
    }

    /// The counter of the chunk at `index`. It wraps only for an index past the last chunk.
    #[inline(always)]
    fn counter(&self, index: usize) -> u128 {
        counter::<S>(self.before.wrapping_add(index as u64 + 1))
    }

    /// The indices of the chunks that fall into batches of `size`, a power of two.
    ///
    /// Index 0 is never one of them, since [`Self::blocks`] reads the `S` bytes before a chunk.
    #[inline(always)]
    fn in_batches_of(&self, size: usize) -> Range<usize> {
        let start = size - ((self.before + 1) % size as u64) as usize;
        let start = start.min(self.len());
        start..start + (self.len() - start) / size * size
    }

    /// The encryption of the chunk at `index`, behind its counter.
    #[inline(always)]
    fn encrypt_one<A: Aes>(&self, isa: A, index: usize) -> A::V {
        let chunk = &self.bytes[index * Self::RATE..][..Self::RATE];
        let block = isa.load_le(self.counter(index) | partial::read(chunk) << (8 * S));
        let keys = self.round_keys;
        let mut state = isa.begin::<Encrypt>(block, isa.splat(&keys[0]));
        unroll_long!(for i in 0..9 {
            state = isa.round::<Encrypt>(state, isa.splat(&keys[1 + i]));
        });
        isa.last_round::<Encrypt>(state, isa.splat(&keys[10]))
    }

    /// The XOR of the encryptions of the chunks at `indices`, which are whole batches.
    #[inline(always)]
    fn sum_batches<A: Aes>(&self, isa: A, indices: Range<usize>) -> Narrow<A> {
        if indices.is_empty() {
            return isa.narrow().zero();
        }
        let mut keys = [isa.zero(); 10];
        unroll_long!(for i in 0..10 {
            keys[i] = isa.splat(&self.round_keys[i]);
        });
        let mut counter_pairs = load::<A, 4>(isa, &COUNTER_PAIRS);
        unroll!(for i in 0..4 {
            // If LLVM saw constants, it would replace each `zip64` with two slower moves.
            counter_pairs[i] = isa.value_barrier(counter_pairs[i]);
        });

        // There are two sums, so that a last round need not wait for the one before it.
        let mut sums = [isa.zero(); 2];
        let (mut index, size) = (indices.start, 8 * A::BLOCKS);
        let mut bytes = &self.bytes[index * Self::RATE - S..indices.end * Self::RATE];
        let mut first_counter = isa.load_le(self.counter(index));
        while let Some(batch) = bytes.get(..S + size * Self::RATE) {
            (bytes, index) = (&bytes[size * Self::RATE..], index + size);
            let blocks = Self::blocks(isa, counter_pairs, batch);
            // A move from an integer to a vector is slow, so it starts a batch early.
            let next_counter = isa.value_barrier(isa.load_le(self.counter(index)));

            // One XOR into the first round key adds the first counter to every block.
            let first_key = isa.value_barrier(keys[0] ^ first_counter);
            let mut states = begin::<Encrypt, A, 8>(isa, blocks, [first_key; 8]);
            unroll_long!(for i in 0..9 {
                round::<Encrypt, A, 8>(isa, &mut states, keys[1 + i]);
            });
            // The sum takes the place of the last round key, which cancels over an even number of blocks.
            unroll!(for i in 0..8 {
                sums[i % 2] = isa.last_round::<Encrypt>(states[i], sums[i % 2]);
            });
            first_counter = next_counter;
        }
        isa.xor_blocks(sums[0] ^ sums[1])
    }

    /// The blocks of a batch in any order, with counters from 0. `batch` starts `S` bytes early.
    #[inline(always)]
    fn blocks<A: Aes>(isa: A, counter_pairs: [A::V; 4], batch: &[u8]) -> [A::V; 8] {
        let mut blocks = [isa.zero(); 8];
        if const { S == 8 } {
            let chunk_pairs = load::<A, 4>(isa, Block::slice_as_chunks(&batch[S..]).0);
            unroll!(for i in 0..4 {
                [blocks[2 * i], blocks[2 * i + 1]] = isa.zip64(counter_pairs[i], chunk_pairs[i]);
            });
        } else {
            // Of the 16 bytes that end with a chunk, the first `S` make way for its counter.
            let chunk_mask = isa.splat(const { &Aligned((u128::MAX << (8 * S)).to_le_bytes()) });
            unroll!(for i in 0..8 {
                let [mut unmasked, mut counters] = [[Block::default(); 4]; 2];
                unroll!(for lane in 0..(A::BLOCKS) {
                    let index = A::BLOCKS * i + lane;
                    unmasked[lane] = Block::slice_as_chunks(&batch[index * Self::RATE..]).0[0];
                    counters[lane] = Array(counter::<S>(index as u64).to_le_bytes());
                });
                blocks[i] = isa.load(&unmasked) & chunk_mask ^ isa.load(&counters);
            });
        }
        blocks
    }
}

/// The block of a counter of `S` bytes and then zeros, as a little-endian integer.
#[inline(always)]
fn counter<const S: usize>(count: u64) -> u128 {
    (count << (64 - 8 * S)).swap_bytes().into()
}

/// The 64-bit counters from 0 to 31, two to a block.
const COUNTER_PAIRS: [Block; 16] =
    table!(for i in 0..16 => Array((((2 * i as u128) << 64) + 2 * i as u128 + 1).to_be_bytes()));
