//! What every backend does.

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
        // On MSP430 a wider sum branches on its carries. GCM's counter, which may be secret, fits.
        let counted = if cfg!(target_pointer_width = "16") && self.mask >> 32 == 0 {
            (self.block as u32).wrapping_add(steps as u32).into()
        } else {
            self.block.wrapping_add(steps as u128)
        };
        let block = self.block & !self.mask | counted & self.mask;
        Self { block, ..self }
    }
}

/// Camellia on one instruction set. Each method enters the features itself.
pub trait Engine: Copy {
    /// The blocks in a batch.
    const WIDTH: usize;
    /// So many blocks take little longer than a batch. A power of two.
    const SPAN: usize = Self::WIDTH;
    /// The fewest blocks past whole spans for which padding beats single blocks.
    const FEWEST: usize;
    /// Whether it has [`Self::two`].
    const PAIRS: bool = false;

    /// Runs the key schedule.
    fn expand(self, key: &[u8], groups: usize, keys: &mut Keys);

    /// Transforms one block, with the least latency.
    fn one(self, keys: &Keys, course: Course, block: InOut<'_, '_, Block>);

    /// Transforms two blocks in the time of one.
    fn two(self, _: &Keys, _: Course, _: &mut [Block; 2]) {
        unreachable!("only an engine with `PAIRS` is asked");
    }

    /// Transforms the blocks; or, given a counter, adds to them its transformed values.
    fn batches(
        self,
        keys: &Keys,
        course: Course,
        counter: Option<&Counter>,
        blocks: InOutBuf<'_, '_, Block>,
    );
}
