//! GHASH with carry-less multiplication. Each of n blocks is multiplied by its own power of H, from
//! H^n down to H, and the sum is reduced once.
//!
//! The state is a register whose blocks after the first are zero.

use bitlane_simd::carryless::Carryless;
use bitlane_simd::{Aes, Aligned, Block, Isa, outline, reload, unroll};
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
    fn add(&mut self, blocks: C::V, power: C::V, mixed_power: C::V) {
        let isa = self.isa;
        self.low ^= isa.multiply_low(blocks, power);
        self.high ^= isa.multiply_high(blocks, power);
        self.mixed ^= isa.multiply_low(mix(isa, blocks), mixed_power);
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
    pub fn state(self) -> C::V {
        self.isa.widen(self.isa.fold(self.reduce()))
    }
}

/// In each half, the XOR of both.
#[inline(always)]
fn mix<C: Carryless>(isa: C, v: C::V) -> C::V {
    v ^ isa.swap_halves(v)
}

/// In each block, the XOR of the halves of `a` and then that of the halves of `b`.
#[inline(always)]
fn mix_two<C: Carryless>(isa: C, a: C::V, b: C::V) -> C::V {
    let [low, high] = isa.aes().zip_halves(a, b);
    low ^ high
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
            product.add(a, b, mix(isa, b));
            powers[at] = isa.to_aligned(product.reduce());
        }
        let later = isa.splat(&powers[(at + C::BLOCKS).min(HIGHEST - 1)]);
        mixed_powers[at] = isa.to_aligned(mix_two(isa, isa.splat(&powers[at]), later));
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
            carried: state,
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
            unroll!(for register in 0..8 {
                batch.add(register);
            });
            state = batch.sum.state();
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

/// The hash of a batch in eight steps, which can go between the rounds of a cipher.
pub struct Batch<'a, C: Carryless> {
    table: &'a [Aligned; ROOM],
    blocks: &'a [Block],
    pub sum: Sum<C>,
    /// The state before the first step, and later the register of the step before.
    carried: C::V,
}

impl<C: Carryless> Batch<'_, C> {
    /// Adds the products of one register. Call it for each, in order.
    #[inline(always)]
    pub fn add(&mut self, register: usize) {
        let (isa, sum) = (self.sum.isa, &mut self.sum);
        let at = HIGHEST - (8 - register) * C::BLOCKS;
        let mut blocks = isa.reverse_bytes(isa.load(&self.blocks[register * C::BLOCKS..]));
        if register == 0 {
            blocks ^= self.carried;
        }
        let power = isa.load_table(&self.table[at..]);
        sum.low = isa.opaque(sum.low ^ isa.multiply_low(blocks, power));
        sum.high = isa.opaque(sum.high ^ isa.multiply_high(blocks, power));

        // Two registers share the work of mixing their halves.
        if register % 2 == 1 {
            let mixed = mix_two(isa, self.carried, blocks);
            let powers = isa.load_table(&self.table[HIGHEST + at - C::BLOCKS..]);
            let products = isa.multiply_low(mixed, powers) ^ isa.multiply_high(mixed, powers);
            sum.mixed = isa.opaque(sum.mixed ^ products);
        }
        self.carried = blocks;
    }
}
