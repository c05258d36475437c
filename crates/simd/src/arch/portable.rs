//! The instruction set that every target has: a block is a little-endian `u128`.

use crate::isa::one_block_registers;
use crate::{Aligned, Block, Isa};

/// Integer code. It implements neither [`Lookup`](crate::Lookup) nor [`Aes`](crate::Aes).
#[derive(Clone, Copy)]
pub struct Portable;

impl Isa for Portable {
    type V = u128;
    one_block_registers!();
    const HAS_BYTE_SHUFFLE: bool = false;
    const CALLEE_STACK: usize = 896;

    #[inline(always)]
    fn enter<R>(self, f: impl FnOnce() -> R) -> R {
        f()
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> u128 {
        u128::from_le_bytes(blocks[0].0)
    }

    #[inline(always)]
    fn store(self, v: u128, blocks: &mut [Block]) {
        blocks[0].0 = v.to_le_bytes();
    }

    #[inline(always)]
    fn splat(self, block: &Aligned) -> u128 {
        u128::from_le_bytes(block.0)
    }

    // Inlined into the key schedule of AES at opt-level 3, it loses a byte in LLVM 21's code for AVR.
    #[cfg_attr(not(target_arch = "avr"), inline(always))]
    #[cfg_attr(target_arch = "avr", inline(never))]
    fn permute(self, v: u128, order: &Aligned) -> u128 {
        let bytes = v.to_le_bytes();
        let mut permuted = [0; 16];
        for (byte, &from) in permuted.iter_mut().zip(&order.0) {
            *byte = bytes[usize::from(from % 16)];
        }
        u128::from_le_bytes(permuted)
    }

    #[inline(always)]
    fn value_barrier(self, v: u128) -> u128 {
        v
    }
}
