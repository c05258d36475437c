//! AES-128. With AES instructions a block never leaves its register.

use super::{Sealed, own_cipher::own_engine};
use crate::batches::counter;
use crate::chunks::Chunks;
use bitlane_aes::internal::{AesKey, Engine, Instructions, StitchedJob};
use bitlane_simd::{Aes, AesIsa, Block, Encrypt, Isa, Narrow};
use bitlane_simd::{frame, outline, registers::load, table, unroll};
use bitlane_support::partial;
use cipher::{Array, consts::U16};
use core::ops::Range;

/// The [`Engine`](crate::Engine) for AES-128.
#[derive(Clone)]
pub struct Aes128Engine(AesKey<11, false>);

own_engine!(Aes128Engine on AesIsa, batch: 1, room: 16, named: 8 => absorb_s64, 4 => absorb_s32);

impl Aes128Engine {
    #[inline(always)]
    fn absorb_any<const S: usize>(&self, chunks: Chunks<'_, U16, S>, sum: &mut Block) {
        let mut job = Absorb {
            chunks: &chunks,
            sum,
            done: false,
        };
        self.0.if_stitched(&mut job);
        if !job.done {
            chunks.absorb_staged(0..chunks.len(), |blocks| self.encrypt(blocks), sum);
        }
    }
}

/// The 64-bit counters from 0 to 31, back to back.
const SMALL_COUNTERS: [Block; 16] =
    table!(for i in 0..16 => Array((((2 * i as u128) << 64) + 2 * i as u128 + 1).to_be_bytes()));

struct Absorb<'a, const S: usize> {
    chunks: &'a Chunks<'a, U16, S>,
    sum: &'a mut Block,
    done: bool,
}

impl<const S: usize> StitchedJob for &mut Absorb<'_, S> {
    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>, const KEYS: usize>(self, engine: Instructions<'_, A, KEYS>) {
        let (isa, narrow, width) = (engine.isa(), engine.isa().narrow(), 8 * A::BLOCKS);
        let (chunks, batched) = (self.chunks, self.chunks.batched(width));
        let mut sum = narrow.load_block(self.sum);

        // These are independent, so the CPU overlaps them.
        for index in chunks.around(batched.clone()) {
            let block =
                counter::<S>(chunks.count(index)) | partial::read(chunks.chunk(index)) << (8 * S);
            sum ^= engine.one::<Encrypt>(narrow.load_le(block));
        }
        if const { A::Widest::BLOCKS > A::BLOCKS } && batched.len() >= 4 * width {
            let (wide, [before, after]) = chunks.widened(batched, 8 * A::Widest::BLOCKS);
            sum ^= outline!(isa, {
                frame!(isa, sum_batches(engine, chunks, before))
                    ^ frame!(isa, sum_batches(engine.widest(), chunks, wide))
                    ^ frame!(isa, sum_batches(engine, chunks, after))
            });
        } else {
            sum ^= frame!(isa, sum_batches(engine, chunks, batched));
        }
        *self.sum = narrow.to_block(sum);
        self.done = true;
    }
}

/// The sum of the encryptions of the chunks at `indices`, which are whole batches.
#[inline(always)]
fn sum_batches<A: Aes<Narrow: Aes>, const KEYS: usize, const S: usize>(
    engine: Instructions<'_, A, KEYS>,
    chunks: &Chunks<'_, U16, S>,
    indices: Range<usize>,
) -> Narrow<A> {
    let isa = engine.isa();
    if indices.is_empty() {
        return isa.narrow().zero();
    }
    let mut summing = engine.summing();
    let mut counters = load::<A, 4>(isa, &SMALL_COUNTERS);
    unroll!(for i in 0..4 {
        // A constant would tempt LLVM to trade each zip for two slower moves.
        counters[i] = isa.value_barrier(counters[i]);
    });
    let mut batches = chunks.batches(indices, 8 * A::BLOCKS);
    let mut base = batches.next_base(isa);
    while let Some(windows) = batches.next() {
        let mut blocks = [isa.zero(); 8];
        if S == 8 {
            let pairs = load::<A, 4>(isa, windows.chunks());
            unroll!(for i in 0..4 {
                [blocks[2 * i], blocks[2 * i + 1]] = isa.zip64(counters[i], pairs[i]);
            });
        } else {
            unroll!(for i in 0..8 {
                blocks[i] = windows.register(isa, i, isa.zero());
            });
        }
        // The way from an integer to a vector is long, so it is taken a batch early.
        let next_base = isa.value_barrier(batches.next_base(isa));
        summing.add(blocks, base);
        base = next_base;
    }
    summing.total()
}
