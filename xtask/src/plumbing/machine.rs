//! The real and emulated processors, each with the backends that it must offer.

use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo, cross_cargo, program, target_dir};
use crate::plumbing::coverage;

/// A Linux target, by the first word of its GNU name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Target(&'static str);

/// Whatever this is. The steps that emulate or disassemble take it to be x86_64 Linux.
pub const HOST: Target = Target("x86_64");
pub const AARCH64: Target = Target("aarch64");
const I686: Target = Target("i686");
pub const ARMV7: Target = Target("arm");
const S390X: Target = Target("s390x");
const RISCV64: Target = Target("riscv64");

impl Target {
    fn triple(self) -> String {
        match self {
            ARMV7 => "armv7-unknown-linux-gnueabihf".into(),
            RISCV64 => "riscv64gc-unknown-linux-gnu".into(),
            _ => format!("{}-unknown-linux-gnu", self.0),
        }
    }

    fn gnu_name(self) -> String {
        let abi = if self == ARMV7 { "eabihf" } else { "" };
        format!("{}-linux-gnu{abi}", self.0)
    }

    /// A cargo command that builds for this target.
    pub fn cargo(self, words: &str) -> Command {
        if self == HOST {
            return cargo(words);
        }
        let mut command = cross_cargo(words);
        if self != AARCH64 {
            // Apart from aarch64's builds, which would wait for the lock.
            command
                .build_std("std")
                .env("CARGO_TARGET_DIR", target_dir().join("foreign"));
        }
        self.add_to(&mut command);
        command
    }

    fn add_to(self, command: &mut Command) {
        command.args(["--target", &self.triple()]);
        command.env(self.setting("LINKER"), self.tool("gcc"));
    }

    /// The name of a GNU tool for this target.
    pub fn tool(self, name: &str) -> String {
        format!("{}-{name}", self.gnu_name())
    }

    fn setting(self, name: &str) -> String {
        format!("CARGO_TARGET_{}_{name}", self.triple().replace('-', "_")).to_uppercase()
    }
}

/// Whether this processor can run the backend `avx512`. Of the emulators only Bochs can.
pub fn has_avx512() -> bool {
    #[cfg(target_arch = "x86_64")]
    {
        use std::is_x86_feature_detected as has;
        let subsets = has!("avx512vl") && has!("avx512bw") && has!("avx512ifma");
        subsets && has!("bmi2") && has!("vaes") && has!("vpclmulqdq") && has!("gfni")
    }
    #[cfg(not(target_arch = "x86_64"))]
    false
}

pub struct Machine {
    pub target: Target,
    /// The command that runs a program there, or nothing for this processor.
    runner: String,
    backends: String,
    /// The backends that the suite checks there, if not all.
    only: Option<&'static str>,
}

impl Machine {
    /// A cargo command that runs programs on this machine, and tells them what backends to expect.
    pub fn cargo(&self, words: &str) -> Command {
        let mut command = self.target.cargo(words);
        if !self.runner.is_empty() {
            command.env(self.target.setting("RUNNER"), &self.runner);
        }
        self.expect(&mut command);
        command
    }

    /// Tells a program what backends to expect, and where to record what it has covered.
    pub fn expect<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command.env("BITLANE_BACKENDS", &self.backends);
        command.envs(coverage::file().map(|file| ("BITLANE_COVERAGE", file)));
        command.envs(self.only.map(|only| ("BITLANE_ONLY", only)))
    }

    /// The emulator, for a program to be added.
    pub fn runner(&self) -> Command {
        let (name, arguments) = self.runner.split_once(' ').unwrap_or((&self.runner, ""));
        let mut command = program(name);
        command.words(arguments);
        command
    }

    /// Has another machine's cargo command run here too. Both must have the same backends.
    pub fn add_to(&self, command: &mut Command) {
        self.target.add_to(command);
        command.env(self.target.setting("RUNNER"), &self.runner);
    }

    fn new(target: Target, runner: &str, backends: &str) -> Self {
        let (runner, backends) = (runner.into(), backends.into());
        Self {
            target,
            runner,
            backends,
            only: None,
        }
    }

    pub fn checking_only(self, backends: &'static str) -> Self {
        Self {
            only: Some(backends),
            ..self
        }
    }

    /// This processor, as the standard library sees it, which is a second opinion on the library's.
    pub fn native() -> Self {
        #[cfg(target_arch = "x86_64")]
        let features = {
            use std::is_x86_feature_detected as has;
            let avx2 = has!("avx2") && has!("bmi2");
            [
                ("ssse3", has!("ssse3")),
                ("avx2", avx2),
                ("aes-ni", has!("aes")),
                ("aes-ni-avx2", has!("aes") && avx2),
                ("vaes", has!("vaes") && avx2),
                ("avx512", has_avx512()),
            ]
        };
        #[cfg(target_arch = "aarch64")]
        let features = [
            ("neon", true),
            ("arm-aes", std::arch::is_aarch64_feature_detected!("aes")),
            ("arm-sha3", std::arch::is_aarch64_feature_detected!("sha3")),
        ];
        #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
        let features: [(&str, bool); 0] = [];

        let present = features
            .into_iter()
            .filter_map(|(name, has)| has.then_some(name));
        let backends: Vec<_> = ["portable"].into_iter().chain(present).collect();
        Self::new(HOST, "", &backends.join(" "))
    }

    /// This processor, running a build without intrinsics.
    pub fn portable() -> Self {
        Self::new(HOST, "", "portable")
    }

    /// This processor under a valgrind command, which hides VAES and AVX-512.
    pub fn valgrind(runner: &str) -> Self {
        let backends = Self::native().backends.replace(" vaes", "");
        Self::new(HOST, runner, &backends.replace(" avx512", ""))
    }

    /// The oldest processor for each backend, so that a newer instruction in it traps.
    pub fn older_x86() -> [Self; 5] {
        // qemu warns about each of these that it cannot emulate.
        let haswell = "Haswell-noTSX,-pcid,-x2apic,-tsc-deadline,-invpcid";
        [
            ("qemu64", "portable", "portable"),
            ("Nehalem", "portable ssse3", "ssse3"),
            ("Westmere", "portable ssse3 aes-ni", "aes-ni"),
            (
                haswell,
                "portable ssse3 aes-ni avx2 aes-ni-avx2",
                "avx2 aes-ni-avx2",
            ),
            // CPUID shows AVX2, but the system does not save its registers.
            (
                &format!("{haswell},-xsave"),
                "portable ssse3 aes-ni",
                "ssse3 aes-ni",
            ),
        ]
        .map(|(cpu, backends, newest)| {
            Self::new(HOST, &format!("qemu-x86_64 -cpu {cpu}"), backends).checking_only(newest)
        })
    }

    /// Needs qemu 10, as `BITLANE_QEMU_VAES` or on the path: 7.2 gets VAES's upper lane wrong.
    pub fn vaes() -> Result<Self> {
        let qemu = std::env::var("BITLANE_QEMU_VAES").unwrap_or("qemu-x86_64".into());
        let banner = program(&qemu).arg("--version").read()?;
        let major = banner
            .split([' ', '.'])
            .find_map(|word| word.parse::<u32>().ok());
        if major < Some(10) {
            return Err(format!(
                "{qemu} is older than version 10; set BITLANE_QEMU_VAES"
            ));
        }
        let backends = "portable ssse3 aes-ni avx2 aes-ni-avx2 vaes";
        Ok(Self::new(HOST, &format!("{qemu} -cpu max"), backends).checking_only("vaes"))
    }

    /// This processor, under a command that adds VAES and VPCLMULQDQ if it lacks them.
    pub fn vpclmulqdq(runner: &str) -> Self {
        let avx512 = if has_avx512() { "avx512" } else { "" };
        let backends = format!("portable ssse3 aes-ni avx2 aes-ni-avx2 vaes {avx512}");
        Self::new(HOST, runner, &backends).checking_only("vaes")
    }

    pub fn aarch64() -> Self {
        Self::foreign(
            AARCH64,
            "qemu-aarch64 -cpu cortex-a53",
            "portable neon arm-aes",
        )
    }

    /// With Armv8.4's bit for data-independent timing. Needs qemu 10, as `BITLANE_QEMU_DIT` or on the
    /// path: 7.2 does not tell a program of that bit.
    pub fn aarch64_with_dit() -> Self {
        let qemu = std::env::var("BITLANE_QEMU_DIT").unwrap_or("qemu-aarch64".into());
        Self::foreign(
            AARCH64,
            &format!("{qemu} -cpu max"),
            "portable neon arm-aes arm-sha3",
        )
    }

    /// With the SHA-3 extension, for the one backend that [`Self::aarch64`] lacks.
    pub fn aarch64_with_sha3() -> Self {
        let backends = "portable neon arm-aes arm-sha3";
        Self::foreign(AARCH64, "qemu-aarch64 -cpu max", backends).checking_only("arm-sha3")
    }

    /// Like a Raspberry Pi 4. Under these options qemu 7.2 hides and traps AES, yet runs NEON.
    pub fn aarch64_without_aes() -> Self {
        Self::foreign(
            AARCH64,
            "qemu-aarch64 -cpu cortex-a53,neon=off,vfp=off",
            "portable neon",
        )
        .checking_only("neon")
    }

    pub fn i686() -> Self {
        // Without VAES, which the peers would use and qemu 7.2 gets wrong.
        Self::foreign(I686, "qemu-i386 -cpu max,-vaes", "portable")
    }

    pub fn armv7() -> Self {
        Self::foreign(ARMV7, "qemu-arm -cpu cortex-a8", "portable neon")
    }

    /// Like a Tegra 2. A NEON instruction traps.
    pub fn armv7_without_neon() -> Self {
        Self::foreign(ARMV7, "qemu-arm -cpu cortex-a9,neon=off", "portable")
    }

    pub fn s390x() -> Self {
        Self::foreign(S390X, "qemu-s390x", "portable")
    }

    pub fn riscv64() -> Self {
        Self::foreign(RISCV64, "qemu-riscv64", "portable")
    }

    fn foreign(target: Target, qemu: &str, backends: &str) -> Self {
        Self::new(
            target,
            &format!("{qemu} -L /usr/{}", target.gnu_name()),
            backends,
        )
    }
}
