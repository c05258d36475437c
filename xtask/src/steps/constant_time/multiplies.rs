//! Searches of compiled code for multiplications whose time depends on their operands. No trace
//! shows those, since the same instructions run under every secret.

use std::collections::HashSet;

use crate::Result;
use crate::plumbing::command::{Run, cross_cargo};
use crate::plumbing::probe::Level;
use crate::steps::firmware::llvm_tool;

/// The function that every search must flag.
const CONTROL: &str = "planted_multiply";

/// The Cortex-A53 and A55 finish these early, if their operands have 64 bits.
pub fn aarch64() -> Result {
    search_libraries("aarch64-unknown-linux-gnu", None, |line| {
        let mut words = line.split_whitespace().skip(1);
        let (mnemonic, destination) = (words.next()?, words.next()?);
        let multiplies = ["mul", "mneg", "madd", "msub", "umulh", "smulh"].contains(&mnemonic);
        (multiplies && destination.starts_with('x')).then_some(mnemonic)
    })
}

/// The ARM7 and ARM9 finish every multiplication early.
pub fn before_armv6() -> Result {
    for triple in [
        "armv4t-none-eabi",
        "thumbv5te-none-eabi",
        "armv5te-unknown-linux-gnueabi",
    ] {
        search_libraries(triple, Some("core"), |line| {
            // A mnemonic, or a routine such as `__aeabi_lmul`.
            line.split_whitespace().skip(1).find(|word| {
                let stem = word.trim_start_matches(['s', 'u']);
                stem.starts_with("mul")
                    || stem.starts_with("mla")
                    || word.starts_with("__") && word.contains("mul")
            })
        })?;
    }
    Ok(())
}

/// Builds `xtask/multiplying` at both opt-levels, and searches it and bitlane's crates under it.
fn search_libraries(
    triple: &str,
    build_std: Option<&str>,
    variable_time: fn(&str) -> Option<&str>,
) -> Result {
    for level in Level::BOTH {
        let mut build = cross_cargo("build --package xtask --example multiplying");
        build.words("--features multiplying --message-format json-render-diagnostics");
        build.args(["--target", triple, "--profile", level.profile()]);
        if let Some(crates) = build_std {
            build.build_std(crates);
        }
        let messages = build.read()?;
        let is_ours = |path: &&str| path.contains("libbitlane") || path.contains("libmultiplying");
        let libraries = messages.split('"').filter(|path| path.ends_with(".rlib"));
        let listing = llvm_tool("llvm-objdump")?
            .words("--disassemble --reloc --demangle --no-show-raw-insn")
            // Or it would not decode the multiplications of these old versions.
            .args(triple.starts_with("armv").then_some("--mattr=+v7"))
            .args(libraries.filter(is_ours))
            .read()?;

        let subject = format!("{triple} at opt-level {}", level.name());
        for name in ["bitlane_chacha20poly1305::", "bitlane_galois::"] {
            if !listing
                .lines()
                .filter_map(function_name)
                .any(|function| function.contains(name))
            {
                return Err(format!("{subject}: the listing has no function of {name}"));
            }
        }
        search(
            &without_divisions(&listing),
            CONTROL,
            variable_time,
            multiplies_lengths,
        )
        .map_err(|error| format!("{subject}: {error}"))?;
        eprintln!("{subject}: only the control multiplies in variable time");
    }
    Ok(())
}

/// `listing`, without the multiplies by which aarch64 divides a length into ChaCha20's batches of five
/// blocks: `umulh` by the reciprocal of five, and a product of the quotient.
fn without_divisions(listing: &str) -> String {
    let (mut reciprocals, mut quotients) = (HashSet::new(), HashSet::new());
    let mut kept = String::new();
    for line in listing.lines() {
        let words: Vec<_> = line
            .split([' ', '\t', ','])
            .filter(|word| !word.is_empty())
            .collect();
        let mut divides = false;
        if function_name(line).is_some() {
            (reciprocals, quotients) = Default::default();
        } else if let [_, mnemonic, to, from @ ..] = &words[..] {
            let reads = |set: &HashSet<&str>| from.iter().take(2).any(|word| set.contains(word));
            let is_quotient = match *mnemonic {
                "umulh" => reads(&reciprocals),
                "lsr" => reads(&quotients),
                other => other == "udiv",
            };
            divides = match *mnemonic {
                "mul" | "msub" => reads(&quotients),
                other => other == "umulh" && is_quotient,
            };
            if !mnemonic.starts_with("st") && !mnemonic.starts_with("cb") && *mnemonic != "cmp" {
                reciprocals.remove(to);
                quotients.remove(to);
            }
            if *mnemonic == "movk" && from.first() == Some(&"#0xcccd") {
                reciprocals.insert(*to);
            } else if is_quotient {
                quotients.insert(*to);
            }
        }
        if !divides {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// These functions of `core` multiply only lengths and indices. Opt-level "s" does not inline them.
fn multiplies_lengths(function: &str) -> bool {
    function.contains("::as_flattened") || function.contains("::__iterator_get_unchecked")
}

/// Fails if `variable_time` finds an operation in a line of objdump's `listing`, outside the functions
/// that are planted or exempt, or if it finds none in the function `control`.
pub fn search(
    listing: &str,
    control: &str,
    variable_time: impl Fn(&str) -> Option<&str>,
    is_exempt: fn(&str) -> bool,
) -> Result {
    let (mut function, mut found) = ("", Vec::new());
    for line in listing.lines() {
        if let Some(name) = function_name(line) {
            function = name;
        } else if let Some(operation) = variable_time(line) {
            found.push((function, operation));
        }
    }
    if !found.iter().any(|(function, _)| function.contains(control)) {
        return Err("the search for multiplies missed its control".into());
    }
    found.retain(|&(function, _)| !(function.contains("planted_") || is_exempt(function)));
    found.sort();
    found.dedup();
    for (function, operation) in &found {
        eprintln!("    {operation} in {function}");
    }
    match found.first() {
        None => Ok(()),
        Some((function, operation)) => Err(format!("{function} uses {operation}")),
    }
}

/// The function that starts at `line`, which then reads `ADDRESS <NAME>:`.
fn function_name(line: &str) -> Option<&str> {
    Some(line.strip_suffix(">:")?.split_once(" <")?.1)
}
