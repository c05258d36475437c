//! Rows in vector registers.

use super::Rows;
use bitlane_simd::{Block, Pair, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{frame, registers, target::IN_ORDER_CORES};

/// A row in one register: MORUS-640 if that has 128 bits, and MORUS-1280 if 256.
#[derive(Clone, Copy)]
pub struct OneRegister<I>(pub I);

impl<I: Shuffle> Rows for OneRegister<I> {
    type Row = I::V;
    const BLOCKS: usize = I::BLOCKS;

    #[inline(always)]
    fn run(self, update: impl FnOnce()) {
        frame!(self.0, update());
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> I::V {
        self.0.load(blocks)
    }

    #[inline(always)]
    fn store(self, row: I::V, blocks: &mut [Block]) {
        self.0.store(row, blocks);
    }

    #[inline(always)]
    fn rotl<const IF_32: i32, const IF_64: i32>(self, row: I::V) -> I::V {
        if const { I::BLOCKS == 1 } {
            row.rotate32::<IF_32>()
        } else {
            row.rotate64::<IF_64>()
        }
    }

    #[inline(always)]
    fn rotate_row(self, row: I::V, places: usize) -> I::V {
        if const { I::BLOCKS == 1 } {
            row.rotate_lanes32(places)
        } else {
            row.rotate_lanes64(places)
        }
    }

    #[inline(always)]
    fn xor3(self, first: I::V, second: I::V, last: I::V) -> I::V {
        if IN_ORDER_CORES {
            // In-order cores run faster when LLVM is free to schedule the XORs.
            return first ^ second ^ last;
        }
        self.0.value_barrier(self.0.value_barrier(first) ^ second) ^ last
    }
}

/// MORUS-1280, with a row in two 128-bit registers.
#[derive(Clone, Copy)]
pub struct TwoRegisters<I>(pub I);

impl<I: Shuffle> Rows for TwoRegisters<I> {
    type Row = Pair<I::V>;
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn run(self, update: impl FnOnce()) {
        frame!(self.0, update());
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Self::Row {
        Pair(registers::load(self.0, blocks))
    }

    #[inline(always)]
    fn store(self, row: Self::Row, blocks: &mut [Block]) {
        registers::store(self.0, row.0, blocks);
    }

    #[inline(always)]
    fn rotl<const IF_32: i32, const IF_64: i32>(self, Pair([a, b]): Self::Row) -> Self::Row {
        Pair([a.rotate64::<IF_64>(), b.rotate64::<IF_64>()])
    }

    #[inline(always)]
    fn rotate_row(self, Pair([low, high]): Self::Row, places: usize) -> Self::Row {
        let isa = self.0;
        Pair(match places {
            1 => [isa.straddle(high, low), isa.straddle(low, high)],
            2 => [high, low],
            _ => [isa.straddle(low, high), isa.straddle(high, low)],
        })
    }
}
