//! Depending on one crate builds only what it needs.

use std::collections::BTreeSet;

use crate::Result;
use crate::plumbing::command::{Run, cargo};
use crate::plumbing::files;

/// What every crate builds, with `zeroize`.
const COMMON: &str = "bitlane-asm bitlane-simd bitlane-support cfg-if cipher cpufeatures crypto-common hybrid-array inout typenum zeroize";
/// What the AEADs add, with `getrandom`.
const AEAD: &str = "aead cmov ctutils getrandom libc rand_core";

/// What each crate adds to [`COMMON`] with its default features.
const NEEDS: [(&str, &[&str]); 15] = [
    ("aes", &[]),
    ("camellia", &[]),
    ("gift", &[]),
    ("skinny", &[]),
    ("chacha20poly1305", &[AEAD]),
    ("morus", &[AEAD]),
    (
        "chunked",
        &[
            AEAD,
            "bitlane-aes bitlane-deoxys bitlane-galois bitlane-gcm",
            "block-buffer digest hkdf hmac sha2",
        ],
    ),
    ("colm", &[AEAD, "bitlane-aes"]),
    ("deoxys", &[AEAD]),
    (
        "gcm",
        &[AEAD, "bitlane-aes bitlane-camellia bitlane-galois"],
    ),
    ("gcm-siv", &[AEAD, "bitlane-aes bitlane-galois"]),
    ("ocb", &[AEAD, "bitlane-aes bitlane-camellia"]),
    (
        "xts",
        &["bitlane-aes bitlane-camellia cmov ctutils getrandom libc rand_core"],
    ),
    ("sundae", &[AEAD, "bitlane-aes bitlane-gift"]),
    (
        "lightmac",
        &["bitlane-aes bitlane-gift cmov ctutils digest"],
    ),
];

pub fn check() -> Result {
    for (folder, needs) in NEEDS {
        let package = files::package(folder);
        let tree = cargo("tree --edges no-dev --prefix none --package")
            .arg(&package)
            .read()?;
        let built: BTreeSet<_> = tree
            .lines()
            .filter_map(|line| line.split(' ').next())
            .collect();
        let allowed = [COMMON, &package, &needs.join(" ")].join(" ");
        let extra = &built - &allowed.split(' ').collect();
        if !extra.is_empty() {
            return Err(format!("{package} also builds {extra:?}"));
        }
    }
    Ok(())
}
