//! Lends VAES and VPCLMULQDQ to a test program on a processor that has only their 128-bit forms.
//! `cargo xtask vpclmulqdq` preloads it, since no version of qemu at hand has VPCLMULQDQ.
//!
//! Linux makes CPUID fault, and the answer gains the two features. Each of their instructions then
//! faults too, and is carried out as its 128-bit form on each half, which is how Intel defines it.
//! Everything else runs on the processor. This checks results, and says nothing about timing.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

mod decode;

use std::arch::x86_64::*;
use std::ffi::{c_int, c_void};
use std::{mem, ptr};

use decode::{Instruction, Operand, Operation};
use libc::{REG_RAX, REG_RBX, REG_RCX, REG_RDX, REG_RIP, SIGILL, SIGSEGV, mcontext_t};

#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = install;

extern "C" fn install() {
    let narrow_forms = is_x86_feature_detected!("aes") && is_x86_feature_detected!("pclmulqdq");
    assert!(narrow_forms && is_x86_feature_detected!("avx2"));
    for signal in [SIGILL, SIGSEGV] {
        // SAFETY: zeros are a valid `sigaction`, and the handler has the type that the flag asks for.
        let status = unsafe {
            let mut action: libc::sigaction = mem::zeroed();
            action.sa_sigaction = on_fault as *const () as usize;
            action.sa_flags = libc::SA_SIGINFO;
            libc::sigaction(signal, &action, ptr::null_mut())
        };
        assert_eq!(status, 0);
    }
    allow_cpuid(false);
}

/// Holds for this thread, and for those that it starts later.
fn allow_cpuid(allowed: bool) {
    const ARCH_SET_CPUID: c_int = 0x1012;
    // SAFETY: the call takes no pointer.
    let status = unsafe { libc::syscall(libc::SYS_arch_prctl, ARCH_SET_CPUID, u64::from(allowed)) };
    assert_eq!(status, 0, "this processor cannot make CPUID fault");
}

extern "C" fn on_fault(signal: c_int, _: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes the thread's saved state, which points at the faulting instruction.
    // `install` saw the features.
    unsafe {
        let state = &mut (*context.cast::<libc::ucontext_t>()).uc_mcontext;
        let start = state.gregs[REG_RIP as usize];
        if signal == SIGSEGV {
            answer_cpuid(state);
        } else {
            // A fault is slow, so take all that stand in a row.
            while let Some(instruction) = decode::next(&state.gregs) {
                execute(&instruction, state);
            }
        }
        if state.gregs[REG_RIP as usize] == start {
            // A real fault. It will happen again, and end the program.
            libc::signal(signal, libc::SIG_DFL);
        }
    }
}

/// # Safety
///
/// `state` must be about to run an instruction.
unsafe fn answer_cpuid(state: &mut mcontext_t) {
    let registers = &mut state.gregs;
    let code = registers[REG_RIP as usize] as *const u8;
    // SAFETY: an instruction that starts with `0f` has a second byte.
    if unsafe { *code != 0x0f || *code.add(1) != 0xa2 } {
        return;
    }
    let [leaf, subleaf] = [REG_RAX, REG_RCX].map(|name| registers[name as usize] as u32);
    allow_cpuid(true);
    #[allow(unused_unsafe, reason = "older versions of Rust need it")]
    // SAFETY: every x86_64 processor has CPUID.
    let mut answer = unsafe { __cpuid_count(leaf, subleaf) };
    allow_cpuid(false);
    if (leaf, subleaf) == (7, 0) {
        let (avx512f, vaes, vpclmulqdq) = (1 << 16, 1 << 9, 1 << 10);
        // Otherwise a peer would go on to the 512-bit forms.
        answer.ebx &= !avx512f;
        answer.ecx |= vaes | vpclmulqdq;
    }
    let values = [answer.eax, answer.ebx, answer.ecx, answer.edx];
    for (name, value) in [REG_RAX, REG_RBX, REG_RCX, REG_RDX].into_iter().zip(values) {
        registers[name as usize] = value.into();
    }
    registers[REG_RIP as usize] += 2;
}

/// The low halves of the sixteen vector registers and their high halves, in the area of XSAVE.
///
/// # Safety
///
/// `state` must come from the kernel, on a processor with AVX.
unsafe fn vector_halves(state: &mut mcontext_t) -> [&mut [__m128i; 16]; 2] {
    const IN_USE: usize = 512;
    let area = state.fpregs.cast::<u8>();
    // SAFETY: these are the offsets of the area's standard form, which is aligned to 64 bytes.
    [(1, 160), (2, 576)].map(|(component, offset)| unsafe {
        let in_use = &mut *area.add(IN_USE).cast::<u64>();
        let halves = &mut *area.add(offset).cast::<[__m128i; 16]>();
        // A component that is all zeros need not have been saved, and would not be restored.
        if *in_use & 1 << component == 0 {
            *halves = [_mm_setzero_si128(); 16];
            *in_use |= 1 << component;
        }
        halves
    })
}

/// # Safety
///
/// As for [`vector_halves`], and `instruction` must be the one that `state` is about to run.
#[target_feature(enable = "aes,pclmulqdq")]
unsafe fn execute(instruction: &Instruction, state: &mut mcontext_t) {
    state.gregs[REG_RIP as usize] = instruction.end;
    // SAFETY: the caller vouches for the state.
    for (half, registers) in unsafe { vector_halves(state) }.into_iter().enumerate() {
        let a = registers[instruction.first];
        let b = match instruction.second {
            Operand::Register(number) => registers[number],
            // SAFETY: the instruction itself would read these bytes.
            Operand::Memory(address) => unsafe { address.add(half).read_unaligned() },
        };
        registers[instruction.destination] = match instruction.operation {
            Operation::Encrypt => _mm_aesenc_si128(a, b),
            Operation::EncryptLast => _mm_aesenclast_si128(a, b),
            Operation::Decrypt => _mm_aesdec_si128(a, b),
            Operation::DecryptLast => _mm_aesdeclast_si128(a, b),
            Operation::Multiply(selector) => match selector & 0x11 {
                0x00 => _mm_clmulepi64_si128::<0x00>(a, b),
                0x01 => _mm_clmulepi64_si128::<0x01>(a, b),
                0x10 => _mm_clmulepi64_si128::<0x10>(a, b),
                _ => _mm_clmulepi64_si128::<0x11>(a, b),
            },
        };
    }
}
