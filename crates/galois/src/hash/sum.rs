//! Sums of carry-less products, and their reduction.

use crate::ByteOrder;
use bitlane_simd::{Aligned, Block, carryless::Carryless, registers, unroll};

/// The terms x^7 + x^2 + x of the modulus, in the low half, where bit 64 - k stands for x^k.
const MODULUS: Aligned = Aligned(0xc200_0000_0000_0000_u128.to_le_bytes());

/// A sum of Karatsuba products: those of the low halves, of their XORs with the high halves, and of
/// the high halves.
#[derive(Clone, Copy)]
pub struct Sum<C: Carryless> {
    isa: C,
    low: C::V,
    mixed: C::V,
    high: C::V,
}

impl<C: Carryless> Sum<C> {
    #[inline(always)]
    pub fn zero(isa: C) -> Self {
        let [low, mixed, high] = [isa.zero(); 3];
        Self {
            isa,
            low,
            mixed,
            high,
        }
    }

    /// Adds a product. The low half of `mixed_power` is the XOR of those of `power`.
    #[inline(always)]
    pub fn add(&mut self, blocks: C::V, power: C::V, mixed_power: C::V) {
        let isa = self.isa;
        self.low ^= isa.multiply_low(blocks, power);
        self.high ^= isa.multiply_high(blocks, power);
        self.mixed ^= isa.multiply_low(blocks ^ isa.swap_halves(blocks), mixed_power);
    }

    /// [`Self::add`] for a power whose halves are not yet mixed.
    #[inline(always)]
    pub fn add_unmixed(&mut self, blocks: C::V, power: C::V) {
        self.add(blocks, power, power ^ self.isa.swap_halves(power));
    }

    /// Adds the products of two registers of `blocks`, after adding `state` to the first. They share
    /// the work of mixing their halves.
    #[inline(always)]
    pub fn add_two(
        &mut self,
        order: ByteOrder,
        state: C::V,
        blocks: &[Block],
        [powers, mixed_powers]: [&[Aligned]; 2],
    ) {
        let isa = self.isa;
        let [a, b] = registers::load(isa, blocks);
        let (a, b) = (order.swap_le(isa, a) ^ state, order.swap_le(isa, b));
        let (mixed, mixed_powers) = (isa.xor_halves(a, b), isa.load_table(mixed_powers));
        self.mixed ^=
            isa.multiply_low(mixed, mixed_powers) ^ isa.multiply_high(mixed, mixed_powers);
        unroll!(for i in 0..2 {
            if !C::HAS_32_REGISTERS {
                self.order_barrier();
            }
            let (blocks, power) = ([a, b][i], isa.load_table(&powers[i * C::BLOCKS..]));
            self.low ^= isa.multiply_low(blocks, power);
            self.high ^= isa.multiply_high(blocks, power);
        });
        self.order_barrier();
    }

    /// Keeps LLVM from gathering products to add later, which would run it out of registers.
    #[inline(always)]
    fn order_barrier(&mut self) {
        self.low = self.isa.value_barrier(self.low);
        self.mixed = self.isa.value_barrier(self.mixed);
        self.high = self.isa.value_barrier(self.high);
    }

    /// In each block, the sum as an element of the field. Two multiplications by [`MODULUS`] fold the
    /// low 128 bits of the product into the high ones, 64 at a time, as in Montgomery's reduction.
    #[inline(always)]
    pub fn reduce(self) -> C::V {
        let (isa, modulus) = (self.isa, self.isa.splat(&MODULUS));
        let middle = self.mixed ^ self.high ^ self.low ^ isa.swap_halves(self.low);
        let middle = middle ^ isa.multiply_low(self.low, modulus);
        self.high ^ isa.swap_halves(middle) ^ isa.multiply_low(middle, modulus)
    }

    /// The new state: the XOR of the reduced blocks.
    #[inline(always)]
    pub fn state(self) -> C::V {
        self.isa.widen(self.isa.xor_blocks(self.reduce()))
    }
}

/// In each block, the product in the field.
#[inline(always)]
pub fn multiply<C: Carryless>(isa: C, a: C::V, b: C::V) -> C::V {
    let mut product = Sum::zero(isa);
    product.add_unmixed(a, b);
    product.reduce()
}
