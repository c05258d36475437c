//! A user's crate, in a temporary folder that is removed afterwards.

use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::{env, fs};

use crate::Result;
use crate::plumbing::command::{root, target_dir};
use crate::plumbing::files;

pub struct User(PathBuf);

impl User {
    pub fn new(name: &str) -> Result<Self> {
        let folder = env::temp_dir().join(format!("bitlane-{name}-{}", process::id()));
        files::empty(&folder).map(|()| Self(folder))
    }

    pub fn folder(&self) -> &Path {
        &self.0
    }

    /// Writes the manifest, and copies `source` to `src/{name}`.
    pub fn write(&self, dependencies: &str, name: &str, source: &Path) -> Result {
        self.write_manifest(dependencies)?;
        files::write(&self.0.join("src").join(name), files::read(source)?)
    }

    pub fn write_manifest(&self, dependencies: &str) -> Result {
        let manifest = "[package]\nname = \"user\"\nedition = \"2024\"\n[profile.dev]\ndebug = false\n[dependencies]";
        files::write(
            &self.0.join("Cargo.toml"),
            format!("{manifest}\n{dependencies}\n"),
        )?;
        // So that a new release of someone else's crate does not fail this check.
        files::write(
            &self.0.join("Cargo.lock"),
            files::read(&root().join("Cargo.lock"))?,
        )
    }

    /// Has a cargo command run here. All users share the builds of other people's crates.
    pub fn cargo(&self, mut command: Command) -> Command {
        command.current_dir(&self.0);
        command.env("CARGO_TARGET_DIR", target_dir().join("outside"));
        command
    }
}

impl Drop for User {
    fn drop(&mut self) {
        // What cannot be removed is only litter.
        _ = fs::remove_dir_all(&self.0);
    }
}
