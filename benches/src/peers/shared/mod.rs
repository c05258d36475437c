//! Peers that are loaded at run time. So one process can hold two releases of a library, and a
//! crate can have compiler flags that bitlane does not get.

pub mod deoxysii;
pub mod libgcrypt;
pub mod openssl;

use super::{Absent, Peer};
use libloading::Library;
use std::error::Error;
use std::ffi::{CStr, c_char};
use std::path::Path;

/// Where `install-peers` puts its libraries.
const INSTALLED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../target/peers/lib");

/// Declares `Functions`, which holds these functions of a library and has a method `load`.
macro_rules! functions {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)+) => {
        #[allow(non_snake_case)]
        struct Functions {
            $($name: unsafe extern "C" fn($($argument: $type),*) $(-> $result)?,)+
        }

        impl Functions {
            fn load(file: &std::path::Path) -> Result<Self, libloading::Error> {
                let library = super::open(file)?;
                // SAFETY: each signature is the one that the library declares, and it stays loaded.
                unsafe { Ok(Self { $($name: *library.get(stringify!($name))?,)+ }) }
            }
        }
    };
}
use functions;

/// Loads a library for good. Its symbols stay private, so another release of it cannot bind to them.
fn open(file: &Path) -> Result<&'static Library, libloading::Error> {
    // SAFETY: the initialisers of these libraries ask nothing of the program.
    let library = unsafe { Library::new(file) }?;
    Ok(Box::leak(Box::new(library)))
}

/// Sets up the library in a file, as the peer of that name.
type Load<L> = fn(&'static str, &Path) -> Result<L, libloading::Error>;

/// Loads the peer `name` from `file`, which `advice` says how to get.
fn load_or_advise<L>(
    load: Load<L>,
    name: &'static str,
    file: &Path,
    advice: &str,
) -> Result<L, Absent> {
    load(name, file).map_err(|error| Absent {
        name,
        reason: format!("{advice} ({})", error.source().unwrap_or(&error)),
    })
}

/// Loads a library that `install-peers` provides. Do this before loading the system's older build,
/// since the two then share the dependencies of the first.
fn installed<L>(load: Load<L>, name: &'static str, file: &str) -> Result<L, Absent> {
    load_or_advise(
        load,
        name,
        &Path::new(INSTALLED).join(file),
        "run benches/install-peers",
    )
}

/// Loads the system's build by the link that has no version, which is in `debian_package`. A name with
/// a version could match a build that is already loaded.
fn system<L>(
    load: Load<L>,
    name: &'static str,
    stem: &str,
    debian_package: &str,
) -> Result<L, Absent> {
    let file = libloading::library_filename(stem);
    load_or_advise(
        load,
        name,
        file.as_ref(),
        &format!("install {debian_package}"),
    )
}

/// A peer that reports its own version.
///
/// # Safety
///
/// `version` must be a C string that is never freed.
unsafe fn reporting(name: &'static str, library: &'static str, version: *const c_char) -> Peer {
    // SAFETY: the caller promises this.
    let version = unsafe { CStr::from_ptr(version) }.to_str().ok();
    // A build from outside git appends "-unknown".
    let version = version.map(|version| version.trim_end_matches("-unknown"));
    Peer {
        name,
        library,
        version,
    }
}

/// Those that could not be loaded.
pub(super) fn absent() -> impl Iterator<Item = &'static Absent> {
    let deoxysii = [deoxysii::LIBRARY.as_ref().err()].into_iter();
    let libgcrypt = libgcrypt::BUILDS.iter().map(|build| build.as_ref().err());
    let openssl = openssl::BUILDS.iter().map(|build| build.as_ref().err());
    deoxysii.chain(libgcrypt).chain(openssl).flatten()
}
