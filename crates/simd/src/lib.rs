//! Vectors, CPU detection and dispatch for bitlane. **Internal: any release may change it.**
//!
//! All of bitlane's `unsafe` is here, and one argument covers the instructions. A *token* is a
//! zero-sized value that only CPU detection can make. An instruction beyond the target's baseline
//! is reached through a method of its token, or of a vector that only such a token can make.
//!
//! Kernels are generic over [`Isa`] and its subtraits, and become machine code for one instruction
//! set by being inlined into [`Isa::enter`]. Whatever is not inlined stays correct but runs many
//! times slower, so every function and closure on the way is `#[inline(always)]`.

#![no_std]

pub mod arithmetic;
mod backend;
pub mod bytewise;
pub mod carryless;
mod cursors;
mod dispatch;
mod doubling;
mod halves;
mod inlining;
mod isa;
#[cfg(bitlane_memcheck)]
pub mod memcheck;
#[cfg(feature = "older-blocks")]
mod older_blocks;
pub mod planes;
mod portable;
mod prefetch;
pub mod registers;
mod rounds;
mod shuffle;
mod table;

cfg_if::cfg_if! {
    // Soft-float targets have the architecture without its vectors, hence the feature tests.
    if #[cfg(any(bitlane_portable, miri))] {
        mod scalar;
        use scalar as arch;
    } else if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        mod token;
        mod x86;
        use x86 as arch;
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        mod arm;
        mod token;
        use arm as arch;
    } else {
        mod scalar;
        use scalar as arch;
    }
}

pub use arch::{AesIsa, shuffle::ShuffleIsa};
pub use backend::Backend;
pub use cursors::Cursors;
pub use dispatch::{AesMethods, Selection};
pub use doubling::{Doubling, double_words};
pub use halves::{Halves, Pair, Paired};
pub use inlining::reload;
pub use isa::{Aligned, Bits, Block, Isa, Lookup, Narrow, Vector};
#[cfg(feature = "older-blocks")]
pub use older_blocks::renew_blocks;
pub use portable::Portable;
pub use prefetch::prefetch;
pub use rounds::{Aes, AesRounds, Decrypt, Direction, Encrypt};
pub use shuffle::{NOTHING, Shuffle, ShuffleMethods};

/// Whether this build has any backend but the portable one.
pub const HAS_VECTORS: bool = ShuffleIsa::MAX_BLOCKS != 0;

/// Whether this is a microcontroller, where flash and stack count for more than speed.
pub const SMALL_CORE: bool = cfg!(all(target_os = "none", not(target_pointer_width = "64")));
