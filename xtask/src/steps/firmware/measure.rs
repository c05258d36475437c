//! The program `measure`, built around one AEAD at a time.

use super::build::{self, Image, llvm_tool};
use super::cores::Core;
use super::{PEER, emulator};
use crate::Result;
use crate::plumbing::command::Run;
use crate::plumbing::probe::Level;

/// The lengths of the messages, each of which has 16 bytes of associated data.
pub const LENGTHS: [u16; 5] = [16, 64, 256, 1024, 2048];

/// The most bytes of the frames that lead to the entry guard, besides the key object. They hold no secret.
const ABOVE_GUARD: u16 = 256;

/// Times are those of [`emulator::Mark`]. Sizes are in bytes.
pub struct Row {
    pub core: Core,
    pub level: Level,
    pub aead: String,
    pub setup: u64,
    pub seals: [u64; LENGTHS.len()],
    /// Beyond that of the same program without an AEAD.
    pub flash: u64,
    /// Beyond the key object.
    pub stack: u64,
    pub key: u64,
    /// Only a peer's row can be otherwise.
    pub right: bool,
}

/// A row for each of `aeads`.
pub fn run(core: Core, level: Level, aeads: &[String]) -> Result<Vec<Row>> {
    let bare_flash = flash(&build::image(core, level, "measure", &[])?)?;
    let row = |aead: &String| row(core, level, aead, bare_flash);
    aeads.iter().map(row).collect()
}

fn row(core: Core, level: Level, aead: &str, bare_flash: u64) -> Result<Row> {
    let image = build::image(core, level, "measure", &[aead])?;
    let marks = emulator::marks(&image, None)?;
    let (cases, [stack, unwiped, key, exit]) = marks
        .split_last_chunk()
        .ok_or(format!("{image}: {aead} did not finish"))?;
    let cases = cases.as_chunks::<4>().0;
    let right = exit.status() == Some(0);
    let lengths = cases.iter().map(|marks| marks[3].value);
    if !lengths.eq(LENGTHS) || !(right || aead.starts_with(PEER)) {
        return Err(format!("{image}: {aead} gave a wrong answer"));
    }
    // The peers wipe nothing, which makes them the control.
    let unwiped = unwiped.value;
    if (unwiped > ABOVE_GUARD) != aead.starts_with(PEER) {
        return Err(format!(
            "{image}: {aead} left {unwiped} bytes of the stack unwiped"
        ));
    }
    Ok(Row {
        core,
        level,
        aead: aead.into(),
        setup: cases[0][1].time - cases[0][0].time,
        seals: std::array::from_fn(|i| cases[i][2].time - cases[i][1].time),
        flash: flash(&image)? - bare_flash,
        stack: stack.value.into(),
        key: key.value.into(),
        right,
    })
}

/// Code, constants and the first values of variables.
pub fn flash(image: &Image) -> Result<u64> {
    let table = llvm_tool("llvm-size")?.arg(&image.path).read()?;
    let sizes = table
        .split_whitespace()
        .filter_map(|word| word.parse::<u64>().ok());
    Ok(sizes.take(2).sum())
}

/// A table in Markdown.
pub fn print(rows: &[Row]) {
    let lengths = LENGTHS.map(|len| format!("{len} B")).join(" | ");
    println!("| core | opt-level | AEAD | {lengths} | set-up | flash | stack | key | RAM |");
    println!("|{}", " --- |".repeat(8 + LENGTHS.len()));
    for row in rows {
        let Row {
            aead,
            setup,
            flash,
            stack,
            key,
            ..
        } = row;
        let (core, level) = (row.core.name, row.level.name());
        let note = if row.right {
            ""
        } else {
            " (**wrong answers**)"
        };
        print!("| {core} | {level} | {aead}{note} |");
        for (time, len) in row.seals.iter().zip(LENGTHS) {
            print!(" {:.0} |", *time as f64 / f64::from(len));
        }
        println!(" {setup} | {flash} | {stack} | {key} | {} |", stack + key);
    }
}
