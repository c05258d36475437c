//! Makes one call between two marks, for the cycle models to trace, and prints the subject's name.
//! With `--dit`, Arm's timing bit is already set when the call starts.

use bitlane_benches::{parse_length, subjects};
use std::process::ExitCode;

/// The tracer finds this function by name.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_mark() {
    // Keeps the calls, and keeps the function from being merged with an empty one.
    std::hint::black_box(0x6d61_726b_u32);
}

fn trace(arguments: &[String]) -> Result<(), String> {
    let [pattern, length] = arguments else {
        return Err("usage: traced [--dit] ALGORITHM/IMPLEMENTATION/OPERATION LENGTH".into());
    };
    let length = parse_length(length)?;
    let mut subjects = subjects();
    subjects.retain(|subject| subject.matches(pattern));
    let [subject] = subjects.as_slice() else {
        let names: String = subjects.iter().map(|s| format!("\n  {s}")).collect();
        return Err(format!(
            "`{pattern}` matches {} subjects on this CPU, not one{names}",
            subjects.len()
        ));
    };
    if !subject.takes(length) {
        return Err(format!("{subject} takes only whole blocks"));
    }
    let mut job = subject.job(length);
    job.once_between(|| ());
    job.once_between(|| trace_mark());
    println!(
        "{subject} {}",
        if subject.has_length() { length } else { 0 }
    );
    Ok(())
}

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.split_first() {
        Some((flag, rest)) if flag == "--dit" => {
            bitlane::with_data_independent_timing(|| trace(rest))
        }
        _ => trace(&arguments),
    };
    outcome.map_or_else(
        |error| {
            eprintln!("{error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}
