//! Compiling the firmware.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fmt};

use super::{FOR_SMALL_CORES, PEER};
use crate::Result;
use crate::plumbing::command::{Run, cross_cargo, program, root, target_dir};
use crate::plumbing::files;
use crate::plumbing::probe::Level;

#[derive(Clone, Copy, PartialEq)]
pub enum Core {
    CortexM3,
    CortexM0,
    Avr,
    Msp430,
}

impl Core {
    pub const ALL: [Self; 4] = [Self::CortexM3, Self::CortexM0, Self::Avr, Self::Msp430];

    pub fn name(self) -> &'static str {
        ["cortex-m3", "cortex-m0", "avr", "msp430"][self as usize]
    }

    fn triple(self) -> &'static str {
        match self {
            Self::CortexM3 => "thumbv7m-none-eabi",
            Self::CortexM0 => "thumbv6m-none-eabi",
            Self::Avr => "avr-none",
            Self::Msp430 => "msp430-none-elf",
        }
    }

    pub fn is_arm(self) -> bool {
        matches!(self, Self::CortexM3 | Self::CortexM0)
    }
}

/// A linked program.
#[derive(Clone)]
pub struct Image {
    pub core: Core,
    pub level: Level,
    pub path: PathBuf,
}

impl fmt::Display for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} at opt-level {}", self.core.name(), self.level.name())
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
    command
        .arg(core.triple())
        .build_std(if core.is_arm() { "core,alloc" } else { "core" });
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
    } else if core == Core::CortexM3 || !aeads.iter().all(is_small) {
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
    let mut built = folder().join(core.triple()).join("release").join(name);
    if core == Core::Avr {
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
