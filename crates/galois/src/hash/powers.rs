//! The hash with carry-less multiplication. Each of n blocks is multiplied by its own power of H, from
//! H^n down to H, and the sum is reduced once.
//!
//! The *state* is the hash so far, as a little-endian integer in the first block of a register. Any
//! other blocks are zero. A *mixed* value is the XOR of its two halves, which Karatsuba's method needs.

use super::HashKey;
use super::sum::{Sum, multiply};
use crate::ByteOrder;
use bitlane_simd::carryless::Carryless;
use bitlane_simd::{
    Aligned, Block, Block128, Isa, cold_path, frame, outline, pointer_barrier, unroll, unroll_long,
};
use bitlane_support::{partial, secret::Secret};

/// A *stretch* is the blocks between two reductions, when the hash runs by itself.
const STRETCH: usize = 16;

/// The highest stored power. With one more than a stretch, a last block shares the final reduction.
const HIGHEST: usize = STRETCH + 1;

/// The table holds the powers in descending order, and then their mixed values. The entry for H^n has
/// mixed H^n in its low half, and mixed H^(n - `BLOCKS`) in its high half, so that one load serves
/// both registers of [`Sum::add_two`].
pub(super) const TABLE_LEN: usize = 2 * HIGHEST;

/// Fills `table` with the powers. Registers must hold at most two blocks.
#[inline(always)]
pub(super) fn store<C: Carryless>(isa: C, multiplier: Block128, table: &mut [Aligned]) {
    let (powers, mixed_powers) = table[..TABLE_LEN].split_at_mut(HIGHEST);
    let h = isa.load_block(&multiplier.into());
    mixed_powers[HIGHEST - 1] = isa.to_aligned(isa.xor_halves(h, h));
    let mut lowest = h;
    if const { C::BLOCKS > 1 } {
        let pair = [frame!(isa, multiply(isa, h, h)), h];
        lowest = isa.gather(
            #[inline(always)]
            |i| isa.block(pair[i], 0),
        );
        // Otherwise LLVM stores the two blocks apart, and the load of both has to wait.
        lowest = isa.value_barrier(lowest);
    }
    isa.store_table(lowest, &mut powers[HIGHEST - C::BLOCKS..]);

    // Each step makes a register of the powers from H^`top` down.
    let (mut top, mut previous) = (1, h);
    while top < HIGHEST {
        top += C::BLOCKS;
        // Two factors of about the same degree keep the chain of products short. `step` is a whole
        // number of registers where it can be, so that a load reads what a single store wrote.
        let step = (top / 2 / C::BLOCKS * C::BLOCKS).max(1);
        let lower = isa.load_table(&powers[HIGHEST - (top - step)..]);
        let register = frame!(
            isa,
            multiply(isa, lower, isa.splat(&powers[HIGHEST - step]))
        );
        isa.store_table(register, &mut powers[HIGHEST - top..]);
        isa.store_table(
            isa.xor_halves(register, previous),
            &mut mixed_powers[HIGHEST - top..],
        );
        previous = register;
    }
}

/// From this many bytes on, [`Powers::absorb_inline`] makes a call.
const CALL_FROM: usize = 1024;

/// From this many bytes on, the widest registers save more time than it takes to fill their table.
pub(crate) const WIDEST_FROM: usize = 2048;

/// A table for stretches of twice the length, on registers of twice the width. It lasts one call.
pub(crate) type WidestTable = Secret<[[Aligned; 2 * STRETCH]; 2]>;

/// The powers from H^`N` down, and their mixed halves.
#[derive(Clone, Copy)]
pub struct Powers<'a, C, const N: usize = HIGHEST> {
    pub(crate) isa: C,
    pub(crate) order: ByteOrder,
    table: &'a [[Aligned; N]; 2],
}

impl<'a, C: Carryless, const N: usize> Powers<'a, C, N> {
    /// The powers from H^`exponent` down, and their mixed halves.
    #[inline(always)]
    pub(crate) fn down_from(self, exponent: usize) -> [&'a [Aligned]; 2] {
        let [powers, mixed_powers] = self.table;
        [&powers[N - exponent..], &mixed_powers[N - exponent..]]
    }

    /// The same powers, whose loads LLVM cannot hoist above this point.
    #[inline(always)]
    pub(crate) fn pointer_barrier(self) -> Self {
        let table = pointer_barrier(self.table);
        Self { table, ..self }
    }

    /// The state for the hash value `y`.
    #[inline(always)]
    pub(crate) fn load_state(self, y: Block128) -> C::V {
        let isa = self.isa;
        self.order
            .swap_le(isa, isa.widen(isa.narrow().load_block(&y.into())))
    }

    /// The inverse of [`Self::load_state`].
    #[inline(always)]
    pub(crate) fn store_state(self, state: C::V) -> Block128 {
        let isa = self.isa;
        isa.narrow()
            .to_block(isa.block(self.order.swap_le(isa, state), 0))
            .into()
    }

    /// Continues the hash over whole stretches. Their length is `N`, rounded down to an even number.
    /// Returns the bytes that are left, too.
    #[inline(always)]
    fn absorb_stretches(self, mut state: C::V, bytes: &[u8]) -> (C::V, &[u8]) {
        let (isa, stretch) = (self.isa, N - N % 2);
        let (whole, rest) = bytes.split_at(bytes.len() - bytes.len() % (16 * stretch));
        for blocks in Block::slice_as_chunks(whole).0.chunks_exact(stretch) {
            let (mut sum, powers) = (Sum::zero(isa), self.pointer_barrier());
            // The blocks go in reverse, so that the first, which waits for the state, comes last.
            unroll_long!(for i in 0..(N / 2 / C::BLOCKS) {
                let exponent = 2 * C::BLOCKS * (i + 1);
                let carried = if exponent == stretch {
                    state
                } else {
                    isa.zero()
                };
                let powers = powers.down_from(exponent);
                sum.add_two(self.order, carried, &blocks[stretch - exponent..], powers);
            });
            state = sum.state();
        }
        (state, rest)
    }
}

impl<'a, C: Carryless> Powers<'a, C> {
    /// The powers in `key`, whose instruction set must be `isa`, for blocks in `order`.
    #[inline(always)]
    pub fn new(isa: C, key: &'a HashKey, order: ByteOrder) -> Self {
        let table = &key.table.as_chunks().0.as_chunks().0[0];
        Self { isa, order, table }
    }

    /// Extends the powers to H^32 in `table`, for the widest registers, which must hold four blocks.
    /// Of the mixed powers it stores only those that [`Sum::add_two`] reads.
    #[inline(always)]
    pub(crate) fn widest<'t>(
        self,
        table: &'t mut WidestTable,
    ) -> Powers<'t, C::Widest, { 2 * STRETCH }> {
        let (isa, [stored, _]) = (self.isa.widest(), self.down_from(STRETCH));
        let h_16 = isa.splat(&stored[0]);
        let mut registers = [isa.zero(); 8];
        unroll!(for i in 0..4 {
            registers[4 + i] = isa.load_table(&stored[4 * i..]);
            registers[i] = frame!(isa, multiply(isa, registers[4 + i], h_16));
        });
        let [powers, mixed_powers] = &mut **table;
        unroll!(for i in 0..8 {
            isa.store_table(registers[i], &mut powers[4 * i..]);
            if i % 2 == 1 {
                let mixed = isa.xor_halves(registers[i & !1], registers[i]);
                isa.store_table(mixed, &mut mixed_powers[4 * (i & !1)..]);
            }
        });
        let order = self.order;
        Powers { isa, order, table }
    }

    /// [`HashKey::absorb`].
    #[inline(always)]
    pub(super) fn absorb(self, y: Block128, bytes: &[u8], last: Option<u128>) -> Block128 {
        let (isa, mut state, mut bytes) = (self.isa, self.load_state(y), bytes);
        if const { C::Widest::BLOCKS > C::BLOCKS } && bytes.len() >= WIDEST_FROM {
            cold_path();
            (state, bytes) = outline!(isa, self.absorb_widest(state, bytes));
        }
        (state, bytes) = frame!(isa, self.absorb_stretches(state, bytes));
        self.finish(state, bytes, last)
    }

    /// [`HashKey::absorb`] for inlining, given the `key` that these powers come from. A long string takes a call.
    #[inline(always)]
    pub fn absorb_inline(
        self,
        key: &HashKey,
        y: Block128,
        bytes: &[u8],
        last: Option<u128>,
    ) -> Block128 {
        if bytes.len() >= CALL_FROM {
            cold_path();
            return key.absorb(self.order, y, bytes, last);
        }
        let (mut state, mut bytes) = (self.load_state(y), bytes);
        // A final whole stretch shares its reduction with `last`.
        while bytes.len() >= 16 * STRETCH + usize::from(last.is_some()) {
            cold_path();
            (state, bytes) = frame!(self.isa, self.absorb_pairs(state, bytes));
        }
        self.finish(state, bytes, last)
    }

    /// One stretch, by a loop that is less code than [`Self::absorb_stretches`].
    #[inline(always)]
    fn absorb_pairs(self, mut state: C::V, bytes: &[u8]) -> (C::V, &[u8]) {
        let (stretch, rest) = bytes.split_at(16 * STRETCH);
        let (mut sum, mut blocks) = (Sum::zero(self.isa), Block::slice_as_chunks(stretch).0);
        while !blocks.is_empty() {
            sum.add_two(self.order, state, blocks, self.down_from(blocks.len()));
            (state, blocks) = (self.isa.zero(), &blocks[2 * C::BLOCKS..]);
        }
        (sum.state(), rest)
    }

    /// The hash after at most a stretch of `bytes`, and `last`.
    #[inline(always)]
    fn finish(self, mut state: C::V, bytes: &[u8], last: Option<u128>) -> Block128 {
        if !bytes.is_empty() || last.is_some() {
            state = frame!(self.isa, self.absorb_short(state, bytes, last));
        }
        self.store_state(state)
    }

    /// [`Self::absorb_stretches`] on the widest registers.
    #[inline(always)]
    fn absorb_widest(self, state: C::V, bytes: &[u8]) -> (C::V, &[u8]) {
        let (isa, table) = (self.isa, &mut WidestTable::default());
        let powers = self.widest(table);
        let wide = powers.isa.widen(isa.block(state, 0));
        let (wide, rest) = frame!(isa, powers.absorb_stretches(wide, bytes));
        (isa.widen(powers.isa.block(wide, 0)), rest)
    }

    /// Continues the hash over at most a stretch of `bytes`, and `last`. There must be at least one block.
    #[inline(always)]
    fn absorb_short(self, mut state: C::V, bytes: &[u8], last: Option<u128>) -> C::V {
        let (isa, narrow) = (self.isa, self.isa.narrow());
        let (blocks, rest) = Block::slice_as_chunks(bytes);
        let (pairs, singles) = blocks.split_at(blocks.len() - blocks.len() % (2 * C::BLOCKS));
        let after_rest = usize::from(last.is_some());
        let after_blocks = after_rest + usize::from(!rest.is_empty());
        let mut sum = Sum::zero(isa);

        if !pairs.is_empty() {
            // With slices of one length, LLVM keeps one count. At opt-level "s", `zip` would multiply its index.
            let [powers, mixed_powers] = self.down_from(blocks.len() + after_blocks);
            let mut powers = powers[..pairs.len()].chunks_exact(2 * C::BLOCKS);
            let mut mixed_powers = mixed_powers[..pairs.len()].chunks_exact(2 * C::BLOCKS);
            let mut pairs = pairs.chunks_exact(2 * C::BLOCKS);
            while let (Some(pair), Some(powers), Some(mixed_powers)) =
                (pairs.next(), powers.next(), mixed_powers.next())
            {
                sum.add_two(self.order, state, pair, [powers, mixed_powers]);
                state = isa.zero();
            }
        }

        let mut add_block = {
            #[inline(always)]
            |block: C::V, exponent: usize| {
                let [powers, mixed_powers] = self.down_from(exponent);
                sum.add(
                    block ^ state,
                    isa.splat(&powers[0]),
                    isa.splat(&mixed_powers[0]),
                );
                state = isa.zero();
            }
        };
        for (i, block) in singles.iter().enumerate() {
            let block = self.order.swap_le(isa, isa.widen(narrow.load_block(block)));
            add_block(block, singles.len() - i + after_blocks);
        }
        if !rest.is_empty() {
            let block = isa.widen(partial::load(narrow, rest));
            add_block(self.order.swap_le(isa, block), after_blocks);
        }
        if let Some(block) = last {
            add_block(isa.widen(narrow.load_le(block)), 1);
        }
        sum.state()
    }
}
