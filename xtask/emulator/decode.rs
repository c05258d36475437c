//! The 256-bit VEX forms of the AES rounds and of PCLMULQDQ.

use std::arch::x86_64::__m128i;
use std::ffi::c_int;

use libc::*;

#[derive(Clone, Copy)]
pub enum Operation {
    Encrypt,
    EncryptLast,
    Decrypt,
    DecryptLast,
    /// With the byte that selects a half of each factor.
    Multiply(u8),
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(usize),
    Memory(*const __m128i),
}

pub struct Instruction {
    pub operation: Operation,
    pub destination: usize,
    pub first: usize,
    pub second: Operand,
    /// The address of the next instruction.
    pub end: i64,
}

/// Where the kernel saves each general register, in the order of their numbers.
const GENERAL: [c_int; 16] = [
    REG_RAX, REG_RCX, REG_RDX, REG_RBX, REG_RSP, REG_RBP, REG_RSI, REG_RDI, REG_R8, REG_R9,
    REG_R10, REG_R11, REG_R12, REG_R13, REG_R14, REG_R15,
];

/// The instruction that a thread is about to run, if it is one of ours.
///
/// # Safety
///
/// The instruction pointer among `registers` must point at an instruction.
pub unsafe fn next(registers: &[i64]) -> Option<Instruction> {
    let mut code = registers[REG_RIP as usize] as *const u8;
    // SAFETY: a byte is read only once those before it show that the instruction goes on.
    let mut byte = || unsafe {
        code = code.add(1);
        code.sub(1).read()
    };
    if byte() != 0xc4 {
        return None;
    }
    let [map, form, opcode] = [byte(), byte(), byte()];
    // 256 bits, with the implied prefix `66`.
    let operation = match (form & 0b111, map & 0x1f, opcode) {
        (0b101, 2, 0xdc) => Operation::Encrypt,
        (0b101, 2, 0xdd) => Operation::EncryptLast,
        (0b101, 2, 0xde) => Operation::Decrypt,
        (0b101, 2, 0xdf) => Operation::DecryptLast,
        (0b101, 3, 0x44) => Operation::Multiply(0),
        _ => return None,
    };

    // The prefix holds the top bit of three register numbers, inverted.
    let number = |low_bits: u8, bit: u8| usize::from(low_bits & 7 | (!map >> bit & 1) << 3);
    let general = |number: usize| registers[GENERAL[number] as usize];
    let mod_rm = byte();
    let (mode, mut base, mut address) = (mod_rm >> 6, mod_rm & 7, 0_i64);
    let is_relative = (mode, base) == (0, 5);
    if mode != 3 {
        if base == 4 {
            let sib = byte();
            let index = number(sib >> 3, 6);
            if index != 4 {
                address = general(index) << (sib >> 6);
            }
            base = sib & 7;
        }
        let has_base = (mode, base) != (0, 5);
        if has_base {
            address = address.wrapping_add(general(number(base, 5)));
        }
        address = address.wrapping_add(match mode {
            0 if has_base => 0,
            1 => byte().cast_signed().into(),
            _ => i32::from_le_bytes([byte(), byte(), byte(), byte()]).into(),
        });
    }
    let operation = match operation {
        Operation::Multiply(_) => Operation::Multiply(byte()),
        round => round,
    };

    let end = code as i64;
    Some(Instruction {
        operation,
        destination: number(mod_rm >> 3, 7),
        first: usize::from(!form >> 3 & 15),
        second: match mode {
            3 => Operand::Register(number(base, 5)),
            _ if is_relative => Operand::Memory((end + address) as _),
            _ => Operand::Memory(address as _),
        },
        end,
    })
}
