//! Platforms that can only be compiled for: how each learns of AES instructions, or of NEON on 32-bit Arm,
//! and that no flag breaks its build.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cross_cargo, root, target_dir};
use crate::plumbing::files;
use crate::steps::building::builds;

/// How compiled code decides whether to use those instructions.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Detection {
    Never,
    Always,
    AsksStd,
    /// By `getauxval`.
    AsksKernel,
}

/// A target, the value of `-C target-feature`, and the detection that must be compiled in.
type Platform = (&'static str, &'static str, Detection);

const SGX: &str = "x86_64-fortanix-unknown-sgx";

const WITH_AES: &[Platform] = &[
    ("aarch64-pc-windows-msvc", "", Detection::AsksStd),
    (SGX, "", Detection::Never),
    (SGX, "+aes", Detection::Always),
    (SGX, "+aes,+ssse3", Detection::Always),
    (SGX, "+aes,+pclmulqdq", Detection::Always),
    ("x86_64-unknown-none", "+aes", Detection::Never),
    ("x86_64-unknown-none", "+sse2", Detection::Never),
    ("arm64ec-pc-windows-msvc", "", Detection::AsksStd),
    ("aarch64-unknown-freebsd", "", Detection::AsksStd),
    ("aarch64-unknown-openbsd", "", Detection::AsksStd),
    ("aarch64-unknown-none", "+aes", Detection::Always),
    ("aarch64-unknown-none-softfloat", "+aes", Detection::Never),
    ("x86_64-unknown-uefi", "+aes", Detection::Never),
    ("x86_64-unknown-uefi", "+sse2", Detection::Never),
];

/// Thumb state with the soft-float ABI; Armv6, as in Raspberry Pi OS; and bare metal.
const ARM32: &[Platform] = &[
    ("thumbv7neon-linux-androideabi", "", Detection::AsksKernel),
    ("arm-unknown-linux-gnueabihf", "", Detection::AsksKernel),
    ("armv7a-none-eabi", "", Detection::Never),
];

/// The detection of every platform. Soft-float ones build every algorithm, and the others GCM, which
/// has the code for AES, Camellia and carry-less products.
pub fn aes() -> Result {
    let facade = format!("bitlane --features {}", builds::no_std_features()?);
    check_each(WITH_AES, |platform| {
        let soft_float = is_soft_float(platform);
        build(platform, if soft_float { &facade } else { "bitlane-gcm" })?;
        check_detection(platform)
    })
}

/// The detection of NEON, and a build of the algorithms that have assembly.
pub fn arm32() -> Result {
    check_each(ARM32, |platform| {
        build(platform, "bitlane-morus --package bitlane-chacha20poly1305")?;
        check_families(platform, &["neon"])
    })
}

fn is_soft_float((target, _, expected): Platform) -> bool {
    expected == Detection::Never && target != SGX
}

fn build(platform: Platform, package: &str) -> Result {
    let words = format!("build --no-default-features --package {package}");
    cargo(platform, &words).run()
}

/// Goes on after a failure, so that one run names every platform that fails.
fn check_each(platforms: &[Platform], check: impl Fn(Platform) -> Result) -> Result {
    let failure = |&platform @ (target, flags, _): &Platform| {
        let error = check(platform).err()?;
        Some(format!("\n{target} {flags}: {error}"))
    };
    let failures: String = platforms.iter().filter_map(failure).collect();
    failures.is_empty().then_some(()).ok_or(failures)
}

/// A release build with the platform's flags. `core` goes without them, like the one that users
/// install. Other people's crates are not optimised, which saves time.
fn cargo((target, flags, expected): Platform, words: &str) -> Command {
    let settings = [
        &format!("rustflags=['-Ctarget-feature={flags}']"),
        "package.core.rustflags=[]",
        "package.compiler_builtins.rustflags=[]",
        "package.'*'.opt-level=0",
        "package.bitlane-simd.opt-level=3",
    ];
    let has_std = expected == Detection::AsksStd;
    let mut command = cross_cargo(words);
    command
        .args([
            "--quiet",
            "--release",
            "--target",
            target,
            "-Zprofile-rustflags",
        ])
        .args(settings.map(|setting| format!("--config=profile.release.{setting}")))
        .env("CARGO_TARGET_DIR", target_dir().join("platforms"))
        .build_std(if has_std { "std" } else { "core" });
    command
}

fn check_detection(platform: Platform) -> Result {
    check_families(platform, &["aes", "camellia", "gcm"])
}

fn check_families(platform @ (target, flags, expected): Platform, families: &[&str]) -> Result {
    let code = compile_probe(platform)?;
    for family in families {
        let found = read_detection(&code, family)?;
        if found != expected {
            return Err(format!(
                "{family} has {found:?}, but should have {expected:?}"
            ));
        }
        eprintln!("{target} {flags}: {family} has {found:?} (compiled, not run)");
    }
    Ok(())
}

/// The LLVM IR of `xtask/platforms/detection.rs`.
fn compile_probe(platform: Platform) -> Result<String> {
    // Steps run side by side, so each target has a folder of its own.
    let folder = target_dir().join("platforms/probes").join(platform.0);
    let (simd, code) = (root().join("crates/simd"), folder.join("probe.ll"));
    let manifest = format!(
        "[workspace]\n[package]\nname = 'probe'\nedition = '2024'\n\
         [dependencies]\nbitlane-simd.path = '{}'\n",
        simd.display()
    );
    // A new source file makes cargo compile it again, and so write the IR for this platform.
    files::empty(&folder)?;
    files::write(&folder.join("Cargo.toml"), manifest)?;
    for (from, to) in [
        ("Cargo.lock", "Cargo.lock"),
        ("xtask/platforms/detection.rs", "src/lib.rs"),
    ] {
        files::write(&folder.join(to), files::read(&root().join(from))?)?;
    }
    cargo(platform, "rustc")
        .current_dir(&folder)
        .args(["--", "-Ccodegen-units=1"])
        .arg(format!("--emit=llvm-ir={}", code.display()))
        .run()?;
    files::read(&code)
}

fn read_detection(code: &str, family: &str) -> Result<Detection> {
    let symbol = format!("@family_{family}");
    // LLVM keeps one of several equal functions, and makes the others its aliases.
    let alias = code
        .lines()
        .find(|line| line.starts_with(&format!("{symbol} = ")));
    let symbol = alias
        .and_then(|line| line.rsplit(' ').next())
        .unwrap_or(&symbol);
    let is_its_head =
        |line: &&str| line.starts_with("define") && line.contains(&format!("{symbol}("));
    let body: Vec<_> = (code.lines().skip_while(|line| !is_its_head(line)))
        .take_while(|&line| line != "}")
        .map(str::trim)
        .collect();
    match body[..] {
        [_, _, "ret i1 false"] => Ok(Detection::Never),
        [_, _, "ret i1 true"] => Ok(Detection::Always),
        _ if body.iter().any(|line| line.contains("std_detect")) => Ok(Detection::AsksStd),
        _ if body.iter().any(|line| line.contains("@getauxval")) => Ok(Detection::AsksKernel),
        _ => Err(format!(
            "{family} neither asks the system nor has a fixed answer"
        )),
    }
}
