//! Every comparison in every mode, mutated one at a time.
//!
//! cargo-mutants cannot do this. It does not look inside macros, and a comparison in constant time is
//! a call, which it never changes. So this edits the text, where rustfmt puts spaces around operators.

use super::{Subject, subjects, tree, verdict};
use crate::Result;
use crate::plumbing::command::{Run, program};
use crate::plumbing::files;

/// The files of a crate that state a mode, or the rules that all modes share.
const FILES: [&str; 2] = ["mode.rs", "rustcrypto/authenticated.rs"];

/// A comparison, and its mutant. An order moves by one, and a comparison of secrets always passes.
const MUTATIONS: [(&str, &str); 8] = [
    (" == ", " != "),
    (" != ", " == "),
    (" < ", " <= "),
    (" <= ", " < "),
    (" > ", " >= "),
    (" >= ", " > "),
    (
        "tags_match(",
        "(|_: &[u8], _: &[u8]| tags_match(&[], &[]))(",
    ),
    (".require_equal(", ".clone().require_equal("),
];

/// Comparisons whose mutants change no output. Each chooses between two ways to the same bytes.
const HARMLESS: [&str; 6] = [
    "data.len() > CHUNK",
    "len >= Self::BATCH_LEN",
    "count + 2 <= LAST_BATCH",
    "in_batch = messages.len() > 1",
    "chunks.len() <= 512",
    "self.pending_len > 0",
];

/// The status with which `timeout` reports that the time is up.
const TIMED_OUT: i32 = 124;

pub fn run() -> Result {
    files::copy_sources(&tree())?;
    let mut survivors = String::new();
    for subject in subjects() {
        subject.must_pass_unchanged()?;
        let mut count = 0;
        for file in FILES.map(|file| format!("crates/{}/src/{file}", subject.folder)) {
            if tree().join(&file).exists() {
                count += mutate_file(subject, &file, &mut survivors)?;
            }
        }
        if count == 0 {
            return Err(format!("found no comparison in {}", subject.folder));
        }
        eprintln!("{}: {count} mutants", subject.folder);
    }
    verdict(&survivors)
}

/// Tests each mutant of `file`, and returns their number.
fn mutate_file(subject: &Subject, file: &str, survivors: &mut String) -> Result<usize> {
    let path = tree().join(file);
    let (source, mut count) = (files::read(&path)?, 0);
    for (old, new) in MUTATIONS {
        for (at, _) in source.match_indices(old) {
            let (before, after) = (&source[..at], &source[at + old.len()..]);
            let start = before.rfind('\n').map_or(0, |end| end + 1);
            let line = source[start..].lines().next().unwrap_or_default().trim();
            if before[start..].contains("//") || HARMLESS.iter().any(|text| line.contains(text)) {
                continue;
            }
            files::write(&path, [before, new, after].concat())?;
            let outcome = test(subject)?;
            let mutant = format!("{file}: `{}` in `{line}`", old.trim());
            eprintln!("{outcome}: {mutant}");
            if outcome == "survived" {
                *survivors += &format!("{mutant}\n");
            }
            count += 1;
        }
    }
    files::write(&path, source)?;
    Ok(count)
}

fn test(subject: &Subject) -> Result<&'static str> {
    let mut command = program("timeout");
    command.words("200 cargo").words(&subject.test_arguments());
    let output = subject.run_tests(command)?;
    let errors = String::from_utf8_lossy(&output.stderr);
    Ok(match output.status.code() {
        Some(0) => "survived",
        Some(TIMED_OUT) => "hung",
        // This is the code of a constant that panics, such as a bound on a type's parameters.
        _ if errors.contains("error[E0080]") => "caught while compiling",
        _ if errors.contains("could not compile") => return Err(errors.into()),
        _ => "caught",
    })
}
