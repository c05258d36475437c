//! Single-steps a test program on the real processor, for instructions that valgrind and qemu
//! cannot watch. `cargo xtask trace` preloads it.
//!
//! Each `int3` turns the trap flag on or off. For the region between two, this prints a hash of
//! every instruction's address and of every address that it names, in the words of `qemu-trace.c`.
//! A mask on an operand in memory chooses the bytes that are touched, so it counts as an address.

#![cfg(all(target_arch = "x86_64", target_os = "linux"))]

use std::arch::x86_64::__cpuid_count;
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{mem, ptr, slice};

use iced_x86::{Decoder, Instruction, Mnemonic, OpKind, Register};
use libc::*;

static COUNT: AtomicU64 = AtomicU64::new(0);
static HASH: AtomicU64 = AtomicU64::new(0);

#[used]
#[unsafe(link_section = ".init_array")]
static BEFORE_MAIN: extern "C" fn() = install;

extern "C" fn install() {
    // The decoder builds its tables on first use, which a signal handler must not do.
    let _ = Decoder::new(64, &[0x90], 0).decode();
    // SAFETY: zeros are a valid `sigaction`, and the handler has the type that the flag asks for.
    let status = unsafe {
        let mut action: sigaction = mem::zeroed();
        action.sa_sigaction = on_trap as *const () as usize;
        action.sa_flags = SA_SIGINFO;
        sigaction(SIGTRAP, &action, ptr::null_mut())
    };
    assert_eq!(status, 0);
}

extern "C" fn on_trap(_: c_int, info: *mut siginfo_t, context: *mut c_void) {
    const TRAP_FLAG: i64 = 1 << 8;
    // SAFETY: the kernel passes the cause and the thread's saved state.
    let (cause, state) = unsafe { ((*info).si_code, &mut *context.cast::<ucontext_t>()) };
    if cause != SI_KERNEL {
        return record(&state.uc_mcontext);
    }
    let registers = &mut state.uc_mcontext.gregs;
    registers[REG_EFL as usize] ^= TRAP_FLAG;
    let (count, hash) = (COUNT.swap(0, Relaxed), HASH.swap(1, Relaxed));
    if registers[REG_EFL as usize] & TRAP_FLAG == 0 {
        // The program is in `trace_mark`, and so holds no lock.
        eprintln!("region instructions={count} trace={hash:016x}");
    }
}

fn mix(value: u64) {
    let mixed = (HASH.load(Relaxed) ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    HASH.store(mixed ^ mixed >> 32, Relaxed);
}

/// Records the instruction that is about to run.
fn record(state: &mcontext_t) {
    use Mnemonic::{Vaesdec, Vaesdeclast, Vaesenc, Vaesenclast, Vpclmulqdq};
    COUNT.fetch_add(1, Relaxed);
    let mut instruction = record_at(state.gregs[REG_RIP as usize] as u64, state);
    // No trap follows an emulated instruction. It changes no general register, so look past it.
    while let Vaesenc | Vaesenclast | Vaesdec | Vaesdeclast | Vpclmulqdq = instruction.mnemonic() {
        instruction = record_at(instruction.next_ip(), state);
    }
}

fn record_at(address: u64, state: &mcontext_t) -> Instruction {
    let registers = &state.gregs;
    // SAFETY: code is readable, and the linker puts other sections after the last instruction.
    let code = unsafe { slice::from_raw_parts(address as *const u8, 15) };
    let instruction = Decoder::with_ip(64, code, address, 0).decode();
    assert!(!instruction.is_invalid() && !instruction.is_vsib());

    mix(address);
    mix(registers[REG_RSP as usize] as u64);
    // These two compute an address, perhaps from secrets, and never use it.
    if !matches!(instruction.mnemonic(), Mnemonic::Lea | Mnemonic::Nop) {
        for operand in 0..instruction.op_count() {
            let value = |register, _, _| Some(value_of(register, registers));
            mix(instruction.virtual_address(operand, 0, value).unwrap_or(0));
        }
    }
    if instruction.has_op_mask() && instruction.op_kinds().any(|kind| kind == OpKind::Memory) {
        mix(mask_of(instruction.op_mask(), state));
    }
    instruction
}

/// One of AVX-512's mask registers.
fn mask_of(register: Register, state: &mcontext_t) -> u64 {
    const COMPONENT: u32 = 5;
    /// Where XSAVE notes the components that are not all zeros.
    const IN_USE: usize = 512;
    let place = __cpuid_count(0xd, COMPONENT).ebx as usize + 8 * register.number();
    // SAFETY: the kernel saves the state in XSAVE's standard form, which has both places.
    let read = |offset| unsafe { state.fpregs.byte_add(offset).cast::<u64>().read() };
    read(place) * (read(IN_USE) >> COMPONENT & 1)
}

/// A general register. A segment's base is the same in every run, and counts as zero.
fn value_of(register: Register, registers: &[i64]) -> u64 {
    const BY_NUMBER: [c_int; 16] = [
        REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9,
        REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
    ];
    match register.is_gpr() {
        true => registers[BY_NUMBER[register.full_register().number()] as usize] as u64,
        false => 0,
    }
}
