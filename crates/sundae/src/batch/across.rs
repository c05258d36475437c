//! One block of every lane, in eight registers.

use crate::cipher::MAX_LANES;
use bitlane_simd::{Block, Isa, unroll};
use core::ops::Deref;

/// Loads block number `turn` of every lane.
#[inline(always)]
pub fn gather<I: Isa>(
    isa: I,
    lanes: &[impl Deref<Target = [Block]>; MAX_LANES],
    turn: usize,
) -> [I::V; 8] {
    let mut registers = [isa.zero(); 8];
    unroll!(for register in 0..8 {
        let mut blocks = [Block::default(); 2];
        unroll!(for part in 0..(I::BLOCKS) {
            blocks[part] = lanes[register * I::BLOCKS + part][turn];
        });
        registers[register] = isa.load(&blocks);
    });
    registers
}

/// The inverse of [`gather`].
#[inline(always)]
pub fn scatter<I: Isa>(
    isa: I,
    registers: [I::V; 8],
    lanes: &mut [&mut [Block]; MAX_LANES],
    turn: usize,
) {
    unroll!(for register in 0..8 {
        let mut blocks = [Block::default(); 2];
        isa.store(registers[register], &mut blocks);
        unroll!(for part in 0..(I::BLOCKS) {
            lanes[register * I::BLOCKS + part][turn] = blocks[part];
        });
    });
}
