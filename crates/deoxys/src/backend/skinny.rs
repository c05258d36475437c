//! SKINNY-128-256 in the place of Deoxys-BC.

use crate::engine::{Engine, EngineKey, Job, Outcome, Tweaked};
use crate::pass::Pass;
use bitlane_simd::{Block, Direction, Isa, Portable};
use bitlane_skinny::internal::{BatchSize, TweakKey256};
use cipher::typenum::Unsigned;

const BATCH: usize = BatchSize::USIZE;

/// The cipher takes so much longer than the mode that one copy of that serves every backend.
impl EngineKey for TweakKey256 {
    #[inline(always)]
    fn with_engine<J: Job>(&self, job: J) -> J::Output {
        job.run(self)
    }
}

/// It only encrypts, which is all that Deoxys-II asks.
impl Engine for &TweakKey256 {
    type Isa = Portable;

    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    fn one<D: Direction>(self, tweak: u128, block: u128) -> u128 {
        const { assert!(!D::DECRYPT) };
        let mut blocks = [Portable.to_block(block)];
        self.encrypt_counting(&Portable.to_block(tweak), &mut blocks);
        Portable.load(&blocks)
    }

    #[inline(never)]
    fn run<P: Pass>(self, tweak: u128, mut pass: P, rest: Option<Tweaked<u128>>) -> Outcome<u128> {
        const { assert!(!P::Direction::DECRYPT) };
        let (isa, count) = (Portable, pass.blocks());
        let (mut sum, mut done) = (0, 0);
        let whole = count - count % BATCH;
        if whole > 0
            && let Some(bulk) = pass.as_bulk()
            && let Some(bulk_sum) = self.bulk(&isa.to_block(tweak), bulk, whole)
        {
            (sum, done) = (isa.load_block(&bulk_sum), whole);
        }

        let mut buffer = [Block::default(); BATCH];
        for first in (done..count).step_by(BATCH) {
            let blocks = &mut buffer[..BATCH.min(count - first)];
            for (i, block) in blocks.iter_mut().enumerate() {
                *block = isa.to_block(pass.input::<_, 1>(isa, first + i)[0]);
            }
            // `first + i` is `first ^ i`, since a batch is a power of two.
            self.encrypt_counting(&isa.to_block(tweak ^ isa.load_be(first as u128)), blocks);
            for (i, block) in blocks.iter().enumerate() {
                sum ^= pass.output(isa, first + i, [isa.load_block(block)]);
            }
        }
        let rest = self.encrypt_rest(rest, None);
        Outcome { sum, rest }
    }
}
