//! A search of the disassembly for arithmetic whose time depends on its operands.

use super::build::{Core, Image, llvm_tool};
use crate::Result;
use crate::command::{Run, program};

/// The Cortex-M3 finishes these early.
const INSTRUCTIONS: [&str; 6] = ["umull", "umlal", "smull", "smlal", "udiv", "sdiv"];

/// The function of the firmware that must be flagged.
const CONTROL: &str = "planted_multiply";

pub fn search(image: &Image) -> Result {
    // LLVM's does not name the target of a call on AVR.
    let mut objdump = match image.core {
        Core::Avr => program("avr-objdump"),
        _ => llvm_tool("llvm-objdump")?,
    };
    objdump.words("--disassemble --reloc --demangle --no-show-raw-insn");
    let listing = objdump.arg(&image.path).read()?;

    let (mut function, mut found) = ("", Vec::new());
    for line in listing.lines() {
        if let Some((_, name)) = line
            .strip_suffix(">:")
            .and_then(|start| start.split_once(" <"))
        {
            function = name;
        } else if let Some(operation) = variable_time(line) {
            found.push((function, operation));
        }
    }
    if !found.iter().any(|(function, _)| function.contains(CONTROL)) {
        return Err("the search for multiplies missed its control".into());
    }
    found.retain(|&(function, _)| {
        !(function.contains(CONTROL) || is_library(function) || is_public(function))
    });
    found.dedup();
    for (function, operation) in &found {
        eprintln!("    {operation} in {function}");
    }
    match found.first() {
        None => Ok(()),
        Some((function, operation)) => Err(format!("{function} uses {operation}")),
    }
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
