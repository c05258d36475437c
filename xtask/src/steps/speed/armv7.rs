//! The targets for NEON on 32-bit Arm, in instructions per byte under qemu.
//!
//! They are for one more byte of a long message, so the fixed cost of a call is printed but not judged.

use crate::Result;
use crate::plumbing::machine::Machine;
use crate::steps::speed::instructions::{self, Counts};

/// The lengths that the probe counts.
const SHORT: f64 = 64.0;
const LONG: f64 = 8192.0;

pub fn check() -> Result {
    let named = Some("morus chacha20");
    let counts = instructions::under_qemu(&Machine::armv7(), "arm", "count streams", named)?;
    for (name, counts) in &counts {
        eprintln!("{name}: whole calls of {SHORT} and {LONG} bytes take {counts:.2?} a byte");
    }
    let chacha20 = "chacha20-poly1305-stream";
    let targets = [
        ("morus640-128", 2.8),
        ("morus1280-128", 2.6),
        ("morus1280-256", 2.6),
        (chacha20, per_byte(&counts, chacha20, "portable")? / 2.0),
    ];
    let mut misses = Vec::new();
    for (name, most) in targets {
        let count = per_byte(&counts, name, "neon")?;
        eprintln!("{name}: {count:.2} for each further byte, of at most {most:.2} (emulated)");
        if count > most {
            misses.push(name);
        }
    }
    match misses[..] {
        [] => Ok(()),
        _ => Err(format!("too many instructions in {}", misses.join(", "))),
    }
}

/// The instructions for each byte by which the long message exceeds the short one, in the slower direction.
fn per_byte(counts: &Counts, algorithm: &str, backend: &str) -> Result<f64> {
    let name = format!("arm {algorithm} {backend}");
    let counts = counts.get(&name).map_or(&[][..], Vec::as_slice);
    let (short, long) = counts.split_at(counts.len() / 2);
    let slope = |(short, long): (&f64, &f64)| (long * LONG - short * SHORT) / (LONG - SHORT);
    let slopes = short.iter().zip(long).map(slope);
    slopes
        .reduce(f64::max)
        .ok_or(format!("{name} was not counted"))
}
