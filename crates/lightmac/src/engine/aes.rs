//! AES-128. With AES instructions a block never leaves its register.

use super::HalfKey;
use super::{Sealed, WithBackends, own_cipher};
use crate::batches::counter;
use crate::chunks::Chunks;
use bitlane_aes::internal::{AesKey, Engine, Instructions, StitchedJob};
use bitlane_simd::{Aes, AesIsa, Backend, Block, Encrypt, Isa, Selection, registers::load, unroll};
use bitlane_support::{impl_zeroize_on_drop, init::KeyCore, partial};
use cipher::BlockSizeUser;
use cipher::consts::{U16, U32};

/// The [`Engine`](crate::Engine) for AES-128.
#[derive(Clone)]
pub struct Aes128Engine(AesKey<11, false>);

impl_zeroize_on_drop!([] Aes128Engine);

impl BlockSizeUser for Aes128Engine {
    type BlockSize = U16;
}

impl Sealed for Aes128Engine {
    type KeyPairSize = U32;
    type BlockRoom = [u8; 16];
    type BatchRoom = [u8; 16];
    const BATCH_CHUNKS: usize = 1;

    fn expand(key: HalfKey<'_>) -> Self {
        Self::new(key, AesIsa::detect_fastest())
    }

    fn encrypt(&self, blocks: &mut [Block]) {
        own_cipher::encrypt(&self.0, blocks);
    }

    /// The named types' widths go through functions that are not generic, and so compile here.
    #[inline]
    fn absorb<const S: usize>(&self, chunks: Chunks<'_, U16, S>, sum: &mut Block) {
        match S {
            8 => self.absorb_s64(chunks.cast(), sum),
            4 => self.absorb_s32(chunks.cast(), sum),
            _ => self.absorb_any(chunks, sum),
        }
    }
}

impl WithBackends for Aes128Engine {
    fn expand_for(key: HalfKey<'_>, backend: Backend) -> Option<Self> {
        Some(Self::new(key, AesIsa::detect(backend)?))
    }

    fn backend(&self) -> Backend {
        self.0.selection().backend()
    }
}

impl Aes128Engine {
    fn new(key: HalfKey<'_>, isa: AesIsa) -> Self {
        Self(own_cipher::expand(key, isa))
    }

    fn absorb_s64(&self, chunks: Chunks<'_, U16, 8>, sum: &mut Block) {
        self.absorb_any(chunks, sum);
    }

    fn absorb_s32(&self, chunks: Chunks<'_, U16, 4>, sum: &mut Block) {
        self.absorb_any(chunks, sum);
    }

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

/// The 64-bit counters from 0 to 15, back to back.
const SMALL_COUNTERS: [Block; 8] = {
    let mut blocks: [Block; 8] = [cipher::Array([0; 16]); 8];
    let mut count = 0;
    while count < 16 {
        blocks[count / 2].0[count % 2 * 8 + 7] = count as u8;
        count += 1;
    }
    blocks
};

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
        if !batched.is_empty() {
            let mut summing = engine.summing();
            let mut counters = load::<A, 4>(isa, &SMALL_COUNTERS);
            unroll!(for i in 0..4 {
                // A constant would tempt LLVM to trade each zip for two slower moves.
                counters[i] = isa.opaque(counters[i]);
            });
            let mut batches = chunks.batches(width);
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
                let next_base = isa.opaque(batches.next_base(isa));
                summing.add(blocks, base);
                base = next_base;
            }
            sum ^= summing.total();
        }
        *self.sum = narrow.to_block(sum);
        self.done = true;
    }
}
