//! Doubling in GF(2^128), as CMAC, OCB and COLM define it.

use crate::{Bits, unroll};

/// A register of blocks, each a big-endian polynomial modulo x^128 + x^7 + x^2 + x + 1.
pub trait Doubling: Bits {
    /// Whether [`Self::double_xor`] costs no more than doubling, while the addend stays the same.
    const HAS_FUSED_DOUBLE_XOR: bool = false;

    /// Multiplies each block by x.
    fn double(self) -> Self;

    /// Doubles, and adds `addend`.
    #[inline(always)]
    fn double_xor(self, addend: Self) -> Self {
        self.double() ^ addend
    }

    /// The register that starts so many blocks before `next`, if `self` comes just before that. They
    /// are at least one, and fewer than a wide register holds.
    #[inline(always)]
    fn shift_blocks_into(self, _next: Self, _blocks: usize) -> Self {
        self
    }

    /// Given registers in which each block is twice the one before, as many more. Wide ones come in fours.
    #[inline(always)]
    fn continue_doubling<const N: usize>(mut registers: [Self; N]) -> [Self; N] {
        let mut latest = registers[N - 1];
        unroll!(for i in 0..N {
            latest = latest.double();
            registers[i] = latest;
        });
        registers
    }
}

/// What a byte gains from the top bit of the next one. The last byte's next is the first.
#[allow(dead_code, reason = "only vectors need it")]
pub(crate) const CARRIES: [u8; 16] = [1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0x87];

impl Doubling for u128 {
    #[inline(always)]
    fn double(self) -> Self {
        let polynomial = self.swap_bytes();
        // Shifts where a mask would do, since LLVM may turn a mask into a branch.
        let overflow = core::hint::black_box((polynomial >> 127) as u8);
        let reduction = overflow << 7 | overflow << 2 | overflow << 1 | overflow;
        (polynomial << 1 ^ Self::from(reduction)).swap_bytes()
    }
}

/// Twice a polynomial plus another, each as its high and its low word.
#[inline(always)]
pub fn double_words([mut high, mut low]: [u64; 2], addend: [u64; 2]) -> [u64; 2] {
    let overflow: u64;
    #[cfg(all(target_arch = "x86_64", not(miri)))]
    // LLVM would take SHLD, which is slow on AMD's cores.
    // SAFETY: these are of the baseline, and change only their operands and the flags.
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
