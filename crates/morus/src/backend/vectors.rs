//! Rows in vector registers.

use super::Rows;
use bitlane_simd::{Block, Isa, Pair, Shuffle, Vector, arithmetic::Arithmetic, registers};

/// MORUS-640, with a row in a 128-bit register.
#[derive(Clone, Copy)]
pub struct Rows640<I>(pub I);

impl<I: Shuffle> Rows for Rows640<I> {
    type Row = Vector<I::Single>;
    const BLOCKS: usize = 1;

    #[inline(always)]
    fn isa(self) -> impl Isa {
        self.0
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Self::Row {
        self.0.single().load(blocks)
    }

    #[inline(always)]
    fn store(self, row: Self::Row, blocks: &mut [Block]) {
        self.0.single().store(row, blocks);
    }

    #[inline(always)]
    fn rotate<const IF_32: i32, const IF_64: i32>(self, row: Self::Row) -> Self::Row {
        row.rotate32::<IF_32>()
    }

    #[inline(always)]
    fn up(self, row: Self::Row, places: usize) -> Self::Row {
        row.rotate_lanes32(places)
    }

    #[inline(always)]
    fn order_barrier(self, row: Self::Row) -> Self::Row {
        // Arm's in-order cores gain more from LLVM's scheduling than from the order.
        if cfg!(target_arch = "x86_64") {
            self.0.single().value_barrier(row)
        } else {
            row
        }
    }
}

/// MORUS-1280, with a row in a 256-bit register.
#[derive(Clone, Copy)]
pub struct Rows1280<I>(pub I);

impl<I: Shuffle> Rows for Rows1280<I> {
    type Row = I::V;
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn isa(self) -> impl Isa {
        self.0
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
    fn rotate<const IF_32: i32, const IF_64: i32>(self, row: I::V) -> I::V {
        row.rotate64::<IF_64>()
    }

    #[inline(always)]
    fn up(self, row: I::V, places: usize) -> I::V {
        row.rotate_lanes64(places)
    }

    #[inline(always)]
    fn order_barrier(self, row: I::V) -> I::V {
        self.0.value_barrier(row)
    }
}

/// MORUS-1280, with a row in two 128-bit registers.
#[derive(Clone, Copy)]
pub struct SplitRows1280<I>(pub I);

impl<I: Shuffle> Rows for SplitRows1280<I> {
    type Row = Pair<I::V>;
    const BLOCKS: usize = 2;

    #[inline(always)]
    fn isa(self) -> impl Isa {
        self.0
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
    fn rotate<const IF_32: i32, const IF_64: i32>(self, Pair([a, b]): Self::Row) -> Self::Row {
        Pair([a.rotate64::<IF_64>(), b.rotate64::<IF_64>()])
    }

    #[inline(always)]
    fn up(self, Pair([low, high]): Self::Row, places: usize) -> Self::Row {
        let isa = self.0;
        Pair(match places {
            1 => [isa.straddle(high, low), isa.straddle(low, high)],
            2 => [high, low],
            _ => [isa.straddle(low, high), isa.straddle(high, low)],
        })
    }
}
