//! Running an image on its emulator.

use std::process::Command;

use super::build::Image;
use super::cores::{Emulator, MSP430_MPY};
use crate::Result;
use crate::plumbing::command::{Run, compile_c, program};

/// Added to a status, to make the last mark of a run.
const EXIT: u16 = 0x8000;

/// More than any program makes on MSP430, where each must be asked for.
const MOST_MARKS: usize = 40;

/// A call of the firmware's `mark`.
#[derive(Clone, Copy)]
pub struct Mark {
    pub value: u16,
    /// The cycles so far, which are modelled on Cortex-M. On RISC-V, the instructions.
    pub time: u64,
    /// A hash of what ran since the mark before: the addresses of instructions and data under qemu, of
    /// instructions on AVR, and nothing on MSP430.
    pub trace: u64,
}

impl Mark {
    /// The firmware's status, if it ended here.
    pub fn status(self) -> Option<u16> {
        self.value.checked_sub(EXIT)
    }
}

/// The marks of a run. Under qemu, where they slow it down, it ends at the mark `until`.
pub fn marks(image: &Image, until: Option<u16>) -> Result<Vec<Mark>> {
    let marks = match image.core.emulator {
        Emulator::Qemu(_) => {
            let plugin = compile_c("firmware/emulators/qemu-marks.c", "-shared -fPIC")?;
            let until = until.map_or(String::new(), |until| format!(",until={until}"));
            let option = format!("{},core={}{until}", plugin.display(), image.core.name);
            let output = qemu(image)?.arg("-plugin").arg(option).capture()?;
            printed_marks(&String::from_utf8_lossy(&output.stdout))
        }
        Emulator::Simavr(part) => {
            let mut simulator = limited();
            simulator.arg(compile_c("firmware/emulators/avr-run.c", "-lsimavr")?);
            printed_marks(&simulator.arg(part).arg(&image.path).read()?)
        }
        Emulator::Mspdebug => mspdebug(image)?,
    };
    match marks.last() {
        Some(last) if last.status().is_some() || Some(last.value) == until => Ok(marks),
        _ => Err(format!("{image}: the firmware did not reach its end")),
    }
}

/// The status that a run ends with, given the [`marks`] of one.
pub fn status(image: &Image, marks: &[Mark]) -> Result<u16> {
    if let Some(status) = marks.last().and_then(|mark| mark.status()) {
        return Ok(status);
    }
    run(image).map(|(status, _)| status)
}

/// The status of a whole run under qemu, and what the firmware printed.
pub fn run(image: &Image) -> Result<(u16, String)> {
    let output = qemu(image)?.capture()?;
    let code = output
        .status
        .code()
        .ok_or(format!("{image}: qemu ended with {}", output.status))?;
    let printed = String::from_utf8_lossy(&output.stderr);
    let lines = printed
        .lines()
        .filter(|line| !line.starts_with("qemu-system-"));
    Ok((code as u16, lines.collect::<Vec<_>>().join("\n")))
}

/// A miscompiled program may never end.
fn limited() -> Command {
    let mut command = program("timeout");
    command.arg("600");
    command
}

fn qemu(image: &Image) -> Result<Command> {
    let Emulator::Qemu(board) = image.core.emulator else {
        return Err(format!("{image}: qemu does not run this core"));
    };
    let mut command = limited();
    command.words(board);
    command.words("-display none -monitor none -serial none -nic none");
    command.words("-semihosting -kernel").arg(&image.path);
    Ok(command)
}

fn printed_marks(output: &str) -> Vec<Mark> {
    let mark = |line: &str| {
        let mut numbers = line.split(' ').map(|word| word.parse::<u64>().ok());
        let (value, time, trace) = (numbers.next()??, numbers.next()??, numbers.next()??);
        let value = value as u16;
        Some(Mark { value, time, trace })
    };
    output.lines().filter_map(mark).collect()
}

/// At a breakpoint mspdebug prints the registers, and when asked its tracer prints the cycles.
fn mspdebug(image: &Image) -> Result<Vec<Mark>> {
    let mut simulator = limited();
    simulator
        .words("mspdebug -n -q sim")
        .arg(format!("prog {}", image.path.display()));
    if image.core == MSP430_MPY {
        simulator.arg("simio add hwmult multiplier");
    }
    simulator.args(["simio add tracer clock", "setbreak mark"]);
    simulator.args([["run", "simio info clock"]; MOST_MARKS].as_flattened());
    let output = simulator.read()?;
    let after = |label, radix| {
        output.split(label).skip(1).filter_map(move |rest: &str| {
            let digits = rest.trim_start().split([')', '\n']).next()?;
            u64::from_str_radix(digits, radix).ok()
        })
    };
    let mut marks = Vec::new();
    for (value, time) in after("R12:", 16).zip(after("\nMCLK:", 10)) {
        let (value, trace) = (value as u16, 0);
        marks.push(Mark { value, time, trace });
        if value >= EXIT {
            break;
        }
    }
    Ok(marks)
}
