//! The end of a pass in wide registers, where each block has a tweak of its own.
//!
//! That costs a shuffle more in each round than a batch does. But a register need not be full, and
//! its spare places take the extra block.

use super::one_block;
use crate::engine::{Outcome, Tweaked};
use crate::{pass::Pass, place::Place};
use bitlane_simd::{Aes, Aligned, Direction, Encrypt, Isa, Narrow, frame, unroll};

/// Runs `pass` from block `first` to its end, and encrypts `rest`.
#[inline(always)]
pub fn run<A: Aes<Narrow: Aes>, P: Pass, const KEYS: usize>(
    isa: A,
    key_parts: &[Aligned; KEYS],
    (tweak, pass, mut first): (Narrow<A>, &mut P, usize),
    mut rest: Option<Tweaked<Narrow<A>>>,
) -> Outcome<Narrow<A>> {
    let (narrow, end) = (isa.narrow(), pass.blocks());
    let zero = narrow.zero();
    let mut outcome = Outcome {
        sum: zero,
        rest: zero,
    };
    let spare = rest.unwrap_or(Tweaked {
        tweak: zero,
        block: zero,
    });
    while first < end {
        let count = end - first;
        let tweaks = isa.gather(
            #[inline(always)]
            |i| match i < count {
                true => tweak ^ narrow.load_be((first + i) as u128),
                false => spare.tweak,
            },
        );
        let blocks = isa.gather(
            #[inline(always)]
            |i| match i < count {
                true => pass.input::<_, 1>(narrow, Place::at(first + i))[0],
                false => spare.block,
            },
        );
        let results = frame!(
            isa,
            one_block::transform::<P::Direction, A, KEYS>(isa, isa, key_parts, tweaks, blocks)
        );
        unroll!(for i in 0..(A::BLOCKS) {
            if i < count {
                outcome.sum ^= pass.output(narrow, Place::at(first + i), [isa.block(results, i)]);
            }
        });
        if count < A::BLOCKS && !P::Direction::DECRYPT && rest.take().is_some() {
            outcome.rest = isa.block(results, A::BLOCKS - 1);
        }
        first += A::BLOCKS;
    }
    if let Some(Tweaked { tweak, block }) = rest {
        outcome.rest =
            one_block::transform::<Encrypt, _, KEYS>(narrow, narrow, key_parts, tweak, block);
    }
    outcome
}
