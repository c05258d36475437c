//! Doubling in GF(2^128), as CMAC, OCB and COLM define it, and its little-endian twin in XTS.

use crate::Bits;

/// A register of blocks, each a big-endian polynomial modulo x^128 + x^7 + x^2 + x + 1.
pub trait Doubling: Bits {
    /// Whether [`Self::double_xor`] costs no more than [`Self::double`] in a loop whose addend is fixed.
    const HAS_FUSED_DOUBLE_XOR: bool = false;

    /// Multiplies each block by x.
    fn double(self) -> Self;

    /// Doubles, and adds `addend`.
    #[inline(always)]
    fn double_xor(self, addend: Self) -> Self {
        self.double() ^ addend
    }

    /// The last `blocks` blocks of `self`, and then the first ones of `next`, where
    /// `0 < blocks < BLOCKS`. A register of one block has no such count.
    fn shift_blocks_into(self, next: Self, blocks: usize) -> Self;

    /// Given registers that hold the blocks `b`, `2b`, `4b` and so on, the next `N` registers of that
    /// sequence. For registers of more than one block, `N` must be 4.
    fn continue_doubling<const N: usize>(registers: [Self; N]) -> [Self; N];

    /// Take the *little-endian* blocks `b`, `2b`, `4b` and so on, in registers numbered from 0. Given `b` in
    /// every block, returns one of the registers that hold the first eight, and waits for no other.
    fn multiples_le(self, number: usize) -> Self;

    /// Given any register of such a sequence as its number 0, returns what [`Self::times_x8_le`] needs for
    /// the numbers 0 to 7.
    ///
    /// The top byte of each block in those is a window of this register's top bytes. That byte times
    /// x^7 + x^2 + x fits 16 bits, so one vector holds all the products.
    fn reductions_le(self) -> Self;

    /// Multiplies each block of the register `number` in such a sequence by x^8. Its top byte moves to the
    /// bottom, and the product from `reductions` is added there.
    fn times_x8_le(self, reductions: Self, number: usize) -> Self;
}

/// The items of an `impl Doubling` for a register of one block.
macro_rules! one_block_doubling {
    () => {
        #[inline(always)]
        fn shift_blocks_into(self, _: Self, _: usize) -> Self {
            self
        }

        #[inline(always)]
        fn continue_doubling<const N: usize>(mut registers: [Self; N]) -> [Self; N] {
            const { assert!(size_of::<Self>() == 16) };
            let mut latest = registers[N - 1];
            $crate::unroll!(for i in 0..N {
                latest = latest.double();
                registers[i] = latest;
            });
            registers
        }
    };
}
#[allow(unused_imports, reason = "only vectors need it")]
pub(crate) use one_block_doubling;

/// What doubling XORs into each byte if the next byte's top bit is set: the carry, or for the last byte,
/// whose next is the first, the reduction x^7 + x^2 + x + 1.
#[allow(dead_code, reason = "only vectors need it")]
pub(crate) const CARRIES: [u8; 16] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0x87];

/// Byte orders for little-endian blocks. An index of `80` selects zero.
#[allow(dead_code, reason = "only vectors need it")]
pub(crate) mod orders {
    use crate::{Aligned, table};

    /// The top two bytes, eight times.
    pub const TOP: Aligned = table!(|i| 14 + i % 2);

    /// For each register number, the two bytes that hold its top byte, in registers of so many `blocks`.
    pub const fn windows(blocks: usize) -> Aligned {
        table!(|i| 14 + i % 2 - i / 2 * blocks / 8)
    }

    /// For each 16-bit lane, the order that moves it to the bottom and clears the rest.
    pub const PRODUCTS: [Aligned; 8] =
        table!(for number in 0..8 => table!(|i| if i < 2 { 2 * number + i } else { 0x80 }));
}

impl Doubling for u128 {
    one_block_doubling!();

    #[inline(always)]
    fn double(self) -> Self {
        let polynomial = self.swap_bytes();
        // The reduction 0x87 is built from shifts, since LLVM may turn an AND with a mask into a branch.
        let overflow = core::hint::black_box((polynomial >> 127) as u8);
        let reduction = overflow << 7 | overflow << 2 | overflow << 1 | overflow;
        (polynomial << 1 ^ Self::from(reduction)).swap_bytes()
    }

    #[inline(always)]
    fn multiples_le(self, number: usize) -> Self {
        let top = self.unbounded_shr(128 - number as u32);
        self << number ^ top << 7 ^ top << 2 ^ top << 1 ^ top
    }

    /// Integers find each product where they need it.
    #[inline(always)]
    fn reductions_le(self) -> Self {
        0
    }

    #[inline(always)]
    fn times_x8_le(self, _: Self, _: usize) -> Self {
        let top = self >> 120;
        self.rotate_left(8) ^ top << 7 ^ top << 2 ^ top << 1
    }
}

/// [`Doubling::double_xor`] in integer registers. Each polynomial is its high and its low 64 bits.
#[inline(always)]
pub fn double_words([mut high, mut low]: [u64; 2], addend: [u64; 2]) -> [u64; 2] {
    let overflow: u64;
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // CQO spreads the top bit over RDX. For the shift LLVM would choose SHLD, which is slow on AMD's cores.
    // SAFETY: the instructions are in the baseline, and change only their operands and the flags.
    unsafe {
        core::arch::asm!(
            "cqo",
            "add {low}, {low}",
            "adc rax, rax",
            low = inout(reg) low,
            inout("rax") high,
            out("rdx") overflow,
            options(pure, nomem, nostack),
        );
    }
    #[cfg(not(all(target_arch = "x86_64", not(miri))))]
    {
        overflow = (high.cast_signed() >> 63).cast_unsigned();
        (high, low) = (high << 1 | low >> 63, low << 1);
    }
    [high ^ addend[0], low ^ addend[1] ^ overflow & 0x87]
}
