//! What this build's target can do. Other crates ask here, and never name an architecture.
//!
//! Vectors, the width of a word and the width of an address are three separate questions: WebAssembly
//! has 64-bit words, 32-bit addresses, and vectors or none. For addresses, ask `usize::BITS`.
//! What differs between the backends of one build is a constant of [`Isa`](crate::Isa).

pub use crate::arch::RegisterAlignment;
use crate::arch::VECTORS;

/// What each architecture states about its vectors. The constants below explain the fields.
pub(crate) struct Vectors {
    pub widest_blocks: usize,
    pub baseline_has_32_registers: bool,
    pub baseline_has_broadcast_load: bool,
    pub in_order_cores: bool,
    pub latency: usize,
    pub aes_adds_key_first: bool,
}

/// Whether this build has any backend but the portable one.
pub const HAS_VECTORS: bool = WIDEST_BLOCKS != 0;

/// The blocks in the widest register of any backend: 4 on x86_64, 1 elsewhere, 0 without vectors.
pub const WIDEST_BLOCKS: usize = VECTORS.widest_blocks;

/// Whether every vector backend has 32 registers, as on aarch64.
pub const BASELINE_HAS_32_REGISTERS: bool = VECTORS.baseline_has_32_registers;

/// Whether there are vectors, and some backend has only 16 registers for them, as on x86_64. Barriers
/// are then needed to keep LLVM from spilling.
pub const FEW_REGISTERS: bool = HAS_VECTORS && !BASELINE_HAS_32_REGISTERS;

/// Whether every vector backend can load one 32-bit word into all lanes at once. SSSE3 cannot.
pub const BASELINE_HAS_BROADCAST_LOAD: bool = VECTORS.baseline_has_broadcast_load;

/// Whether vector code must also suit in-order cores, such as the Cortex-A53 and A55.
///
/// They stall on a load that is used at once and multiply slowly, and they depend on LLVM's
/// scheduling, which barriers hinder.
pub const IN_ORDER_CORES: bool = VECTORS.in_order_cores;

/// The cycles that a simple vector operation takes, where one on integers takes one.
pub const VECTOR_LATENCY: usize = VECTORS.latency;

/// Whether an AES instruction adds its key before SubBytes, as on Arm, rather than last, as on x86.
pub const AES_ADDS_KEY_FIRST: bool = VECTORS.aes_adds_key_first;

/// Whether every core of the target reverses the bits of a word in one instruction.
pub const HAS_BIT_REVERSAL: bool = cfg!(any(target_arch = "aarch64", target_arch = "arm64ec"));

/// Whether LLVM may find the carries of a 128-bit sum by a `select`, for want of an add with carry. On
/// 32-bit RISC-V and MSP430 that becomes a branch, and an engine for WebAssembly may make it one.
pub const CARRIES_BY_SELECT: bool = cfg!(target_family = "wasm")
    || WORD_BITS < 64 && !cfg!(any(target_arch = "arm", target_arch = "x86"));

/// Whether this is a microcontroller, where flash and stack count for more than speed.
pub const SMALL_CORE: bool = cfg!(all(target_os = "none", not(target_pointer_width = "64")));

/// Keeps one of two items: the first if [`WORD_BITS`](crate::target::WORD_BITS) is 64, and the second
/// if it is 32 or less. A third item takes the place of the second if it is 16 or less.
#[macro_export]
macro_rules! by_word_bits {
    (64 => $wide:item 32 => $narrow:item) => {
        $crate::by_word_bits!(@on any(
            target_pointer_width = "64",
            target_arch = "x86_64",
            target_arch = "aarch64",
            target_arch = "wasm32"
        ), $wide $narrow);
    };
    (64 => $wide:item 32 => $narrow:item 16 => $narrowest:item) => {
        #[cfg(not(target_pointer_width = "16"))]
        $crate::by_word_bits!(64 => $wide 32 => $narrow);
        #[cfg(target_pointer_width = "16")]
        $narrowest
    };
    (@on $has_wide:meta, $wide:item $narrow:item) => {
        #[cfg($has_wide)]
        $wide
        #[cfg(not($has_wide))]
        $narrow
    };
}

by_word_bits! {
    64 =>
    /// The bits that one integer instruction works on: 8 on AVR, 16 on MSP430, 32 or 64.
    pub const WORD_BITS: u32 = 64;
    32 =>
    /// The bits that one integer instruction works on: 8 on AVR, 16 on MSP430, 32 or 64.
    pub const WORD_BITS: u32 = if cfg!(target_arch = "avr") { 8 } else { usize::BITS };
}
