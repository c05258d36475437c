//! Arrays of up to sixteen registers.

use crate::{Aligned, Bits, Block, Isa, table, unroll_long};

/// `[v; N]`. At opt-level "s" that would be a loop through the stack.
#[inline(always)]
pub fn repeat<I: Isa, const N: usize>(isa: I, v: I::V) -> [I::V; N] {
    let mut registers = [isa.zero(); N];
    unroll_long!(for i in 0..N {
        registers[i] = v;
    });
    registers
}

/// The first `N` registers' worth of `blocks`. Panics if there are fewer.
#[inline(always)]
pub fn load<I: Isa, const N: usize>(isa: I, blocks: &[Block]) -> [I::V; N] {
    let blocks = &blocks[..N * I::BLOCKS];
    let mut registers = [isa.zero(); N];
    unroll_long!(for i in 0..N {
        registers[i] = isa.load(&blocks[i * I::BLOCKS..]);
    });
    registers
}

/// The inverse of [`load`].
#[inline(always)]
pub fn store<I: Isa, const N: usize>(isa: I, registers: [I::V; N], blocks: &mut [Block]) {
    let blocks = &mut blocks[..N * I::BLOCKS];
    unroll_long!(for i in 0..N {
        isa.store(registers[i], &mut blocks[i * I::BLOCKS..]);
    });
}

/// [`load`] from any number of bytes. Zeros stand for those that are missing.
#[inline(always)]
pub fn load_padded<I: Isa, const N: usize>(isa: I, bytes: &[u8]) -> [I::V; N] {
    let blocks = Block::slice_as_chunks(bytes).0;
    if blocks.len() >= N * I::BLOCKS {
        return load(isa, blocks);
    }
    let whole = blocks.len() / I::BLOCKS;
    let rest = &bytes[16 * I::BLOCKS * whole..];
    let mut registers = [isa.zero(); N];
    let partial = if rest.is_empty() {
        isa.zero()
    } else {
        isa.load_bytes(rest)
    };
    unroll_long!(for i in 0..N {
        if i < whole {
            registers[i] = isa.load(&blocks[i * I::BLOCKS..]);
        } else if i == whole {
            registers[i] = partial;
        }
    });
    registers
}

/// The inverse of [`load_padded`]: stores as much of the registers as fits.
#[inline(always)]
pub fn store_truncated<I: Isa, const N: usize>(isa: I, registers: [I::V; N], bytes: &mut [u8]) {
    let blocks = Block::slice_as_chunks_mut(bytes).0;
    if blocks.len() >= N * I::BLOCKS {
        return store(isa, registers, blocks);
    }
    let (whole, mut partial) = (blocks.len() / I::BLOCKS, registers[0]);
    unroll_long!(for i in 0..N {
        if i < whole {
            isa.store(registers[i], &mut blocks[i * I::BLOCKS..]);
            partial = registers[(i + 1) % N];
        }
    });
    let rest = &mut bytes[16 * I::BLOCKS * whole..];
    if !rest.is_empty() {
        isa.store_bytes(partial, rest);
    }
}

/// Keeps the first `blocks` blocks of the registers, and sets the others to zero.
#[inline(always)]
pub fn truncate<I: Isa, const N: usize>(
    isa: I,
    mut registers: [I::V; N],
    blocks: usize,
) -> [I::V; N] {
    const MOST: usize = 32;
    debug_assert!(N * I::BLOCKS <= MOST);
    // From index `MOST - blocks` on, this table has `blocks` blocks of ones and then zeros.
    static ONES_AND_ZEROS: [Aligned; 2 * MOST] =
        table!(for i in 0..2 * MOST => Aligned([if i < MOST { 0xff } else { 0 }; 16]));
    if blocks < N * I::BLOCKS {
        unroll_long!(for i in 0..N {
            registers[i] =
                registers[i] & isa.load_table(&ONES_AND_ZEROS[MOST - blocks + i * I::BLOCKS..]);
        });
    }
    registers
}

/// The XOR of two arrays.
#[inline(always)]
pub fn xor<B: Bits, const N: usize>(mut a: [B; N], b: [B; N]) -> [B; N] {
    unroll_long!(for i in 0..N {
        a[i] ^= b[i];
    });
    a
}

/// The XOR of all the registers of an array.
#[inline(always)]
pub fn sum<B: Bits, const N: usize>(registers: [B; N]) -> B {
    let mut sum = registers[0];
    unroll_long!(for i in 0..N {
        if i > 0 {
            sum ^= registers[i];
        }
    });
    sum
}
