//! A search of the firmware for arithmetic whose time depends on its operands.

use super::build::{Core, Image, llvm_tool};
use crate::Result;
use crate::plumbing::command::{Run, program};

/// The Cortex-M3 finishes these early.
const INSTRUCTIONS: [&str; 6] = ["umull", "umlal", "smull", "smlal", "udiv", "sdiv"];

pub fn search(image: &Image) -> Result {
    // LLVM's does not name the target of a call on AVR.
    let mut objdump = match image.core {
        Core::Avr => program("avr-objdump"),
        _ => llvm_tool("llvm-objdump")?,
    };
    objdump.words("--disassemble --reloc --demangle --no-show-raw-insn");
    let listing = objdump.arg(&image.path).read()?;
    crate::steps::constant_time::multiplies::search(&listing, variable_time, |function| {
        is_library(function) || is_public(function)
    })
}

/// The instruction of `line`, or the routine that it names, if that multiplies or divides unsafely.
fn variable_time(line: &str) -> Option<&str> {
    let is_arithmetic = |word: &str| {
        ["mul", "mpy", "div", "mod", "rem"]
            .iter()
            .any(|stem| word.contains(stem))
    };
    let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
    words.find(|word| {
        // In an IT block the mnemonic ends with a condition.
        INSTRUCTIONS
            .iter()
            .any(|mnemonic| word.starts_with(mnemonic))
            || word.starts_with("__") && is_arithmetic(word)
    })
}

/// A routine is judged where it is called.
fn is_library(function: &str) -> bool {
    function.starts_with("__") || function.contains("compiler_builtins")
}

/// COLM divides lengths by its interval, which LLVM may do by multiplying. It multiplies nothing else.
fn is_public(function: &str) -> bool {
    function.contains("bitlane_colm")
}
