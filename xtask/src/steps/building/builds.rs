//! Builds that run nothing: for other targets, with other features, and with the oldest Rust.

use crate::Result;
use crate::plumbing::command::{Run, cargo, cross_cargo, root, target_dir, toolchain_cargo};
use crate::plumbing::files;

const TARGETS: [&str; 5] = [
    "wasm32-unknown-unknown",
    "thumbv6m-none-eabi",
    "riscv32imc-unknown-none-elf",
    // Intrinsics that reach a soft-float target crash LLVM, or draw a warning on aarch64.
    "x86_64-unknown-none",
    "aarch64-unknown-none-softfloat",
];

/// The facade's feature for each algorithm. Its `chunked` is left out, since that turns on `std`.
pub fn algorithm_features() -> Result<Vec<String>> {
    let mut folders = files::crates()?;
    let others = ["asm", "bitlane", "chunked", "galois", "simd", "support"];
    folders.retain(|name| !others.contains(&name.as_str()));
    Ok(folders)
}

/// Those, and both generations of traits, without `std` or `alloc`.
pub fn no_std_features() -> Result<String> {
    Ok(algorithm_features()?.join(",") + ",aead-05,arrayvec,cipher-04,zeroize")
}

pub fn other_targets() -> Result {
    let build = "build --release --package bitlane --package bitlane-chunked --no-default-features --features";
    let features = no_std_features()?;
    // Debug and release differ only for our crates, so that `core` is compiled once for each target.
    let profile = |scope: &str, debug: bool| {
        let opt_level = if debug { 0 } else { 3 };
        [
            format!("--config=profile.release{scope}.opt-level={opt_level}"),
            format!("--config=profile.release{scope}.debug-assertions={debug}"),
            format!("--config=profile.release{scope}.overflow-checks={debug}"),
        ]
    };
    for debug in [true, false] {
        cross_cargo(build)
            .arg(&features)
            .args(profile("", debug))
            .args(profile(r#".package."*""#, true))
            .args(TARGETS.map(|target| format!("--target={target}")))
            // `sha2` would otherwise compile its intrinsics for the soft-float targets too.
            .env("RUSTFLAGS", r#"-D warnings --cfg sha2_backend="soft""#)
            // Apart from the suite's builds, which would wait for the lock.
            .env("CARGO_TARGET_DIR", target_dir().join("no-std"))
            .build_std("core")
            .run()?;
    }
    Ok(())
}

pub fn each_feature() -> Result {
    // `asm` has none, and is empty on this processor.
    for folder in files::crates()?.into_iter().filter(|name| name != "asm") {
        let manifest = root().join("crates").join(&folder).join("Cargo.toml");
        let text = files::read(&manifest)?;
        let table = text
            .split("\n[")
            .find(|table| table.starts_with("features]"));
        let lines = table.ok_or(format!("{folder} has no features"))?.lines();
        let features = lines.filter_map(|line| Some(line.split_once(" = [")?.0));
        for feature in features.chain([""]) {
            let mut command = cargo("check --quiet --no-default-features --manifest-path");
            command.arg(&manifest).args(["--features", feature]);
            command.env("RUSTFLAGS", "-D warnings");
            command
                .env("CARGO_TARGET_DIR", target_dir().join("features"))
                .run()?;
        }
    }
    Ok(())
}

/// Everything compiles, and the library gives the right bytes.
pub fn oldest_rust() -> Result {
    let oldest = |words| toolchain_cargo("BITLANE_OLDEST_RUST", "oldest", words);
    let claimed = env!("CARGO_PKG_RUST_VERSION");
    if !oldest("--version")
        .read()?
        .starts_with(&format!("cargo {claimed}."))
    {
        return Err(format!(
            "set BITLANE_OLDEST_RUST to the prefix of Rust {claimed}"
        ));
    }
    oldest("check --locked --workspace --all-targets").run()?;
    oldest("test --locked --profile unoptimized --package bitlane-tests -- answers:: backends:: peers:: adapters::").run()
}
