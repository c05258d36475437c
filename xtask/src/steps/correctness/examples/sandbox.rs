//! One example in an empty folder, and the ways in which a run of it should end.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{fs, thread};

use super::{ensure, message};
use crate::Result;
use crate::plumbing::command::{Run, target_dir};
use crate::plumbing::files;

/// More than a pipe holds, so that half of it cannot be written before the example has read some.
pub const LONG: usize = 4 << 20;

pub struct Sandbox {
    pub example: &'static str,
    program: PathBuf,
    folder: PathBuf,
}

impl Sandbox {
    pub fn new(built: &Path, example: &'static str) -> Result<Self> {
        let folder = target_dir().join("examples").join(example);
        files::empty(&folder)?;
        Ok(Self {
            example,
            program: built.join(example),
            folder,
        })
    }

    /// Makes the files `key`, `plain` of `len` bytes, and `sealed`.
    pub fn prepare(&self, len: usize) -> Result {
        self.write("plain", message(len))?;
        succeeded(self.run("keygen key")?)?;
        succeeded(self.run("encrypt key plain sealed")?).map(drop)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.join(name)
    }

    pub fn read(&self, name: &str) -> Result<Vec<u8>> {
        files::read_bytes(&self.path(name))
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result {
        files::write(&self.path(name), contents)
    }

    /// Checks that the folder has the same names after `action` as before.
    pub fn leaves_nothing(&self, action: impl FnOnce() -> Result) -> Result {
        let names = || -> Result<BTreeSet<_>> {
            let entries = fs::read_dir(&self.folder).map_err(text)?.flatten();
            Ok(entries.map(|entry| entry.file_name()).collect())
        };
        let before = names()?;
        action()?;
        let changed = &before ^ &names()?;
        ensure(changed.is_empty(), format!("it left or took {changed:?}"))
    }

    /// The example with these arguments, and a pipe for each of its standard streams.
    pub fn command(&self, words: &str) -> Command {
        let mut command = self.piped(&self.program);
        command.words(words);
        command
    }

    pub fn run(&self, words: &str) -> Result<Output> {
        self.command(words).output().map_err(text)
    }

    /// Runs a line of `sh`, in which `$0` is the example.
    #[cfg(unix)]
    pub fn shell(&self, line: &str) -> Result<Output> {
        let mut shell = self.piped(Path::new("sh"));
        shell.args(["-c", line]).arg(&self.program);
        shell.output().map_err(text)
    }

    /// Runs with `input` as the standard input, of which the example may take as little as it likes.
    pub fn feed(&self, words: &str, input: &[u8]) -> Result<Output> {
        let mut child = self.command(words).spawn().map_err(text)?;
        let mut pipe = child.stdin.take().ok_or("no pipe")?;
        thread::scope(|scope| {
            scope.spawn(move || pipe.write_all(input));
            child.wait_with_output().map_err(text)
        })
    }

    /// Starts the example, and returns once it is at work on `input`, whose end has not come yet.
    #[cfg(unix)]
    pub fn start(&self, words: &str, input: &[u8]) -> Result<std::process::Child> {
        let mut child = self.command(words).spawn().map_err(text)?;
        let pipe = child.stdin.as_mut().ok_or("no pipe")?;
        pipe.write_all(input).map_err(text)?;
        Ok(child)
    }

    fn piped(&self, program: &Path) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.folder).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }
}

/// A pipe whose reader has gone.
pub fn closed_pipe() -> Result<io::PipeWriter> {
    io::pipe().map(|(_, writer)| writer).map_err(text)
}

/// The standard output of a run that ended well, and without a complaint.
pub fn succeeded(output: Output) -> Result<Vec<u8>> {
    let is_clean = output.status.success() && output.stderr.is_empty();
    ensure(is_clean, describe(&output)).map(|()| output.stdout)
}

/// Checks for the status 1, which no panic or signal gives, and a complaint that holds `reason`.
pub fn refused(output: &Output, reason: &str) -> Result {
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure(
        output.status.code() == Some(1) && complaint.contains(reason),
        format!("expected a refusal with {reason:?}; {}", describe(output)),
    )
}

pub fn text(error: io::Error) -> String {
    error.to_string()
}

fn describe(output: &Output) -> String {
    let complaint = String::from_utf8_lossy(&output.stderr);
    format!("{} and {:?}", output.status, complaint.trim())
}
