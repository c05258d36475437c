//! One folder for each architecture, of which a build has exactly one.
//!
//! A folder's `mod.rs` states its `VECTORS` and `RegisterAlignment`, declares its tokens, and lists them
//! in `selections!`; `scalar` is the smallest example. Its other files implement the traits of `isa`.
//! Elsewhere a new architecture needs only its branch below, and its variants of `Backend`.

mod portable;

pub use portable::Portable;

// Soft-float targets, which kernels and firmware use, must not get vectors. They lack `sse2` or `neon`
// until a flag such as `+aes` implies it, and LLVM then crashes on the intrinsics. On x86_64 no `cfg`
// tells the ABI, so they are known by their system.
cfg_if::cfg_if! {
    if #[cfg(any(bitlane_portable, miri))] {
        mod scalar;
        pub use scalar::*;
    } else if #[cfg(all(
        target_arch = "x86_64",
        target_feature = "sse2",
        not(any(target_os = "none", target_os = "uefi")),
    ))] {
        mod token;
        mod x86;
        pub use x86::*;
    } else if #[cfg(all(
        any(target_arch = "aarch64", target_arch = "arm64ec"),
        target_feature = "neon",
        target_endian = "little",
        not(target_abi = "softfloat"),
    ))] {
        mod arm;
        mod token;
        pub use arm::*;
    } else if #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))] {
        #[allow(unused, reason = "nothing is detected")]
        mod token;
        #[allow(unused_unsafe, reason = "`bits!` does not know that these intrinsics are safe")]
        mod wasm;
        pub use wasm::*;
    } else {
        mod scalar;
        pub use scalar::*;
    }
}

cfg_if::cfg_if! {
    if #[cfg(all(
        target_arch = "arm",
        target_endian = "little",
        any(target_os = "linux", target_os = "android"),
        not(any(bitlane_portable, miri)),
    ))] {
        mod arm32;
        pub use arm32::{WordIsa, WordIsa as MorusIsa};
    } else {
        /// The instruction sets that ChaCha20 runs on. Where there are
        /// [`Routines`](crate::Routines), this is a type of its own.
        pub type WordIsa = ShuffleIsa;
        /// The same for MORUS.
        pub type MorusIsa = RotationIsa;
    }
}
