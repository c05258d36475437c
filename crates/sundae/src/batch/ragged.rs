//! The turns in which lanes differ: from the last block of the shortest string to that of the longest.

use super::lanes::{Blocks, Lanes};
use crate::block::{add_to_last, end_string, last_len, read_last};
use crate::cipher::{Chain, ChainJob, Cipher, MAX_LANES};
use crate::mode;
use bitlane_simd::{Aligned, Block, Cursors, Isa};

/// What a chain does with each lane's string.
pub trait Pass {
    /// The bytes in the string.
    fn len(&self, lane: usize) -> usize;

    /// Takes block number `turn`, which is not the last, and returns the next pending block.
    fn block<I: Isa>(&mut self, isa: I, lane: usize, turn: usize, encrypted: I::V) -> I::V;

    /// The same for the last block.
    fn last_block<I: Isa>(&mut self, isa: I, lane: usize, encrypted: I::V) -> I::V;

    /// Takes all the blocks from number `turn` on, outside the lanes.
    fn alone(&mut self, key: &impl Cipher, lane: usize, turn: usize, pending: &mut Aligned);
}

/// Takes each string from block number `turn` to its end. A lane that is there keeps its pending block.
#[inline(always)]
pub fn finish<I: Isa>(
    isa: I,
    lanes: &mut dyn Lanes,
    keys: &[&impl Cipher],
    too_few: usize,
    blocks: &mut [Blocks; 2],
    mut pass: impl Pass,
    mut turn: usize,
) {
    let count = keys.len().min(MAX_LANES);
    loop {
        let ([pending, encrypted], mut busy) = (&mut *blocks, 0);
        for lane in 0..count {
            let (len, v) = (pass.len(lane), isa.splat(&encrypted[lane]));
            if len > 16 * turn + 16 {
                pending[lane] = isa.to_aligned(pass.block(isa, lane, turn, v));
                busy += 1;
            } else if len > 16 * turn {
                pending[lane] = isa.to_aligned(pass.last_block(isa, lane, v));
            }
        }
        turn += 1;
        if busy == 0 {
            return;
        } else if busy <= too_few {
            break;
        }
        lanes.encrypt(blocks);
    }
    for lane in 0..count {
        if pass.len(lane) > 16 * turn {
            pass.alone(keys[lane], lane, turn, &mut blocks[0][lane]);
        }
    }
}

/// The chain of a tag, on headers or on messages.
pub struct Absorb<'a>(pub &'a [&'a [u8]; MAX_LANES]);

impl Pass for Absorb<'_> {
    #[inline(always)]
    fn len(&self, lane: usize) -> usize {
        self.0[lane].len()
    }

    #[inline(always)]
    fn block<I: Isa>(&mut self, isa: I, lane: usize, turn: usize, encrypted: I::V) -> I::V {
        encrypted ^ isa.load_block(&Block::slice_as_chunks(self.0[lane]).0[turn])
    }

    #[inline(always)]
    fn last_block<I: Isa>(&mut self, isa: I, lane: usize, encrypted: I::V) -> I::V {
        let string = self.0[lane];
        end_string(
            isa,
            encrypted ^ read_last(isa, string),
            last_len(string.len()),
        )
    }

    #[inline(never)]
    fn alone(&mut self, key: &impl Cipher, lane: usize, turn: usize, pending: &mut Aligned) {
        key.with_chains(AbsorbAlone(pending, &self.0[lane][16 * turn..]));
    }
}

struct AbsorbAlone<'a>(&'a mut Aligned, &'a [u8]);

impl ChainJob for AbsorbAlone<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) {
        *self.0 = isa.to_aligned(mode::absorb(isa, one, isa.splat(self.0), self.1));
    }
}

/// The chain of a keystream.
pub struct AddKeystream<'a, 'b>(pub &'a mut [&'b mut [u8]; MAX_LANES]);

impl Pass for AddKeystream<'_, '_> {
    #[inline(always)]
    fn len(&self, lane: usize) -> usize {
        self.0[lane].len()
    }

    #[inline(always)]
    fn block<I: Isa>(&mut self, isa: I, lane: usize, turn: usize, keystream: I::V) -> I::V {
        let block = &mut Block::slice_as_chunks_mut(self.0[lane]).0[turn];
        *block = isa.to_block(isa.load_block(block) ^ keystream);
        keystream
    }

    #[inline(always)]
    fn last_block<I: Isa>(&mut self, isa: I, lane: usize, keystream: I::V) -> I::V {
        add_to_last(isa, keystream, self.0[lane]);
        keystream
    }

    #[inline(never)]
    fn alone(&mut self, key: &impl Cipher, lane: usize, turn: usize, pending: &mut Aligned) {
        key.with_chains(AddKeystreamAlone(pending, &mut self.0[lane][16 * turn..]));
    }
}

struct AddKeystreamAlone<'a>(&'a Aligned, &'a mut [u8]);

impl ChainJob for AddKeystreamAlone<'_> {
    type Output = ();

    #[inline(always)]
    fn run<I: Isa>(self, isa: I, one: impl Chain<I::V, 1>, _: impl Chain<I::V, 2>) {
        mode::add_keystream(isa, one, isa.splat(self.0), Cursors::of(self.1.into()));
    }
}
