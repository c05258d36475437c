//! SKINNY-128-256 in the place of Deoxys-BC.

use crate::engine::{Engine, EngineKey, Job, Outcome, Tweaked};
use crate::pass::Pass;
use bitlane_simd::{Block, Direction, Isa, Portable, ShuffleIsa};
use bitlane_skinny::internal::{BatchSize, TweakKey256};
use cipher::typenum::Unsigned;

/// The blocks that go to the cipher at a time. Its vector code sets up tables for each call.
const CHUNK: usize = BatchSize::USIZE * if ShuffleIsa::MAX_BLOCKS > 0 { 4 } else { 1 };

/// The cipher takes so much longer than the mode that one copy of that serves every backend.
impl EngineKey for TweakKey256 {
    #[inline(always)]
    fn with_engine<J: Job>(&self, job: J) -> J::Output {
        job.run(self)
    }
}

impl Engine for &TweakKey256 {
    type Isa = Portable;

    #[inline(always)]
    fn isa(self) -> Portable {
        Portable
    }

    fn one<D: Direction>(self, tweak: u128, block: u128) -> u128 {
        let mut blocks = [Portable.to_block(block)];
        self.counting::<D>(&Portable.to_block(tweak), &mut blocks);
        Portable.load(&blocks)
    }

    #[inline(never)]
    fn run<P: Pass>(self, tweak: u128, mut pass: P, rest: Option<Tweaked<u128>>) -> Outcome<u128> {
        let (isa, count) = (Portable, pass.blocks());
        let mut sum = 0;
        let mut buffer = [Block::default(); CHUNK];
        for first in (0..count).step_by(CHUNK) {
            let blocks = &mut buffer[..CHUNK.min(count - first)];
            for (i, block) in blocks.iter_mut().enumerate() {
                *block = isa.to_block(pass.input::<_, 1>(isa, first + i)[0]);
            }
            // `first + i` is `first ^ i`, since a chunk is a power of two.
            const { assert!(CHUNK.is_power_of_two()) };
            let tweak = isa.to_block(tweak ^ isa.load_be(first as u128));
            self.counting::<P::Direction>(&tweak, blocks);
            for (i, block) in blocks.iter().enumerate() {
                sum ^= pass.output(isa, first + i, [isa.load_block(block)]);
            }
        }
        let rest = self.encrypt_rest(rest, None);
        Outcome { sum, rest }
    }
}
