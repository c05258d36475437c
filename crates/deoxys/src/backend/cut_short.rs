//! The last batch of a pass, whose blocks may end before its registers do.

use crate::pass::Pass;
use bitlane_simd::{Block, Isa, unroll};

/// The same pass, but spare places get a copy of the last block, and their results are dropped.
pub struct CutShort<'p, P>(pub &'p mut P);

impl<P: Pass> Pass for CutShort<'_, P> {
    type Direction = P::Direction;
    const FIXED_INPUT: bool = P::FIXED_INPUT;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.0.blocks()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, first: usize) -> [I::V; N] {
        let [last] = self.0.input(isa.narrow(), self.blocks() - 1);
        let mut registers = [isa.broadcast(last); N];
        unroll!(for i in 0..N {
            let at = first + i * I::BLOCKS;
            if P::FIXED_INPUT || at + I::BLOCKS > self.blocks() {
                return registers;
            }
            [registers[i]] = self.0.input(isa, at);
        });
        registers
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(&mut self, isa: I, first: usize, results: [I::V; N]) -> I::V {
        let (mut sum, mut result) = (isa.zero(), isa.zero());
        'whole_registers: {
            unroll!(for i in 0..N {
                let at = first + i * I::BLOCKS;
                result = results[i];
                if at + I::BLOCKS > self.blocks() {
                    break 'whole_registers;
                }
                sum ^= self.0.output(isa, at, [result]);
            });
        }
        if !self.blocks().is_multiple_of(I::BLOCKS) {
            let narrow = isa.narrow();
            let result = narrow.load_block(&isa.to_block(result));
            let share = self.0.output(narrow, self.blocks() - 1, [result]);
            sum ^= isa.broadcast(share) & isa.load(&[[0xff; 16].into(), Block::default()]);
        }
        sum
    }
}
