//! A copy of the vector registers.

/// Room for the largest form, which is that of `xsave` with AVX-512.
#[repr(align(64))]
pub struct Registers(pub [u8; if HAS_VECTORS || ARM32_LINUX { 2688 } else { 0 }]);

const HAS_VECTORS: bool = bitlane_simd::HAS_VECTORS;

/// There assembly uses NEON's registers, and compiled code may copy through them.
pub const ARM32_LINUX: bool = cfg!(all(target_arch = "arm", target_os = "linux"));

impl Registers {
    pub const ZERO: Self = Self([0; _]);

    /// Overwrites the copy with what the registers hold now. It must be all zeros before.
    #[inline(always)]
    pub fn save(&mut self) {
        #[cfg(target_arch = "x86_64")]
        if HAS_VECTORS {
            // The parts for SSE, AVX, and the two for AVX-512's vectors. A part that is unused may be skipped.
            const PARTS: u32 = 0b1100_0110;
            // SAFETY: the room is aligned and large enough for those. Without `xsave`, the program would only crash.
            unsafe {
                core::arch::asm!("xsave [{}]", in(reg) self.0.as_mut_ptr(), in("eax") PARTS, in("edx") 0, options(nostack));
            }
            // The header says which parts are in use, which the kernel may change at any time.
            self.0.as_mut_slice()[512..520].fill(0);
        }
        #[cfg(all(target_arch = "arm", target_os = "linux"))]
        {
            // SAFETY: it writes 256 bytes, for which there is room. Without NEON, the program would only crash.
            unsafe {
                core::arch::asm!(
                    ".fpu neon",
                    "vstm {0}!, {{d0-d15}}",
                    "vstm {0}, {{d16-d31}}",
                    inout(reg) self.0.as_mut_ptr() => _, options(nostack),
                );
            }
        }
        #[cfg(target_arch = "aarch64")]
        if HAS_VECTORS {
            // SAFETY: it writes 512 bytes, for which there is room.
            unsafe {
                core::arch::asm!(
                    ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                    r"str q\n, [{0}], #16",
                    ".endr",
                    inout(reg) self.0.as_mut_ptr() => _, options(nostack),
                );
            }
        }
    }
}
