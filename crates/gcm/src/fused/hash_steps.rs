//! The GHASH of one batch, cut into nine steps that go between the rounds of AES.

use crate::ghash::{powers::Powers, sum::Sum};
use bitlane_simd::{Block, carryless::Carryless};

pub struct HashSteps<'a, C: Carryless, const N: usize> {
    powers: Powers<'a, C, N>,
    blocks: &'a [Block],
    state: C::V,
    sum: Sum<C>,
}

impl<'a, C: Carryless, const N: usize> HashSteps<'a, C, N> {
    #[inline(always)]
    pub fn new(powers: Powers<'a, C, N>, state: C::V, blocks: &'a [Block]) -> Self {
        Self {
            powers: powers.pointer_barrier(),
            blocks: &blocks[..8 * C::BLOCKS],
            state,
            sum: Sum::zero(powers.isa),
        }
    }

    /// Does one of the steps `0..9`, and returns the state. Four steps multiply two registers each,
    /// and the last reduces their sum to the new state.
    #[inline(always)]
    pub fn step(&mut self, step: usize) -> C::V {
        let isa = self.powers.isa;
        match step {
            0 | 2 | 4 | 6 => {
                let carried = if step == 0 { self.state } else { isa.zero() };
                let blocks = &self.blocks[step * C::BLOCKS..];
                self.sum
                    .add_two(carried, blocks, self.powers.down_from(blocks.len()));
            }
            8 => self.state = isa.value_barrier(self.sum.state()),
            _ => (),
        }
        self.state
    }
}
