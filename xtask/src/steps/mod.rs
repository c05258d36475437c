//! Every step. `firmware` has those of all kinds that run on microcontrollers, and `wasm` those in Node.

mod building;
mod constant_time;
mod correctness;
pub mod firmware;
pub mod speed;
mod wasm;

use crate::Result;
use crate::plumbing::probe::Level::{Size, Speed};
use crate::reports::matrix;
use building::{builds, lint, outside, platforms, rustdoc};
use constant_time::trace::Scope::{Brief, EveryLength};
use constant_time::{memcheck, multiplies, residue, trace};
use correctness::{avx512, examples, fuzz, mutants, probe, suite, vpclmulqdq};
use firmware::cores::{CORTEX_M0, CORTEX_M3, CORTEX_M4, RV32IMC, RV32IMC_ZKT};
use speed::{armv7, build_time, debug_speed, inlining, instructions, race};

/// A name, what it checks, and how.
pub type Step = (&'static str, &'static str, fn() -> Result);

/// They start in this order: first those whose builds the others reuse.
#[rustfmt::skip]
pub const CI: &[Step] = &[
    ("fmt", "rustfmt", lint::fmt),
    ("test", "`cargo test`, on every backend of this processor", suite::native),
    ("aarch64", "the suite on aarch64, with and without AES", suite::aarch64),
    ("inlining", "no intrinsic or vector wrapper is left as a function", || inlining::guard(Speed)),
    ("x86", "the suite on older x86_64 processors", suite::older_x86),
    ("vaes", "the suite on an emulated processor with VAES", suite::vaes),
    ("published", "other people's vectors, if BITLANE_VECTORS names them", suite::published),
    ("interop", "both directions against libgcrypt, OpenSSL and ring", suite::interop),
    ("cortex-m3", "known answers on an emulated Cortex-M3, its multiplies, and its routines beside their twins", firmware::cortex_m3),
    ("wasm", "known answers as WebAssembly in Node, with and without simd128, at opt-level 1", || wasm::check("wasm-check")),
    ("trace-thumb", "equal traces under different secrets, and none of those left on the stack, on Cortex-M0 at opt-level \"s\"", || firmware::probe::run(CORTEX_M0, Size)),
    ("clippy", "clippy on x86_64, on aarch64 and without intrinsics", lint::clippy),
    ("trace-vaes", "equal traces with VAES and VPCLMULQDQ, a step at a time, for a sample", || trace::vaes(Speed, trace::FOR_VAES)),
    ("trace-avx512", "the same with AVX-512, if this processor has it", || trace::avx512(Speed, trace::FOR_AVX512)),
    ("outside", "users' crates: packaged, from git, in RustCrypto's place, no_std", outside::check),
    ("trace-arm", "equal traces on aarch64", || trace::aarch64(Speed)),
    ("multiplies-arm", "Poly1305 and GHASH have no 64-bit multiply on aarch64, at both opt-levels", multiplies::aarch64),
    ("memcheck", "no branch or address depends on a secret, on x86_64", || memcheck::check(Speed)),
    ("portable", "no intrinsics under `--cfg bitlane_portable` or `--cfg miri`", inlining::portable),
    ("doc", "rustdoc has no warnings, and its examples compile as they are shown", rustdoc::check),
    ("answers", "a release build against the references", probe::answers),
    ("release", "the same with VAES and on aarch64", probe::emulated_answers),
    ("vpclmulqdq", "GCM on VAES and VPCLMULQDQ, emulated if need be", vpclmulqdq::check),
    ("avx512", "a release build against the references, on an emulated processor with AVX-512", avx512::check),
    ("residue", "no call leaves a secret on the stack or in a register, on x86_64 with AVX-512 and on aarch64", || residue::check(Speed)),
    ("instructions", "counts of instructions against the recorded ones", instructions::compare),
    ("examples", "every example, with damaged and stored files, closed pipes and kills", examples::run),
    ("cobblestone", "files both ways with Python's `cryptography`", examples::against_python),
    ("check", "the lock file, and the library with no features and with all", lint::check),
    ("python", "ruff and mypy", lint::python),
    ("workflows", "actionlint", lint::workflows),
];

/// Steps that `ci` leaves out, since it must stay under 25 minutes.
#[rustfmt::skip]
pub const SLOW: &[Step] = &[
    ("fuzz", "each fuzz target for ten minutes, and its corpus on other processors", fuzz::run),
    ("swap", "the tests of age, snow and pgp, with our crates in the place of RustCrypto's", outside::swap::run),
    ("foreign", "the suite on i686, armv7 without NEON and big-endian s390x", suite::foreign),
    ("armv7", "the suite on armv7, with and without NEON", suite::armv7),
    ("riscv64", "the suite on riscv64", suite::riscv64),
    ("trace-armv7", "equal traces on armv7", || trace::armv7(Speed)),
    ("instructions-armv7", "the targets for NEON on armv7, in instructions per byte", armv7::check),
    ("residue-armv7", "residue, on armv7", || residue::armv7(Speed)),
    ("inlining-s", "inlining, at opt-level \"s\"", || inlining::guard(Size)),
    ("embedded", "known answers, traces, multiplies and twins on every microcontroller, at both opt-levels", firmware::every_core),
    ("sensor", "a whole program with each AEAD for small cores fits an ATmega328P, and runs there", firmware::sensor::run),
    ("long", "messages of 10 MiB and 5 GiB", suite::long),
    ("targets", "builds for WebAssembly, Cortex-M0, RISC-V and the soft-float targets", builds::other_targets),
    ("wasm-release", "wasm at opt-level 3, and no secret left on the stack in linear memory", wasm::release),
    ("platforms", "the detection of AES compiled in for Windows on Arm, the BSDs and SGX; soft-float builds with `+aes`", platforms::aes),
    ("platforms-arm32", "the same for NEON on 32-bit Arm: Android in Thumb state, Armv6 and bare metal", platforms::arm32),
    ("multiplies-arm9", "Poly1305 and GHASH have no multiply at all for the ARM7 and ARM9", multiplies::before_armv6),
    ("trace-m0", "trace-thumb, at opt-level 3", || firmware::probe::run(CORTEX_M0, Speed)),
    ("trace-m3", "trace-thumb, on Cortex-M3 at both opt-levels", || firmware::traces_at_both_levels(CORTEX_M3)),
    ("trace-m4", "the same on Cortex-M4", || firmware::traces_at_both_levels(CORTEX_M4)),
    ("trace-rv32", "the same on RV32IMC", || firmware::traces_at_both_levels(RV32IMC)),
    ("trace-rv32-zkt", "the same on RV32IMC with `zkt`", || firmware::traces_at_both_levels(RV32IMC_ZKT)),
    ("features", "each crate with each feature alone, and with none", builds::each_feature),
    ("trace-vaes-all", "trace-vaes, for every algorithm", || trace::vaes(Speed, Brief)),
    ("trace-vaes-s", "trace-vaes, for every algorithm at opt-level \"s\"", || trace::vaes(Size, Brief)),
    ("trace-avx512-all", "trace-avx512, for every algorithm and length", || trace::avx512(Speed, EveryLength)),
    ("trace-avx512-s", "trace-avx512, for every algorithm at opt-level \"s\"", || trace::avx512(Size, Brief)),
    ("oldest", "the oldest Rust that the crates claim", builds::oldest_rust),
    ("emulated", "what `vaes`, `vpclmulqdq` and `aarch64` leave out of the suite", suite::emulated_long),
    ("stack", "unoptimised code on a 128 KiB stack", probe::stack),
    ("stack-arm", "stack, on aarch64", probe::stack_on_arm),
    ("package", "`cargo package --workspace`, which builds each package", outside::verify_packages),
    ("trace-arm-s", "trace-arm, at opt-level \"s\"", || trace::aarch64(Size)),
    ("residue-s", "residue, at opt-level \"s\"", || residue::check(Size)),
    ("residue-portable", "residue without vectors, at both opt-levels", residue::without_vectors),
    ("memcheck-s", "memcheck, at opt-level \"s\"", || memcheck::check(Size)),
];

#[rustfmt::skip]
pub const ALONE: &[Step] = &[
    ("matrix", "what each step covered when it last passed", matrix::print),
    ("comparisons", "the tests must notice a change to any comparison in any mode", mutants::comparisons::run),
    ("mutants", "cargo-mutants on a new sample, for an hour", mutants::sample::run),
    ("debug-speed", "times the manual's profile for debug builds; needs a quiet machine", debug_speed::check),
    ("race", "times this tree beside the released commit; needs a quiet machine", || race::run("")),
    ("wasm-speed", "times WebAssembly in Node beside RustCrypto; needs a quiet machine", wasm::speed),
    ("embedded-figures", "time, flash and RAM on every microcontroller, beside their targets", firmware::figures),
    ("build-time", "the CPU time of a user's first build, beside that of `aes-gcm`", build_time::check),
    ("record", "records the counts of instructions anew", instructions::record),
];
