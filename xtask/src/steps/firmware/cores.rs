//! The microcontrollers, each with what it is built for and what runs it.

#[derive(Clone, Copy, PartialEq)]
pub enum Emulator {
    /// The program and its board.
    Qemu(&'static str),
    /// The part.
    Simavr(&'static str),
    Mspdebug,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Core {
    pub name: &'static str,
    pub triple: &'static str,
    /// For rustc, besides those of `firmware/.cargo/config.toml`.
    pub flags: &'static [&'static str],
    pub emulator: Emulator,
    /// The stems of the mnemonics whose time may depend on their operands.
    pub variable_time: &'static [&'static str],
    /// Whether each algorithm of the program `twins` must have a routine in assembly.
    pub has_routines: bool,
}

pub const CORTEX_M3: Core = Core {
    name: "cortex-m3",
    triple: "thumbv7m-none-eabi",
    flags: &[],
    emulator: Emulator::Qemu("qemu-system-arm -M mps2-an385"),
    variable_time: &["umull", "umlal", "smull", "smlal", "udiv", "sdiv"],
    has_routines: true,
};

pub const CORTEX_M0: Core = Core {
    name: "cortex-m0",
    triple: "thumbv6m-none-eabi",
    has_routines: false,
    ..CORTEX_M3
};

pub const CORTEX_M4: Core = Core {
    name: "cortex-m4",
    triple: "thumbv7em-none-eabihf",
    emulator: Emulator::Qemu("qemu-system-arm -M mps2-an386"),
    variable_time: &["udiv", "sdiv"],
    ..CORTEX_M3
};

pub const RV32IMC: Core = Core {
    name: "rv32imc",
    triple: "riscv32imc-unknown-none-elf",
    flags: &[],
    emulator: Emulator::Qemu("qemu-system-riscv32 -M virt -bios none"),
    variable_time: &["mul", "div", "rem"],
    has_routines: false,
};

pub const RV32IMC_ZKT: Core = Core {
    name: "rv32imc-zkt",
    flags: &["-Ctarget-feature=+zkt"],
    variable_time: &["div", "rem"],
    ..RV32IMC
};

pub const AVR: Core = Core {
    name: "avr",
    triple: "avr-none",
    flags: &["-Ctarget-cpu=atmega1284p"],
    emulator: Emulator::Simavr("atmega1284p"),
    variable_time: &[],
    has_routines: true,
};

/// The part of an Arduino Uno. It has room for the program `sensor` alone.
pub const ATMEGA328P: Core = Core {
    name: "atmega328p",
    flags: &["-Ctarget-cpu=atmega328p"],
    emulator: Emulator::Simavr("atmega328p"),
    ..AVR
};

pub const MSP430: Core = Core {
    name: "msp430",
    triple: "msp430-none-elf",
    flags: &[],
    emulator: Emulator::Mspdebug,
    variable_time: &[],
    has_routines: true,
};

pub const MSP430_MPY: Core = Core {
    name: "msp430-mpy",
    flags: &["--cfg=bitlane_multiplier=\"msp430-16bit\""],
    ..MSP430
};

/// Those that run the checks and have figures.
pub const ALL: [Core; 8] = [
    CORTEX_M0,
    CORTEX_M3,
    CORTEX_M4,
    RV32IMC,
    RV32IMC_ZKT,
    AVR,
    MSP430,
    MSP430_MPY,
];

impl Core {
    pub fn has_32_bits(self) -> bool {
        matches!(self.emulator, Emulator::Qemu(_))
    }

    /// Whether secrets may meet the core's widest multiplication.
    pub fn multiplies_in_fixed_time(self) -> bool {
        self == CORTEX_M4 || self == RV32IMC_ZKT
    }
}
