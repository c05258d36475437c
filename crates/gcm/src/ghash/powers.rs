//! GHASH with carry-less multiplication. Each of n blocks is multiplied by its own power of H, from
//! H^n down to H, and the sum is reduced once.
//!
//! The state is a register whose blocks after the first are zero.

use bitlane_simd::carryless::Carryless;
use bitlane_simd::{Aligned, Block, Isa, outline, registers, reload, unroll, unroll_rounds};
use bitlane_support::partial;

/// The widest batch and the block of lengths.
const HIGHEST: usize = 16 + 1;

/// The powers in descending order, and then for each the XOR of its halves. The high half of that
/// entry holds the same for the power one register later.
pub const ROOM: usize = 2 * HIGHEST;

/// The modulus, less its highest and lowest terms.
const MODULUS: Aligned = Aligned(0xc200_0000_0000_0000_u128.to_le_bytes());

/// A sum of Karatsuba products: those of the low halves, of their XORs with the high halves, and of
/// the high halves.
#[derive(Clone, Copy)]
struct Sum<C: Carryless> {
    isa: C,
    low: C::V,
    mixed: C::V,
    high: C::V,
}

impl<C: Carryless> Sum<C> {
    #[inline(always)]
    fn zero(isa: C) -> Self {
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
    fn add(&mut self, blocks: C::V, power: C::V, mixed_power: C::V) {
        let isa = self.isa;
        self.low ^= isa.multiply_low(blocks, power);
        self.high ^= isa.multiply_high(blocks, power);
        self.mixed ^= isa.multiply_low(blocks ^ isa.swap_halves(blocks), mixed_power);
    }

    /// Keeps LLVM from gathering products to add later, which would run it out of registers.
    #[inline(always)]
    fn pin(&mut self) {
        self.low = self.isa.opaque(self.low);
        self.mixed = self.isa.opaque(self.mixed);
        self.high = self.isa.opaque(self.high);
    }

    /// In each block, the sum as an element of the field.
    #[inline(always)]
    fn reduce(self) -> C::V {
        let (isa, modulus) = (self.isa, self.isa.splat(&MODULUS));
        let middle = self.mixed ^ self.high ^ self.low ^ isa.swap_halves(self.low);
        let middle = middle ^ isa.multiply_low(self.low, modulus);
        self.high ^ isa.swap_halves(middle) ^ isa.multiply_low(middle, modulus)
    }

    /// The state that the sum stands for.
    #[inline(always)]
    fn state(self) -> C::V {
        self.isa.widen(self.isa.fold(self.reduce()))
    }
}

/// Fills `table` with the powers that this width uses, given H / x.
#[inline(always)]
pub fn store<C: Carryless>(isa: C, key: u128, table: &mut [Aligned]) {
    let (powers, mixed_powers) = table[..ROOM].split_at_mut(HIGHEST);
    powers[HIGHEST - 1] = Aligned(key.to_le_bytes());
    for exponent in 1..=8 * C::BLOCKS + 1 {
        let at = HIGHEST - exponent;
        if exponent > 1 {
            // Two factors of about the same degree keep the chain of products short.
            let a = isa.splat(&powers[HIGHEST - exponent / 2]);
            let b = isa.splat(&powers[HIGHEST - exponent.div_ceil(2)]);
            let mut product = Sum::zero(isa);
            product.add(a, b, b ^ isa.swap_halves(b));
            powers[at] = isa.to_aligned(product.reduce());
        }
        let later = isa.splat(&powers[(at + C::BLOCKS).min(HIGHEST - 1)]);
        mixed_powers[at] = isa.to_aligned(isa.mix_halves(isa.splat(&powers[at]), later));
    }
}

/// What [`store`] stored.
#[derive(Clone, Copy)]
pub struct Powers<'a, C> {
    isa: C,
    table: &'a [Aligned; ROOM],
}

impl<'a, C: Carryless> Powers<'a, C> {
    #[inline(always)]
    pub fn new(isa: C, table: &'a [Aligned]) -> Self {
        let table = &table.as_chunks().0[0];
        Self { isa, table }
    }

    /// Starts to hash eight registers' worth of `blocks`.
    #[inline(always)]
    pub fn batch(self, state: C::V, blocks: &'a [Block]) -> Batch<'a, C> {
        Batch {
            table: reload(self.table),
            blocks: &blocks[..8 * C::BLOCKS],
            sum: Sum::zero(self.isa),
            state,
        }
    }

    /// Takes `state` over `bytes`, padded with zeros, and then over the block `last`.
    #[inline(always)]
    pub fn absorb(self, mut state: C::V, bytes: &[u8], last: Option<u128>) -> C::V {
        let (batches, rest) = bytes.split_at(bytes.len() - bytes.len() % (8 * 16 * C::BLOCKS));
        if !batches.is_empty() {
            state = outline!(self.isa, self.absorb_batches(state, batches));
        }
        if rest.is_empty() && last.is_none() {
            return state;
        }
        self.absorb_short(state, rest, last)
    }

    #[inline(always)]
    fn absorb_batches(self, mut state: C::V, bytes: &[u8]) -> C::V {
        for blocks in Block::slice_as_chunks(bytes).0.chunks_exact(8 * C::BLOCKS) {
            let mut batch = self.batch(state, blocks);
            unroll_rounds!(for step in 0..9 {
                state = batch.step(step);
            });
        }
        state
    }

    /// [`Self::absorb`] for at least one block and less than a batch of `bytes`.
    #[inline(always)]
    fn absorb_short(self, mut state: C::V, bytes: &[u8], last: Option<u128>) -> C::V {
        let (isa, narrow) = (self.isa, self.isa.narrow());
        let (powers, mixed_powers) = self.table.split_at(HIGHEST);
        let mut at = HIGHEST - bytes.len().div_ceil(16) - usize::from(last.is_some());
        let mut sum = Sum::zero(isa);

        let (blocks, rest) = Block::slice_as_chunks(bytes);
        let registers = blocks.chunks_exact(C::BLOCKS);
        let odd_block = registers.remainder().first();
        for register in registers {
            sum.add(
                isa.reverse_bytes(isa.load(register)) ^ state,
                isa.load_table(&powers[at..]),
                isa.load_table(&mixed_powers[at..]),
            );
            (state, at) = (isa.zero(), at + C::BLOCKS);
        }

        let mut add_block = {
            #[inline(always)]
            |block: C::V| {
                let (power, mixed_power) = (&powers[at], &mixed_powers[at]);
                sum.add(block ^ state, isa.splat(power), isa.splat(mixed_power));
                (state, at) = (isa.zero(), at + 1);
            }
        };
        if let Some(block) = odd_block {
            add_block(isa.reverse_bytes(isa.widen(narrow.load_block(block))));
        }
        if !rest.is_empty() {
            add_block(isa.reverse_bytes(isa.widen(narrow.load_le(partial::read(rest)))));
        }
        if let Some(block) = last {
            add_block(isa.widen(narrow.load_le(block)));
        }
        sum.state()
    }
}

/// The hash of a batch in steps, which can go between the rounds of a cipher.
pub struct Batch<'a, C: Carryless> {
    table: &'a [Aligned; ROOM],
    blocks: &'a [Block],
    state: C::V,
    sum: Sum<C>,
}

impl<C: Carryless> Batch<'_, C> {
    /// Takes the step `0..9`, and returns the state, which the last step updates.
    #[inline(always)]
    pub fn step(&mut self, step: usize) -> C::V {
        match step {
            0 | 2 | 4 | 6 => self.add_two(step),
            8 => self.state = self.sum.isa.opaque(self.sum.state()),
            _ => (),
        }
        self.state
    }

    /// Adds the products of this register and the next, which share the work of mixing their halves.
    #[inline(always)]
    fn add_two(&mut self, register: usize) {
        let (isa, sum, first) = (self.sum.isa, &mut self.sum, register * C::BLOCKS);
        let [a, b] = registers::load(isa, &self.blocks[first..]);
        let (mut a, b) = (isa.reverse_bytes(a), isa.reverse_bytes(b));
        if register == 0 {
            a ^= self.state;
        }
        let powers = &self.table[HIGHEST - 8 * C::BLOCKS + first..];
        let (mixed, mixed_powers) = (isa.mix_halves(a, b), isa.load_table(&powers[HIGHEST..]));
        sum.mixed ^= isa.multiply_low(mixed, mixed_powers) ^ isa.multiply_high(mixed, mixed_powers);
        unroll!(for i in 0..2 {
            if !C::ROOMY {
                sum.pin();
            }
            let (blocks, power) = ([a, b][i], isa.load_table(&powers[i * C::BLOCKS..]));
            sum.low ^= isa.multiply_low(blocks, power);
            sum.high ^= isa.multiply_high(blocks, power);
        });
        sum.pin();
    }
}
