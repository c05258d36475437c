//! The guard's instructions. Intel's counterpart of Arm's timing bit, DOITM, is for the kernel to set.

use super::detection::has_features;
use core::arch::asm;
use core::mem::MaybeUninit;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

pub(crate) use crate::guard::NoTimingBit as TimingBit;

/// The widest registers of the CPU, whatever the backend, or 0 before the first guard.
static LEVEL: AtomicU8 = AtomicU8::new(0);
const SSE: u8 = 1;
const AVX: u8 = 2;
const AVX512: u8 = 3;

/// Comes before a guard's work. After it, the detection's own frame could keep a secret.
#[inline(always)]
pub fn prepare() {
    #[cold]
    fn detect() {
        let avx512 = has_features!("avx512f", "avx512vl");
        let level = if avx512 {
            AVX512
        } else if has_features!("avx") {
            AVX
        } else {
            SSE
        };
        LEVEL.store(level, Relaxed);
    }
    if LEVEL.load(Relaxed) == 0 {
        detect();
    }
}

/// The bottom of the calling function's frame.
#[inline(always)]
pub fn stack_pointer() -> usize {
    let local = MaybeUninit::<u8>::uninit();
    let pointer;
    // Naming a local keeps LLVM from giving the frame back before this point. Without `nostack` it keeps
    // nothing below the pointer either, in the red zone.
    // SAFETY: it only copies a register.
    unsafe {
        asm!("mov {0}, rsp", inout(reg) local.as_ptr().expose_provenance() => pointer, options(preserves_flags))
    };
    pointer
}

/// Overwrites the stack below the calling function's frame, at least as far as `bottom`.
///
/// The stack pointer moves down with the stores, so that the system and valgrind see ordinary use.
#[inline(always)]
pub fn stack_down_to(bottom: usize) {
    // SAFETY: without `nostack`, the stack below the pointer is ours. It is touched from the top down,
    // so no guard page is skipped, and the pointer is restored. The first loop needs AVX.
    unsafe {
        asm!(
            "mov {top}, rsp",
            "cmp {level}, {avx}",
            "jb 3f",
            "vpxor xmm0, xmm0, xmm0",
            "vmovups [rsp - 16], xmm0",
            "and rsp, -32",
            "2:",
            "add rsp, -128",
            "vmovaps [rsp + 96], ymm0",
            "vmovaps [rsp + 64], ymm0",
            "vmovaps [rsp + 32], ymm0",
            "vmovaps [rsp], ymm0",
            "cmp rsp, {bottom}",
            "ja 2b",
            "jmp 4f",
            "3:",
            "xorps xmm0, xmm0",
            "sub rsp, 32",
            "movaps [rsp + 16], xmm0",
            "movaps [rsp], xmm0",
            "cmp rsp, {bottom}",
            "ja 3b",
            "4:",
            "mov rsp, {top}",
            top = out(reg) _, bottom = in(reg) bottom as u64, out("xmm0") _,
            level = in(reg_byte) LEVEL.load(Relaxed), avx = const AVX,
        );
    }
}

/// Overwrites the vector registers, and the integer registers that a callee may change.
///
/// The upper halves of registers 0 to 15 are zero already, since a function that uses them ends with
/// `vzeroupper`. Whatever the backend, the C library's `memcpy` may have used registers 16 to 31.
#[inline(always)]
pub fn registers() {
    // SAFETY: they change only registers that the clobbers name. The first block needs AVX-512VL.
    unsafe {
        if LEVEL.load(Relaxed) == AVX512 {
            asm!(
                ".irp n, 16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31",
                r"vpxord xmm\n, xmm\n, xmm\n",
                ".endr",
                clobber_abi("sysv64"),
                options(nostack),
            );
        }
        asm!(
            ".irp n, 0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15",
            r"xorps xmm\n, xmm\n",
            ".endr",
            ".irp r, eax,ecx,edx,esi,edi,r8d,r9d,r10d,r11d",
            r"xor \r, \r",
            ".endr",
            clobber_abi("sysv64"),
            options(nostack),
        );
    }
}
