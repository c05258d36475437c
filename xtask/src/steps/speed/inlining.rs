//! Checks on the probe's symbols. An intrinsic or a vector wrapper that stays a function gives the
//! right bytes many times slower, so no test would notice.

use crate::Result;
use crate::plumbing::command::{Run, program};
use crate::plumbing::machine::{AARCH64, HOST, Machine, Target};
use crate::plumbing::probe::{self, Level};

pub fn guard(level: Level) -> Result {
    for target in [HOST, AARCH64] {
        let found = symbols(target, &probe::build(target, level, "probe")?)?;
        if !found.iter().any(|symbol| is_trampoline(symbol)) {
            return Err("the probe shows no trampoline, so its symbols say nothing".into());
        }
        forbid(&found, |symbol| is_intrinsic(symbol) || is_wrapper(symbol))?;

        let control = symbols(target, &probe::build(target, level, "outlined")?)?;
        for is_planted in [is_intrinsic, is_wrapper] {
            if !control.iter().any(|symbol| is_planted(symbol)) {
                return Err("the guard missed a function of its control".into());
            }
        }
    }
    Ok(())
}

/// Without optimisation every intrinsic stays a function, so its symbol shows that it is there.
pub fn portable() -> Result {
    for cfg in ["bitlane_portable", "miri"] {
        probe::run(&Machine::portable(), "unoptimized")
            .cfg(&[cfg])
            .words("-- brief")
            .run()?;
        let mut build = HOST.cargo("build --profile unoptimized");
        let found = symbols(HOST, &probe::path(build.cfg(&[cfg]), "probe")?)?;
        forbid(&found, is_intrinsic)?;
    }
    Ok(())
}

/// The functions of a program.
fn symbols(target: Target, path: &str) -> Result<Vec<String>> {
    let table = program(target.tool("nm"))
        .args(["--demangle", path])
        .read()?;
    let functions =
        table
            .lines()
            .filter_map(|line| match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
                [_, "t" | "T" | "w" | "W", symbol] => Some(symbol.to_owned()),
                _ => None,
            });
    Ok(functions.collect())
}

fn forbid(symbols: &[String], is_forbidden: fn(&str) -> bool) -> Result {
    let mut found: Vec<_> = symbols
        .iter()
        .filter(|symbol| is_forbidden(symbol))
        .collect();
    found.dedup();
    for symbol in &found {
        eprintln!("    {symbol}");
    }
    match found.len() {
        0 => Ok(()),
        count => Err(format!(
            "{count} functions that should not exist, such as {}",
            found[0]
        )),
    }
}

fn is_intrinsic(symbol: &str) -> bool {
    // CPU detection asks this one whether the system saves the AVX registers.
    symbol.contains("core::core_arch") && !symbol.ends_with("::_xgetbv")
}

fn is_trampoline(symbol: &str) -> bool {
    symbol.contains("bitlane_simd") && symbol.ends_with("::trampoline")
}

/// Anything of `bitlane_simd` but trampolines, CPU detection, the methods of `Backend`, and the
/// marks for memcheck, whose addresses the probe takes.
fn is_wrapper(symbol: &str) -> bool {
    let is_detection = symbol.split("::").any(|name| name.starts_with("detect"));
    let rest = symbol
        .replace("bitlane_simd::dispatch::backend::", "")
        .replace("bitlane_simd::secret::", "")
        .replace("bitlane_simd::memcheck::", "");
    rest.contains("bitlane_simd") && !is_trampoline(symbol) && !is_detection
}
