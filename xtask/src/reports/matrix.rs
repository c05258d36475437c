//! Algorithm by backend by check. Rows come from the catalog and cells from what the steps recorded,
//! so whatever no step has reached shows as a hole.

use std::collections::HashSet;

use crate::Result;
use crate::plumbing::command::Run;
use crate::plumbing::machine::{Machine, has_avx512};
use crate::plumbing::{coverage, probe};
use crate::steps::firmware::{self, cores, cores::Core};

/// A letter, the name in the records, and the meaning.
const CHECKS: [(char, &str, &str); 9] = [
    ('B', "bytes", "the right bytes"),
    ('3', "constant-time-3", "constant time at opt-level 3"),
    ('s', "constant-time-s", "constant time at opt-level \"s\""),
    (
        'R',
        "residue-3",
        "no secret left on the stack or in a register, at opt-level 3",
    ),
    ('r', "residue-s", "the same at opt-level \"s\""),
    ('W', "wiping", "wiped on drop"),
    ('P', "pages", "no access outside its buffers"),
    ('F', "fuzz", "the fuzzers' corpus"),
    ('L', "long", "a message of 10 MiB"),
];

const PROCESSORS: &[(&str, &[&str])] = &[
    (
        "x86_64",
        &[
            "portable",
            "ssse3",
            "avx2",
            "aes-ni",
            "aes-ni-avx2",
            "vaes",
            "avx512",
        ],
    ),
    ("aarch64", &["portable", "neon", "arm-aes", "arm-sha3"]),
    ("wasm32", &["portable"]),
    ("wasm32-simd", &["portable", "simd128"]),
    ("x86", &["portable"]),
    ("arm", &["portable", "neon"]),
    ("s390x", &["portable"]),
    ("riscv64", &["portable"]),
    ("cortex-m0", &["portable"]),
    ("cortex-m3", &["portable"]),
    ("cortex-m4", &["portable"]),
    ("rv32imc", &["portable"]),
    ("rv32imc-zkt", &["portable"]),
    ("avr", &["portable"]),
    ("msp430", &["portable"]),
    ("msp430-mpy", &["portable"]),
];

#[derive(Clone, Copy)]
struct Cell<'a> {
    algorithm: &'a str,
    processor: &'a str,
    backend: &'a str,
}

/// The checks that are left out on purpose, where, and why.
type Excuse = (&'static str, fn(Cell) -> bool, &'static str);

const EXCUSES: [Excuse; 10] = [
    (
        "Rr",
        |cell| is_tiny(cell) || is_foreign(cell) && cell.processor != "arm",
        "on AVR and MSP430, where `embedded` checks only that the wipe reaches every frame, and on i686, s390x and riscv64",
    ),
    (
        "3sWPFL",
        |cell| cell.backend == "avx512" && !has_avx512(),
        "for avx512 on a processor that lacks it, since Bochs runs only the known answers and the check of the stack",
    ),
    (
        "B3sRrWPFL",
        |cell| is_tiny(cell) && !firmware::FOR_SMALL_CORES.contains(&cell.algorithm),
        "on AVR and MSP430 only AES-GCM, ChaCha20-Poly1305 and SUNDAE-GIFT are supported",
    ),
    (
        "WPFL",
        |cell| core(cell).is_some(),
        "on microcontrollers, since the suite needs an operating system",
    ),
    (
        "3srWPFL",
        |cell| cell.processor.starts_with("wasm32"),
        "in WebAssembly, where an engine chooses the instructions and the suite has no operating system",
    ),
    (
        "3s",
        |cell| is_foreign(cell) && cell.processor != "arm",
        "on i686 (x86), s390x and riscv64, for which constant time is not claimed",
    ),
    (
        "sr",
        |cell| cell.processor == "arm",
        "on armv7 (arm), where each opt-level would cost a build of the standard library",
    ),
    (
        "F",
        is_foreign,
        "on i686, armv7, s390x and riscv64, where the fuzz targets run on seeded inputs alone",
    ),
    (
        "L",
        |cell| cell.processor != "x86_64" || cell.backend == "vaes",
        "where an emulator may be needed, under which the sweeps' 1 MiB is the longest",
    ),
    (
        "WPF",
        |cell| cell.processor == "aarch64" && cell.backend == "portable",
        "for portable code on aarch64, which has the source that they cover on x86_64",
    ),
];

fn core(cell: Cell) -> Option<Core> {
    cores::ALL
        .into_iter()
        .find(|core| core.name == cell.processor)
}

fn is_tiny(cell: Cell) -> bool {
    core(cell).is_some_and(|core| !core.has_32_bits())
}

fn is_foreign(cell: Cell) -> bool {
    ["x86", "arm", "s390x", "riscv64"].contains(&cell.processor)
}

pub fn print() -> Result {
    let catalog = probe::run(&Machine::native(), "unoptimized")
        .words("-- list")
        .read()?;
    let (table, holes) = draw(&catalog, &coverage::passed()?);
    println!("\n{table}");
    for (letter, _, meaning) in CHECKS {
        println!("{letter}  {meaning}");
    }
    println!("!  A HOLE\n-  left out, for one of these reasons:");
    for (letters, _, reason) in EXCUSES {
        println!("   {letters}: {reason}");
    }
    println!("An empty cell is a backend that the algorithm does not have.");
    match holes {
        0 => Ok(()),
        _ => Err(format!("the matrix has {holes} holes")),
    }
}

/// The table, and the number of its holes. A line of `catalog` is an algorithm and its backends.
fn draw(catalog: &str, records: &str) -> (String, usize) {
    let records: HashSet<&str> = records.lines().collect();
    let columns = PROCESSORS.iter().flat_map(|&(processor, backends)| {
        backends.iter().map(move |&backend| (processor, backend))
    });
    let line = |name: &str, text: &dyn Fn(&str, &str) -> String| {
        let cell = |(processor, backend): (&str, &str)| {
            let width = processor.len().max(backend.len());
            format!(
                " {:width$}",
                text(processor, backend),
                width = width.max(CHECKS.len())
            )
        };
        format!(
            "{name:21}{}\n",
            columns.clone().map(cell).collect::<String>()
        )
    };

    let mut table =
        line("", &|processor, _| processor.into()) + &line("", &|_, backend| backend.into());
    let mut holes = 0;
    for (algorithm, backends) in catalog.lines().filter_map(|line| line.split_once(' ')) {
        let has =
            |column: (&str, &str)| backends.split(' ').any(|other| other == listed_as(column));
        // A backend that has no column yet.
        holes += backends
            .split(' ')
            .filter(|&backend| columns.clone().all(|column| listed_as(column) != backend))
            .count();
        table += &line(
            algorithm,
            &|processor, backend| match has((processor, backend)) {
                true => marks(
                    Cell {
                        algorithm,
                        processor,
                        backend,
                    },
                    &records,
                ),
                false => String::new(),
            },
        );
    }
    holes += table.matches('!').count();
    (table, holes)
}

/// A column's name in the catalog's list. Fewer algorithms have NEON on 32-bit Arm than on aarch64.
fn listed_as<'a>(column: (&'a str, &'a str)) -> &'a str {
    match column {
        ("arm", "neon") => "arm/neon",
        (_, backend) => backend,
    }
}

fn marks(cell: Cell, records: &HashSet<&str>) -> String {
    let Cell {
        algorithm,
        processor,
        backend,
    } = cell;
    let mark = |(letter, check, _): (char, &str, &str)| {
        if records.contains(format!("{check} {processor} {backend} {algorithm}").as_str()) {
            letter
        } else if EXCUSES
            .iter()
            .any(|(letters, applies, _)| letters.contains(letter) && applies(cell))
        {
            '-'
        } else {
            '!'
        }
    };
    CHECKS.into_iter().map(mark).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_record_is_a_hole_and_so_is_an_unknown_backend() {
        let records: String = CHECKS
            .map(|(_, check, _)| format!("{check} x86_64 avx2 gift64\n"))
            .concat();
        assert_eq!(draw("gift64 avx2", &records).1, 0);
        assert_eq!(draw("gift64 avx2", &records.replace("wiping", "")).1, 1);
        assert_eq!(draw("gift64 avx2 sve", &records).1, 1);
        assert_eq!(draw("gift64 avx2\ngift128 avx2", &records).1, CHECKS.len());
    }
}
