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
    // It names each algorithm whose answers match the reference. Any other line tells of a secret on the stack.
    let (status, printed) = emulator::run(&image)?;
    let (residues, algorithms): (Vec<_>, Vec<_>) =
        printed.lines().partition(|line| line.contains(':'));
    for residue in residues {
        eprintln!("{image}: {residue}");
    }
    let marks = emulator::marks(&image, Some(check::TRACED))?;
    let traces = check::compare_traces(&marks, &algorithms, CONTROLS);
    if status != 0 {
        return Err(format!(
            "{image}: a secret on the stack, or a wrong answer or panic after {:?}. Traces: {traces:?}",
            algorithms.last()
        ));
    }
    traces.map_err(|error| format!("{image}: {error}"))?;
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
