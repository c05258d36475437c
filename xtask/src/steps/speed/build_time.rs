//! The CPU time of a user's first `cargo build --release`, over that with RustCrypto's `aes-gcm`.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo, root, target_dir};
use crate::plumbing::files;

const YARDSTICK: &str = r#"aes-gcm = "0.11""#;

/// A folder of `crates/`, and how many times the yardstick's time it may take with default features.
const TARGETS: [(&str, f64); 2] = [("deoxys", 3.0), ("bitlane", 10.0)];

pub fn check() -> Result {
    let yardstick = cold_build(YARDSTICK)?;
    let mut table = format!("{:16}{yardstick:6.1} s\n", "aes-gcm");
    let mut met = true;
    for (folder, target) in TARGETS {
        let (package, path) = (files::package(folder), root().join("crates").join(folder));
        let seconds = cold_build(&format!("{package}.path = '{}'", path.display()))?;
        let ratio = seconds / yardstick;
        let verdict = if ratio <= target { "met" } else { "MISSED" };
        table += &format!(
            "{package:16}{seconds:6.1} s {ratio:5.1} times, target {target:2}  {verdict}\n"
        );
        met &= ratio <= target;
    }
    print!("{table}");
    met.then_some(()).ok_or("a target was missed".into())
}

/// The CPU seconds that an empty program with this dependency takes to build.
fn cold_build(dependency: &str) -> Result<f64> {
    let folder = target_dir().join("build-time");
    files::empty(&folder)?;
    let package = "[workspace]\n[package]\nname = \"empty\"\nedition = \"2024\"";
    let manifest = format!("{package}\n[dependencies]\n{dependency}\n");
    files::write(&folder.join("Cargo.toml"), manifest)?;
    files::write(
        &folder.join("Cargo.lock"),
        files::read(&root().join("Cargo.lock"))?,
    )?;
    files::write(&folder.join("src/main.rs"), "fn main() {}\n")?;
    cargo("fetch --quiet").current_dir(&folder).run()?;

    // The second line of `times` has the user and system time of the shell's children.
    let times = Command::new("sh")
        .args(["-c", "cargo build --quiet --release --offline && times"])
        .current_dir(&folder)
        .env("CARGO_TARGET_DIR", &folder)
        // No cache of compilations may stand in for the compiler.
        .env("RUSTC_WRAPPER", "")
        .env("LC_ALL", "C")
        .read()?;
    let seconds = times.lines().nth(1).and_then(sum_of_times);
    seconds.ok_or(format!("`times` printed `{times}`"))
}

/// The seconds in a line such as `1m2.5s 0m0.25s`.
fn sum_of_times(line: &str) -> Option<f64> {
    let seconds = |time: &str| {
        let (minutes, seconds) = time.strip_suffix('s')?.split_once('m')?;
        Some(60.0 * minutes.parse::<f64>().ok()? + seconds.parse::<f64>().ok()?)
    };
    line.split(' ').map(seconds).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn user_and_system_time_add_up() {
        assert_eq!(sum_of_times("1m2.5s 0m0.25s"), Some(62.75));
        assert_eq!(sum_of_times(""), None);
    }
}
