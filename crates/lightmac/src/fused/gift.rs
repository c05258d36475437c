//! GIFT-128 with a 64-bit counter: the blocks of a long message are built in vectors.
//!
//! With AVX2, building them one at a time would add about 5% to the time of encrypting them.

use bitlane_gift::Gift128;
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::{Aligned, Backend, Block, Block128, HAS_VECTORS, Portable, Selection, outline};
use bitlane_simd::{Shuffle, ShuffleMethods, table};
use bitlane_support::init::KeyCore;
use bitlane_support::seam::{Encrypt128, KeyOf};
use cipher::Array;

/// Adds chunks from the start of `chunks` to `v`, and returns how many. That may be none.
#[inline(always)]
pub fn absorb<const S: usize>(
    k1: &KeyOf<Gift128>,
    before: u64,
    chunks: &[u8],
    v: &mut Block,
) -> usize {
    // Fewer chunks would not repay setting the buffer to zero.
    if const { S == 8 && HAS_VECTORS }
        && chunks.len() > 8 * 64
        && k1.selection().backend() != Backend::Portable
    {
        let chunks = &chunks[..chunks.len() / STEP * STEP];
        *v = (sum(k1, before, chunks) ^ Block128::from(*v)).into();
        chunks.len() / 8
    } else {
        0
    }
}

/// A number of bytes that fills whole registers on every backend.
const STEP: usize = 64;

/// The XOR of the encryptions of `chunks`, which fill whole registers.
fn sum(k1: &KeyOf<Gift128>, mut before: u64, chunks: &[u8]) -> Block128 {
    outline!(Portable, callee_stack: 2048, {
        let (mut buffer, mut sum) = ([Block::default(); 256], Block128::ZERO);
        for group in chunks.chunks(8 * buffer.len()) {
            let blocks = &mut buffer[..group.len() / 8];
            k1.selection().dispatch(BuildBlocks {
                before,
                chunk_pairs: Block::slice_as_chunks(group).0,
                blocks,
            });
            sum ^= k1.sum(blocks);
            before += blocks.len() as u64;
        }
        sum
    })
}

/// Puts each chunk behind its counter. The blocks come out in another order, which a sum ignores.
struct BuildBlocks<'a> {
    before: u64,
    chunk_pairs: &'a [Block],
    blocks: &'a mut [Block],
}

impl ShuffleMethods for BuildBlocks<'_> {
    type Output = ();

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) {
        const TO_BIG_ENDIAN: Aligned = table!(|byte| byte ^ 7);
        /// The numbers from 1 to 8, in lanes of 64 bits.
        const FROM_ONE: [Block; 4] = table!(for i in 0..4 => Array(((2 * i as u128 + 2) << 64 | (2 * i as u128 + 1)).to_le_bytes()));

        let step = isa.load_le(in_both_lanes(2 * I::BLOCKS as u64));
        let mut counts = isa
            .load_le(in_both_lanes(self.before))
            .add64(isa.load(&FROM_ONE));
        let outputs = self.blocks.chunks_exact_mut(2 * I::BLOCKS);
        for (pairs, output) in self.chunk_pairs.chunks_exact(I::BLOCKS).zip(outputs) {
            let counters = isa.shuffle_bytes(counts, &TO_BIG_ENDIAN);
            let [even, odd] = isa.zip64(counters, isa.load(pairs));
            isa.store(even, output);
            isa.store(odd, &mut output[I::BLOCKS..]);
            counts = counts.add64(step);
        }
    }

    #[inline(always)]
    fn portable(self) {
        unreachable!("`absorb` leaves this backend's chunks to the mode")
    }
}

/// A block of two 64-bit lanes that both hold `count`, as a little-endian integer.
#[inline(always)]
fn in_both_lanes(count: u64) -> u128 {
    u128::from(count) << 64 | u128::from(count)
}
