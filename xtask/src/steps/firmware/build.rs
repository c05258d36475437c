//! Compiling the firmware.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use super::cores::{CORTEX_M3, Core};
use super::{FOR_SMALL_CORES, PEER};
use crate::Result;
use crate::plumbing::command::{Run, cross_cargo, program, root, target_dir};
use crate::plumbing::files;
use crate::plumbing::probe::Level;

/// A linked program.
#[derive(Clone)]
pub struct Image {
    pub core: Core,
    pub level: Level,
    pub path: PathBuf,
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at opt-level {}", self.core.name, self.level.name())
    }
}

pub fn folder() -> PathBuf {
    target_dir().join("firmware")
}

pub fn cargo(words: &str) -> Command {
    let mut command = cross_cargo(words);
    command.current_dir(root().join("firmware"));
    // This would replace the flags in the firmware's own configuration.
    command.env_remove("RUSTFLAGS");
    command.env("CARGO_TARGET_DIR", folder());
    command
}

fn build(core: Core, level: Level, name: &str, aeads: &[&str]) -> Command {
    let mut command = cargo("build --quiet --locked --release --target");
    command.arg(core.triple);
    command.build_std(if core.has_32_bits() {
        "core,alloc"
    } else {
        "core"
    });
    let flags = format!("target.{}.rustflags={:?}", core.triple, core.flags);
    command.args(["--config", &flags]);
    command.arg(match level {
        Level::Speed => "--config=profile.release.opt-level=3",
        Level::Size => "--config=profile.release.opt-level='s'",
    });
    // The slowest to compile serve both levels. The standard library is shipped at level 3 too.
    for package in ["core", "compiler_builtins", "typenum", "hybrid-array"] {
        command.arg(format!(
            "--config=profile.release.package.{package}.opt-level=3"
        ));
    }
    let is_small = |aead: &&str| FOR_SMALL_CORES.contains(aead) || aead.starts_with(PEER);
    if name == "probe" {
        command.arg("--features=catalog");
    } else if core == CORTEX_M3 || !aeads.iter().all(is_small) {
        // On Cortex-M3 the whole family is built anyway, and the same features share that build.
        command.arg("--features=family");
    }
    if aeads.iter().any(|aead| aead.starts_with(PEER)) {
        command.arg("--features=peers");
    }
    // As part of a build, since `cargo clippy` would compile `core` once more.
    command
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .env("CLIPPY_ARGS", "-Dwarnings");
    command
        .env("FIRMWARE_AEADS", aeads.join(" "))
        .args(["--bin", name]);
    command
}

/// Builds a program of `firmware/src/bin` around `aeads`.
pub fn image(core: Core, level: Level, name: &str, aeads: &[&str]) -> Result<Image> {
    // Steps that run side by side would replace each other's program, so each takes a copy.
    files::write(&folder().join("lock"), "")?;
    let lock = File::open(folder().join("lock")).map_err(|error| error.to_string())?;
    lock.lock().map_err(|error| error.to_string())?;

    build(core, level, name, aeads).run()?;
    let mut built = folder().join(core.triple).join("release").join(name);
    if core.triple == "avr-none" {
        built.set_extension("elf");
    }
    let step = crate::plumbing::coverage::file()
        .and_then(|file| file.file_stem())
        .unwrap_or_default();
    let path = folder().join("images").join(step).join(name);
    files::write(&path, files::read_bytes(&built)?)?;
    Ok(Image { core, level, path })
}

/// One of the LLVM tools of the compiler that builds the firmware.
pub fn llvm_tool(name: &str) -> Result<Command> {
    let prefix = env::var_os("BITLANE_CROSS_RUST").map(PathBuf::from);
    let rustc = prefix.map_or("rustc".into(), |prefix| prefix.join("bin/rustc"));
    let libraries = program(rustc).words("--print target-libdir").read()?;
    let tools = Path::new(libraries.trim()).with_file_name("bin");
    Ok(program(tools.join(name)))
}
