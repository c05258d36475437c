//! The program `check`: its disassembly, its traces and its known answers. Each has a control.

use std::fs;

use super::build::{self, Image};
use super::cores::Core;
use super::emulator::{self, Mark};
use super::multiplies;
use crate::Result;
use crate::plumbing::coverage;
use crate::plumbing::probe::Level;

/// The marks at the end of a traced region, and after the last one.
const END: u16 = 2;
pub const TRACED: u16 = 3;

/// The secrets that each AEAD is traced under.
const SECRETS: usize = 4;

/// What comes before the known answers in an image.
const LABEL: &[u8] = b"answers:";

pub fn run(core: Core, level: Level, aeads: &[&str]) -> Result {
    let image = build::image(core, level, "check", aeads)?;
    let marks = emulator::marks(&image, Some(TRACED))?;
    let outcomes = [
        multiplies::search(&image),
        compare_traces(&marks, aeads, 1),
        known_answers(&image, &marks, aeads),
        wrong_answer(&image),
    ];
    let failures: Vec<_> = outcomes.into_iter().filter_map(Result::err).collect();
    if !failures.is_empty() {
        return Err(format!("{image}: {}", failures.join("; ")))
            .inspect_err(|error| eprintln!("{error}"));
    }
    eprintln!("{image}: {} passed", aeads.join(", "));
    for aead in aeads {
        coverage::record("bytes", core.name, aead)?;
        coverage::record(level.check(), core.name, aead)?;
    }
    Ok(())
}

/// The regions are those of `aeads`, and then of so many `controls`.
pub fn compare_traces(marks: &[Mark], aeads: &[&str], controls: usize) -> Result {
    let regions = marks.windows(2).filter(|pair| pair[1].value == END);
    let traces: Vec<_> = regions
        .map(|pair| (pair[1].time - pair[0].time, pair[1].trace))
        .collect();
    let varies = |traces: &[_]| traces.iter().any(|trace| *trace != traces[0]);
    let varying: Vec<_> = traces.chunks_exact(SECRETS).map(varies).collect();
    if aeads.is_empty() || varying.get(aeads.len()..) != Some(&vec![true; controls]) {
        return Err("the comparison of traces missed its control".into());
    }
    let leaking = aeads.iter().zip(varying).filter(|(_, varies)| *varies);
    let leaking: Vec<_> = leaking.map(|(aead, _)| *aead).collect();
    match leaking[..] {
        [] => Ok(()),
        _ => Err(format!(
            "the trace depends on secrets in {}",
            leaking.join(", ")
        )),
    }
}

fn known_answers(image: &Image, marks: &[Mark], aeads: &[&str]) -> Result {
    match usize::from(emulator::status(image, marks)?) {
        0 => Ok(()),
        status => Err(match aeads.get(status - 1) {
            Some(aead) => format!("{aead} gave a wrong answer"),
            None => format!("the firmware panicked or hung, with status {status}"),
        }),
    }
}

/// With one bit changed in the first AEAD's first answer, the firmware must blame that AEAD.
fn wrong_answer(image: &Image) -> Result {
    let mut bytes = fs::read(&image.path).map_err(|error| error.to_string())?;
    let label = bytes.windows(LABEL.len()).position(|bytes| bytes == LABEL);
    bytes[label.ok_or("the image has no known answers")? + LABEL.len()] ^= 1;
    let path = image.path.with_file_name("check-with-a-wrong-answer");
    fs::write(&path, bytes).map_err(|error| error.to_string())?;

    let image = Image { path, ..*image };
    match emulator::status(&image, &emulator::marks(&image, Some(TRACED))?)? {
        1 => Ok(()),
        status => Err(format!("a wrong answer gave the status {status}")),
    }
}
