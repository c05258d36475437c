//! The program `probe`: the whole catalog on a 32-bit core, block ciphers, MACs, batches and streams too.

use super::cores::Core;
use super::{build, check, emulator};
use crate::Result;
use crate::plumbing::coverage;
use crate::plumbing::probe::Level;

/// The last two regions are a planted branch and a planted load.
const CONTROLS: usize = 2;

pub fn run(core: Core, level: Level) -> Result {
    let image = build::image(core, level, "probe", &[])?;
    // It names each algorithm once its answers have matched the reference, and its calls have left no secret.
    let (status, printed) = emulator::run(&image)?;
    let algorithms: Vec<_> = printed.lines().collect();
    if status != 0 {
        return Err(format!(
            "{image}: a wrong answer, a secret on the stack or a panic. The last line was {:?}",
            algorithms.last()
        ));
    }
    let marks = emulator::marks(&image, Some(check::TRACED))?;
    check::compare_traces(&marks, &algorithms, CONTROLS)
        .map_err(|error| format!("{image}: {error}"))?;
    eprintln!(
        "{image}: {} algorithms passed, and both controls were flagged",
        algorithms.len()
    );
    for algorithm in algorithms {
        coverage::record("bytes", core.name, algorithm)?;
        coverage::record(level.residue_check(), core.name, algorithm)?;
        coverage::record(level.check(), core.name, algorithm)?;
    }
    Ok(())
}
