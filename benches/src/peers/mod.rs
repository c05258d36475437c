//! The libraries that we are timed beside: their names and versions, and which of them are absent.

#[cfg(feature = "aws-lc")]
pub mod aws_lc;
#[cfg(feature = "graviola")]
pub mod graviola;
mod interface;
pub mod morus;
#[cfg(feature = "ring")]
pub mod ring;
pub mod rustcrypto;
#[cfg(feature = "shared-libraries")]
pub mod shared;

pub use interface::*;

use std::{fmt, fs, path::Path};

/// Another library.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Peer {
    /// What its subjects go by.
    pub name: &'static str,
    /// What its makers call it.
    library: &'static str,
    /// The version that it reports. A Rust package has none, since a lock file has it.
    version: Option<&'static str>,
}

impl Peer {
    /// A Rust package, whose subjects go by `name`.
    pub const fn package(name: &'static str, package: &'static str) -> Self {
        Self {
            name,
            library: package,
            version: None,
        }
    }

    /// The library and its version, such as `ring 0.17.14`.
    pub fn release(&self) -> Result<String, String> {
        let library = self.library;
        let version = self.version.map(String::from).or_else(|| {
            locked_version("../Cargo.lock", library)
                .or_else(|| locked_version("deoxysii/Cargo.lock", library))
        });
        let version = version.ok_or(format!("no lock file has {library}"))?;
        Ok(format!("{library} {version}"))
    }
}

/// Of several versions the last is the newest, and each peer is its package's newest.
fn locked_version(lock_file: &str, package: &str) -> Option<String> {
    let lock = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join(lock_file)).ok()?;
    let (_, rest) = lock.rsplit_once(&format!("name = \"{package}\"\nversion = \""))?;
    Some(rest.split_once('"')?.0.into())
}

/// A peer that this run lacks.
#[derive(Clone, Debug)]
pub struct Absent {
    /// What its subjects would go by.
    pub name: &'static str,
    /// Why, and how to get it.
    pub reason: String,
}

impl fmt::Display for Absent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is absent: {}", self.name, self.reason)
    }
}

/// Every peer that counts for "the best peer", and that this run lacks.
pub fn absent() -> Vec<Absent> {
    let shared = cfg!(feature = "shared-libraries");
    let features = [
        ("aws-lc", cfg!(feature = "aws-lc")),
        ("graviola", cfg!(feature = "graviola")),
        ("ring", cfg!(feature = "ring")),
        ("deoxysii", shared),
        ("libgcrypt", shared),
        ("libgcrypt-conda", shared),
        ("openssl", shared),
        ("openssl-conda", shared),
    ];
    let lacking = |name, reason: &str| Absent {
        name,
        reason: reason.into(),
    };
    let mut absent = Vec::new();
    for (name, _) in features.into_iter().filter(|(_, is_built)| !is_built) {
        absent.push(lacking(name, "build with --features peers"));
    }
    if rustcrypto::IS_SOFT {
        absent.push(lacking(
            "rustcrypto",
            "this build has only its portable AES",
        ));
    }
    #[cfg(feature = "shared-libraries")]
    absent.extend(shared::absent().cloned());
    absent
}
