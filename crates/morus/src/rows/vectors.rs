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

/// A row in two 128-bit registers, where one instruction XORs and rotates 64-bit lanes. In MORUS-640
/// a lane holds its word twice, so that rotating the lane rotates both copies.
#[derive(Clone, Copy)]
pub struct Rotating<I, const STATE_BITS: usize>(pub TwoRegisters<I>);

impl<I: Shuffle, const STATE_BITS: usize> Rotating<I, STATE_BITS> {
    /// The XOR of two rows. The barriers keep LLVM from merging two XORs into an EOR3, which on a
    /// Neoverse V2 needs the one unit that also rotates.
    #[inline(always)]
    fn xor(self, Pair(a): Pair<I::V>, Pair(b): Pair<I::V>) -> Pair<I::V> {
        let isa = self.0.0;
        let low = isa.value_barrier(isa.value_barrier(a[0]) ^ b[0]);
        Pair([low, isa.value_barrier(isa.value_barrier(a[1]) ^ b[1])])
    }

    #[inline(always)]
    fn xor_rotl<const IF_32: i32, const IF_64: i32>(self, a: I::V, b: I::V) -> I::V {
        if const { STATE_BITS == 640 } {
            self.0.0.xor_rotate64::<IF_32>(a, b)
        } else {
            self.0.0.xor_rotate64::<IF_64>(a, b)
        }
    }
}

impl<I: Shuffle, const STATE_BITS: usize> Rows for Rotating<I, STATE_BITS> {
    type Row = Pair<I::V>;
    const BLOCKS: usize = STATE_BITS / 640;

    #[inline(always)]
    fn run(self, update: impl FnOnce()) {
        self.0.run(update);
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> Self::Row {
        if const { STATE_BITS == 640 } {
            let words = self.0.0.load(blocks);
            return Pair(self.0.0.zip32(words, words));
        }
        self.0.load(blocks)
    }

    #[inline(always)]
    fn store(self, row: Self::Row, blocks: &mut [Block]) {
        if const { STATE_BITS == 640 } {
            let (isa, Pair([low, high])) = (self.0.0, row);
            let [even, odd] = isa.zip32(low, high);
            return isa.store(isa.zip32(even, odd)[0], blocks);
        }
        self.0.store(row, blocks);
    }

    #[inline(always)]
    fn rotl<const IF_32: i32, const IF_64: i32>(self, row: Self::Row) -> Self::Row {
        let zero = Pair([self.0.0.zero(); 2]);
        self.xor3_rotl::<IF_32, IF_64>(zero, zero, row)
    }

    #[inline(always)]
    fn rotate_row(self, row: Self::Row, places: usize) -> Self::Row {
        self.0.rotate_row(row, places)
    }

    #[inline(always)]
    fn xor3(self, first: Self::Row, second: Self::Row, last: Self::Row) -> Self::Row {
        self.xor(first, second) ^ last
    }

    #[inline(always)]
    fn xor3_rotl<const IF_32: i32, const IF_64: i32>(
        self,
        first: Self::Row,
        second: Self::Row,
        Pair(last): Self::Row,
    ) -> Self::Row {
        let Pair(sum) = self.xor(first, second);
        let low = self.xor_rotl::<IF_32, IF_64>(sum[0], last[0]);
        Pair([low, self.xor_rotl::<IF_32, IF_64>(sum[1], last[1])])
    }
}
