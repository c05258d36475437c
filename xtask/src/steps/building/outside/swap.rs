//! Other people's projects from the registry, with our crates in the place of RustCrypto's, under their
//! own tests.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::{recipe, user::User};
use crate::Result;
use crate::plumbing::command::{Run, cargo, program, root, target_dir};
use crate::plumbing::files;

struct Project {
    name: &'static str,
    version: &'static str,
    /// Those that bring in more ciphers, or more tests.
    features: &'static str,
    /// Whether it gets our `aes` by the manual's recipe.
    follows_recipe: bool,
    /// Folders of `tests/ecosystem/shims`.
    shims: &'static [&'static str],
    /// Our crates, each of which must have code in the program of its unit tests.
    linked: &'static [&'static str],
    /// Dependencies that take less time to optimise than to run as they are.
    optimised: &'static [&'static str],
    /// Tests that are left out, beyond those that the project ignores.
    skipped: &'static [&'static str],
    /// The tests that pass. With the version pinned, any other number means that some were lost.
    tests: usize,
}

const PROJECTS: &[Project] = &[
    Project {
        name: "snow",
        version: "0.10.3",
        features: "use-p256 use-xchacha20poly1305 vector-tests",
        follows_recipe: false,
        shims: &["aes-gcm-0.11", "chacha20poly1305-0.11"],
        linked: &["bitlane_gcm", "bitlane_chacha20poly1305"],
        optimised: &[],
        skipped: &[],
        tests: 84,
    },
    Project {
        name: "age",
        version: "0.13.0",
        features: "armor async cli-common ssh",
        follows_recipe: true,
        shims: &["aes-gcm-0.11", "chacha20poly1305-0.11"],
        linked: &["bitlane_aes", "bitlane_gcm", "bitlane_chacha20poly1305"],
        optimised: &[],
        skipped: &[],
        tests: 681,
    },
    Project {
        name: "pgp",
        version: "0.22.1",
        features: "",
        follows_recipe: false,
        shims: &["aes-0.8", "aes-gcm-0.10", "camellia-0.1"],
        linked: &["bitlane_aes", "bitlane_gcm", "bitlane_camellia"],
        optimised: &["argon2", "num-bigint-dig"],
        // Each signs with 2000 keys, which is slow without optimisation, and encrypts nothing.
        skipped: &[
            "message_many_mixed_signatures",
            "message_many_one_pass_signatures",
            "message_many_prefix_signatures",
        ],
        tests: 506,
    },
];

/// The crates that no project may still take from the registry.
const REPLACED: &[&str] = &["aes", "aes-gcm", "camellia", "chacha20poly1305"];

pub fn run() -> Result {
    PROJECTS.iter().try_for_each(|project| {
        project.unpack()?;
        project.patch()?;
        project.check_linked()?;
        project.test()
    })
}

impl Project {
    /// It stays from run to run, and so do its builds.
    fn folder(&self) -> PathBuf {
        let Self { name, version, .. } = self;
        target_dir().join(format!("swap/{name}-{version}"))
    }

    /// A cargo that builds as little as it can: without debug information, and by default unoptimised.
    fn cargo(&self, words: &str) -> Command {
        let mut command = cargo(words);
        command
            .current_dir(self.folder())
            .env("CARGO_TARGET_DIR", target_dir().join("outside"))
            .env("CARGO_INCREMENTAL", "0")
            .env("CARGO_PROFILE_DEV_DEBUG", "false")
            .env("CARGO_PROFILE_TEST_OPT_LEVEL", "0");
        command
    }

    /// [`Self::cargo`] with the features.
    fn cargo_with_features(&self, words: &str) -> Command {
        let mut command = self.cargo(words);
        command.args(["--features", self.features]);
        command
    }

    /// Copies the package, with the lock file that pins its dependencies.
    fn unpack(&self) -> Result {
        let Self { name, version, .. } = self;
        // Cargo fetches the dependencies of a crate, and says where they are.
        let user = User::new("swap")?;
        user.write_manifest(&format!("{name} = \"={version}\""))?;
        files::write(&user.folder().join("src/lib.rs"), "")?;
        let metadata = user
            .cargo(cargo("metadata --quiet --format-version 1"))
            .read()?;
        let ending = format!("/{name}-{version}/Cargo.toml");
        let manifest = metadata.split('"').find(|text| text.ends_with(&ending));
        let source = manifest.and_then(|manifest| Path::new(manifest).parent());
        let source = source.ok_or(format!("cargo did not fetch {name}"))?;
        files::empty(&self.folder())?;
        // With the files' dates kept, cargo reuses an earlier build.
        program("cp")
            .arg("-Rp")
            .args([source.join("."), self.folder()])
            .run()
    }

    fn patch(&self) -> Result {
        let manifest = self.folder().join("Cargo.toml");
        let append = |text: &str| files::write(&manifest, files::read(&manifest)? + text);
        // Otherwise cargo would take it for a member of ours, in whose folder it lies.
        append("\n[workspace]\n")?;
        for name in self.optimised {
            append(&format!("[profile.dev.package.{name}]\nopt-level = 2\n"))?;
        }
        match self.follows_recipe {
            true => recipe::follow(&self.folder(), |words| self.cargo(words))?,
            false => append("[patch.crates-io]\n")?,
        }
        let mut update = self.cargo("update");
        for shim in self.shims {
            let (name, _) = shim.rsplit_once('-').unwrap_or_default();
            let path = root().join("tests/ecosystem/shims").join(shim);
            append(&format!("{name} = {{ path = {path:?} }}\n"))?;
            update.arg(name);
        }
        update.run()
    }

    /// None of RustCrypto's ciphers is left in the build, and the linker has kept code of each of ours.
    fn check_linked(&self) -> Result {
        let tree = self.cargo_with_features("tree --prefix none").read()?;
        for line in tree.lines() {
            let name = line.split(' ').next().unwrap_or_default();
            // Only a crate from a folder has its path shown.
            if REPLACED.contains(&name) && !line.contains(" (/") {
                return Err(format!("{} still uses {line}", self.name));
            }
        }
        let messages = self
            .cargo_with_features("test --lib --no-run --message-format json-render-diagnostics")
            .read()?;
        let (_, rest) = messages
            .rsplit_once(r#""executable":""#)
            .ok_or("cargo built no program")?;
        let path = rest.split('"').next().unwrap_or_default();
        let bytes = files::read_bytes(path.as_ref())?;
        let symbols = String::from_utf8_lossy(&bytes);
        // In a symbol, each part of a path follows its length.
        let is_missing = |name: &&&str| !symbols.contains(&format!("{}{name}", name.len()));
        match self.linked.iter().find(is_missing) {
            Some(name) => Err(format!("{path} has no code of {name}")),
            None => Ok(()),
        }
    }

    fn test(&self) -> Result {
        let mut command = self.cargo_with_features("test --no-fail-fast");
        command.words("-- --exact");
        for test in self.skipped {
            command.args(["--skip", test]);
        }
        let output = command.stderr(Stdio::inherit()).capture()?;
        let report = String::from_utf8_lossy(&output.stdout);
        let counts = report.lines().filter_map(|line| {
            let count = line.strip_prefix("test result: ok. ")?.split(' ').next()?;
            count.parse::<usize>().ok()
        });
        let (name, passed) = (self.name, counts.sum::<usize>());
        if !output.status.success() || passed != self.tests {
            eprintln!("{report}");
            return Err(format!("{name}: {passed} of {} tests passed", self.tests));
        }
        eprintln!("{name}: {passed} passed, {} skipped", self.skipped.len());
        Ok(())
    }
}
