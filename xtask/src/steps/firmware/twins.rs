//! The program `twins`: each routine in assembly beside its portable twin.

use super::cores::Core;
use super::{build, emulator};
use crate::Result;
use crate::plumbing::probe::Level;

/// In the program's order. After them comes a control, which must be the first to differ.
const ALGORITHMS: [&str; 4] = ["aes", "chacha20-poly1305", "ghash", "gift"];

pub fn run(core: Core, level: Level) -> Result {
    let image = build::image(core, level, "twins", &[])?;
    let marks = emulator::marks(&image, None)?;
    let status = usize::from(emulator::status(&image, &marks)?);
    if status != ALGORITHMS.len() + 1 {
        return Err(match ALGORITHMS.get(status.wrapping_sub(1)) {
            Some(name) => format!("{image}: a routine of {name} differs from its twin"),
            None => format!("{image}: the twins missed their control, with status {status}"),
        });
    }
    // Each mark counts an algorithm's comparisons.
    let mut counts = ALGORITHMS.iter().zip(marks);
    if let Some((name, _)) = counts.find(|(_, mark)| mark.value == 0) {
        return Err(format!("{image}: no routine of {name} was compared"));
    }
    eprintln!("{image}: each routine agrees with its twin");
    Ok(())
}
