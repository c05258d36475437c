//! Running programs from the workspace's root.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::{env, iter};

use crate::Result;

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub fn program(name: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(name);
    command.current_dir(root());
    command
}

/// Where cargo builds when nothing is changed, so that a person's builds are reused.
pub fn target_dir() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// The number in an environment variable, if it is set.
pub fn number(variable: &str, default: u64) -> Result<u64> {
    let parse = |text: String| text.parse().or(Err(format!("{variable} must be a number")));
    env::var(variable).map_or(Ok(default), parse)
}

/// The usual cargo.
pub fn cargo(words: &str) -> Command {
    let mut command = program("cargo");
    command.words(words);
    command
}

/// A cargo that has aarch64's standard library and the library's sources: the one under
/// `BITLANE_CROSS_RUST`, or else the usual one.
pub fn cross_cargo(words: &str) -> Command {
    toolchain_cargo("BITLANE_CROSS_RUST", "cross", words)
}

/// The cargo under the prefix that `variable` names, if any, building in a `folder` of its own.
pub fn toolchain_cargo(variable: &str, folder: &str, words: &str) -> Command {
    let mut command = cargo(words);
    command.env("CARGO_TARGET_DIR", target_dir().join(folder));
    if let Some(prefix) = env::var_os(variable) {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = iter::once(Path::new(&prefix).join("bin")).chain(env::split_paths(&path));
        command.env("PATH", env::join_paths(path).unwrap());
    }
    command
}

/// Compiles a file of C, and returns the path of the result.
pub fn compile_c(source: &str, flags: &str) -> Result<PathBuf> {
    let output = target_dir().join(Path::new(source).file_stem().unwrap_or_default());
    // Another step may be running the last one.
    let fresh = output.with_extension(std::process::id().to_string());
    program("cc")
        .args(["-O2", source, "-o"])
        .arg(&fresh)
        .words(flags)
        .run()?;
    std::fs::rename(fresh, &output).map_err(|error| error.to_string())?;
    Ok(output)
}

pub trait Run {
    /// Adds arguments that are separated by spaces.
    fn words(&mut self, words: &str) -> &mut Self;
    /// Has cargo build with these `--cfg` names, in a folder of their own.
    fn cfg(&mut self, names: &[&str]) -> &mut Self;
    /// Has cargo build these crates of the standard library too, which is an unstable feature.
    fn build_std(&mut self, crates: &str) -> &mut Self;
    /// Runs to success.
    fn run(&mut self) -> Result;
    /// Runs to success, and returns the standard output.
    fn read(&mut self) -> Result<String>;
    /// Runs to any end, with the output captured.
    fn capture(&mut self) -> Result<Output>;
}

impl Run for Command {
    fn words(&mut self, words: &str) -> &mut Self {
        self.args(words.split_whitespace())
    }

    fn cfg(&mut self, names: &[&str]) -> &mut Self {
        let flags: Vec<_> = names.iter().map(|name| format!("--cfg={name}")).collect();
        self.env("RUSTFLAGS", flags.join(" "));
        self.env("CARGO_TARGET_DIR", target_dir().join(names.join("+")))
    }

    fn build_std(&mut self, crates: &str) -> &mut Self {
        self.env("RUSTC_BOOTSTRAP", "1")
            .arg(format!("-Zbuild-std={crates}"))
    }

    fn run(&mut self) -> Result {
        self.stdout(Stdio::inherit()).read().map(drop)
    }

    fn read(&mut self) -> Result<String> {
        let output = self.stderr(Stdio::inherit()).capture()?;
        if !output.status.success() {
            return Err(format!("`{}`: {}", line(self), output.status));
        }
        Ok(String::from_utf8_lossy(&output.stdout).into())
    }

    fn capture(&mut self) -> Result<Output> {
        eprintln!("$ {}", line(self));
        let name = self.get_program().to_owned();
        self.output()
            .map_err(|error| format!("cannot run {}: {error}", name.display()))
    }
}

/// The command roughly as one would type it.
fn line(command: &Command) -> String {
    let set = command
        .get_envs()
        .filter(|(name, _)| *name != "PATH" && *name != "BITLANE_COVERAGE");
    let set = set.filter_map(|(name, value)| Some(format!("{}={:?}", name.display(), value?)));
    let words = iter::once(command.get_program()).chain(command.get_args());
    let words = words.map(|word| word.display().to_string());
    set.chain(words).collect::<Vec<_>>().join(" ")
}
