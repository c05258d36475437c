//! A *chunk*: consecutive blocks in half a batch of registers.

use super::rounds::BATCH;
use aead::array::Array;
use bitlane_simd::registers;
use bitlane_simd::{Block, Isa, Narrow, Vector, enter, pointer_barrier, unroll};

/// The registers of a chunk.
pub const REGISTERS: usize = BATCH / 2;

pub type Chunk<I> = [Vector<I>; REGISTERS];

/// With wide registers, makes LLVM load `value` from where it lies. The rounds leave no register free
/// for it, and LLVM's own spills would copy it from slot to slot.
#[inline(always)]
pub fn in_memory<I: Isa, T>(value: &T) -> &T {
    if I::BLOCKS > 1 {
        pointer_barrier(value)
    } else {
        value
    }
}

// The pipeline has these three in many places, so each is a step of `enter!`.

#[inline(always)]
pub fn load<I: Isa>(isa: I, blocks: &[Block]) -> Chunk<I> {
    enter!(isa, registers::load(isa, blocks))
}

#[inline(always)]
pub fn store<I: Isa, const N: usize>(isa: I, values: [I::V; N], blocks: &mut [Block]) {
    enter!(isa, registers::store(isa, values, blocks));
}

#[inline(always)]
pub fn xor<I: Isa>(isa: I, a: Chunk<I>, b: Chunk<I>) -> Chunk<I> {
    enter!(isa, registers::xor(a, b))
}

/// The blocks of some registers, to be indexed at run time.
#[inline(always)]
pub fn spill<I: Isa, const N: usize>(
    isa: I,
    registers: [I::V; N],
) -> Array<Block, I::EightRegisters> {
    let mut blocks = Array::default();
    store(isa, registers, &mut blocks);
    blocks
}

/// The XOR of the blocks of a chunk that lie past the first `blocks`.
#[inline(always)]
pub fn sum_of_spare<I: Isa>(isa: I, chunk: &[Block], blocks: usize) -> Narrow<I> {
    let mut sum = isa.narrow().zero();
    for block in &chunk[blocks..REGISTERS * I::BLOCKS] {
        sum ^= isa.narrow().load_block(block);
    }
    sum
}

#[inline(always)]
pub fn join<V: Copy>(first: [V; REGISTERS], second: [V; REGISTERS]) -> [V; BATCH] {
    let mut both = [first[0]; BATCH];
    unroll!(for i in 0..REGISTERS {
        (both[i], both[REGISTERS + i]) = (first[i], second[i]);
    });
    both
}

#[inline(always)]
pub fn split<V: Copy>(both: [V; BATCH]) -> ([V; REGISTERS], [V; REGISTERS]) {
    let (halves, _) = both.as_chunks();
    (halves[0], halves[1])
}
