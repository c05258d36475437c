//! What every backend does, and the split of a run of blocks into batches and single blocks.

use crate::definition::Course;
use crate::key::Keys;
use bitlane_simd::Block;
use cipher::{InOut, InOutBuf};

/// A big-endian counter in the last bytes of a block. All of it may be secret.
#[derive(Clone, Copy)]
pub struct Counter {
    pub block: u128,
    /// The bits that count. They are whole bytes, and at least one.
    pub mask: u128,
}

impl Counter {
    /// The counter `steps` later.
    #[inline(always)]
    pub fn plus(self, steps: usize) -> Self {
        let counted = self.block.wrapping_add(steps as u128);
        let block = self.block & !self.mask | counted & self.mask;
        Self { block, ..self }
    }
}

/// Camellia on one instruction set. Each method enters the features itself.
pub trait Engine: Copy {
    /// The blocks in a batch.
    const WIDTH: usize;
    /// The fewest blocks for which a padded batch beats single blocks.
    const FEWEST: usize;

    /// Runs the key schedule.
    fn expand(self, key: &[u8], keys: &mut Keys);

    /// Transforms one block, with the least latency.
    fn one(self, keys: &Keys, course: Course, block: InOut<'_, '_, Block>);

    /// Transforms the blocks; or, given a counter, adds to them its transformed values.
    fn batches(
        self,
        keys: &Keys,
        course: Course,
        counter: Option<&Counter>,
        blocks: InOutBuf<'_, '_, Block>,
    );

    /// [`Self::batches`], or single blocks where that is faster.
    #[inline(always)]
    fn many(
        self,
        keys: &Keys,
        course: Course,
        counter: Option<Counter>,
        blocks: InOutBuf<'_, '_, Block>,
    ) {
        let (len, tail) = (blocks.len(), blocks.len() % Self::WIDTH);
        let batched = if tail < Self::FEWEST { len - tail } else { len };
        let (batches, singles) = blocks.split_at(batched);
        if batched > 0 {
            self.batches(keys, course, counter.as_ref(), batches);
        }
        for (i, mut block) in (batched..).zip(singles) {
            if let Some(counter) = counter {
                let mut keystream = Block::from(counter.plus(i).block.to_be_bytes());
                self.one(keys, course, (&mut keystream).into());
                block.xor_in2out(&keystream);
            } else {
                self.one(keys, course, block);
            }
        }
    }
}
