//! Arrays of up to eight registers.

use crate::{Bits, Block, Isa, unroll};

/// The first `N` registers' worth of `blocks`. Panics if there are fewer.
#[inline(always)]
pub fn load<I: Isa, const N: usize>(isa: I, blocks: &[Block]) -> [I::V; N] {
    let blocks = &blocks[..N * I::BLOCKS];
    let mut registers = [isa.zero(); N];
    unroll!(for i in 0..N {
        registers[i] = isa.load(&blocks[i * I::BLOCKS..]);
    });
    registers
}

/// The inverse of [`load`].
#[inline(always)]
pub fn store<I: Isa, const N: usize>(isa: I, registers: [I::V; N], blocks: &mut [Block]) {
    let blocks = &mut blocks[..N * I::BLOCKS];
    unroll!(for i in 0..N {
        isa.store(registers[i], &mut blocks[i * I::BLOCKS..]);
    });
}

/// The XOR of two arrays.
#[inline(always)]
pub fn xor<B: Bits, const N: usize>(mut a: [B; N], b: [B; N]) -> [B; N] {
    unroll!(for i in 0..N {
        a[i] ^= b[i];
    });
    a
}

/// The XOR of all the registers of an array.
#[inline(always)]
pub fn sum<B: Bits, const N: usize>(registers: [B; N]) -> B {
    let mut sum = registers[0];
    unroll!(for i in 0..N {
        if i > 0 {
            sum ^= registers[i];
        }
    });
    sum
}
