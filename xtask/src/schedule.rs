//! Runs steps side by side, since most of them leave a core idle for much of their time.

use std::io::{self, Read};
use std::process::Command;
use std::sync::Mutex;
use std::time::Instant;
use std::{env, thread};

use crate::{Result, Step};

/// Runs each step as `xtask STEP`, and shows its output when it ends.
pub fn side_by_side(steps: &[Step]) -> Result {
    let (waiting, summary) = (
        Mutex::new(steps.iter().map(|step| step.0)),
        Mutex::new(Vec::new()),
    );
    let next = || waiting.lock().unwrap().next();
    // One more than the cores, since a step may be waiting for another's build.
    let workers = thread::available_parallelism()
        .map_or(1, usize::from)
        .min(4)
        + 1;
    let start = Instant::now();
    thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some(name) = next() {
                    let start = Instant::now();
                    let (passed, output) = run(name).unwrap_or_else(|e| (false, e.to_string()));
                    eprintln!("{output}");
                    let seconds = start.elapsed().as_secs();
                    summary.lock().unwrap().push((name, seconds, passed));
                }
            });
        }
    });

    let summary = summary.into_inner().unwrap();
    for &(name, seconds, passed) in &summary {
        eprintln!(
            "{name:19}{seconds:4} s  {}",
            if passed { "ok" } else { "FAILED" }
        );
    }
    eprintln!("{:19}{:4} s", "together", start.elapsed().as_secs());
    let passed = summary.iter().all(|&(_, _, passed)| passed);
    passed.then_some(()).ok_or("a step failed".into())
}

fn run(name: &str) -> io::Result<(bool, String)> {
    let (mut reader, writer) = io::pipe()?;
    let mut child = Command::new(own_path()?)
        .arg(name)
        .stdout(writer.try_clone()?)
        .stderr(writer)
        .spawn()?;
    let mut output = Vec::new();
    reader.read_to_end(&mut output)?;
    Ok((
        child.wait()?.success(),
        String::from_utf8_lossy(&output).into(),
    ))
}

/// On Linux this still names the running program if a step's build has replaced its file.
fn own_path() -> io::Result<std::path::PathBuf> {
    match cfg!(target_os = "linux") {
        true => Ok("/proc/self/exe".into()),
        false => env::current_exe(),
    }
}
