//! A search of the firmware for arithmetic whose time depends on its operands.

use super::build::{Image, llvm_tool};
use super::cores::{AVR, Core};
use crate::Result;
use crate::plumbing::command::{Run, program};
use crate::steps::constant_time::multiplies;

pub fn search(image: &Image) -> Result {
    // LLVM's does not name the target of a call on AVR.
    let mut objdump = match image.core {
        AVR => program("avr-objdump"),
        _ => llvm_tool("llvm-objdump")?,
    };
    objdump.words("--disassemble --reloc --demangle --no-show-raw-insn");
    let listing = objdump.arg(&image.path).read()?;
    let control = match image.core.multiplies_in_fixed_time() {
        true => "planted_division",
        false => "planted_multiply",
    };
    multiplies::search(
        &listing,
        control,
        |line| variable_time(image.core, line),
        |function| is_library(function) || is_public(function),
    )
}

/// The instruction of `line`, or the routine that it names, if that multiplies or divides unsafely.
fn variable_time(core: Core, line: &str) -> Option<&str> {
    let is_arithmetic = |word: &str| {
        ["mul", "mpy", "div", "mod", "rem"]
            .iter()
            .any(|stem| word.contains(stem))
    };
    // In an IT block an Arm mnemonic ends with a condition.
    let is_listed = |word: &str| core.variable_time.iter().any(|stem| word.starts_with(stem));
    let mnemonic = line.split('\t').nth(1).filter(|word| is_listed(word));
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    mnemonic.or_else(|| words.find(|word| word.starts_with("__") && is_arithmetic(word)))
}

/// A routine is judged where it is called. `memset` multiplies its byte, which here is never a secret.
fn is_library(function: &str) -> bool {
    function.starts_with("__") || function == "memset" || function.contains("compiler_builtins")
}

/// COLM divides lengths by its interval, which LLVM may do by multiplying. It multiplies nothing else.
fn is_public(function: &str) -> bool {
    function.contains("bitlane_colm")
}
