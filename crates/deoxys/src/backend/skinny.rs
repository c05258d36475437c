//! SKINNY-128-256 in the place of Deoxys-BC.

use crate::engine::{Engine, EngineKey, Job, Outcome, Tweaked};
use crate::{pass::Pass, place::Place};
use bitlane_simd::{Backend, Block, Direction, Encrypt, Isa, Portable, SMALL_CORE, Selection};
use bitlane_skinny::internal::{BatchSize, TweakKey256};
use bitlane_support::init::KeyCore;
use cipher::typenum::Unsigned;

/// The widest batch. With AVX-512 it is twice what modes are asked for.
const BATCH: usize = BatchSize::USIZE << cfg!(target_arch = "x86_64") as u32;

/// Fewer blocks than this share a call with the partial one. More would lose too much, since that
/// call cannot make use of counting tweaks.
fn few(key: &TweakKey256) -> usize {
    match key.selection().backend() {
        Backend::Avx512 => BATCH,
        Backend::Avx2 => BATCH / 2,
        _ => BATCH.min(16),
    }
}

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
        let batch = few(self).max(BatchSize::USIZE);
        let whole = count & !(batch - 1);
        if whole > 0
            && let Some(bulk) = pass.as_bulk()
            && let Some(bulk_sum) = self.bulk(&isa.to_block(tweak), bulk, whole)
        {
            (sum, done) = (isa.load_block(&bulk_sum), whole);
        }

        let (mut buffer, mut in_batch) = ([Block::default(); BATCH], None);
        for first in (done..count).step_by(batch) {
            let len = batch.min(count - first);
            for (i, block) in buffer[..len].iter_mut().enumerate() {
                *block = isa.to_block(pass.input::<_, 1>(isa, Place::at(first + i))[0]);
            }
            // `first + i` is `first ^ i`, since a batch is a power of two.
            let tweak = tweak ^ isa.load_be(first as u128);
            match rest {
                Some(rest) if !SMALL_CORE && len < few(self) => {
                    in_batch = Some(encrypt_beside(self, tweak, &mut buffer[..=len], rest));
                }
                _ => self.encrypt_counting(&isa.to_block(tweak), &mut buffer[..len]),
            }
            for (i, block) in buffer[..len].iter().enumerate() {
                sum ^= pass.output(isa, Place::at(first + i), [isa.load_block(block)]);
            }
        }
        let rest = self.encrypt_rest(rest, in_batch);
        Outcome { sum, rest }
    }
}

/// Encrypts `blocks` under tweaks that count, with `rest` in the last place, and returns that one.
fn encrypt_beside(
    key: &TweakKey256,
    tweak: u128,
    blocks: &mut [Block],
    rest: Tweaked<u128>,
) -> u128 {
    let (isa, last) = (Portable, blocks.len() - 1);
    let mut tweaks = [Block::default(); BATCH];
    for (i, place) in tweaks[..last].iter_mut().enumerate() {
        *place = isa.to_block(tweak ^ isa.load_be(i as u128));
    }
    (tweaks[last], blocks[last]) = (isa.to_block(rest.tweak), isa.to_block(rest.block));
    key.each::<Encrypt>(&tweaks[..=last], blocks.into())
        .expect("a tweak for each block");
    isa.load_block(&blocks[last])
}
