//! One folder for each architecture, of which a build has exactly one.

mod portable;

pub use portable::Portable;

cfg_if::cfg_if! {
    // Soft-float targets have the architecture without its vectors, hence the feature tests.
    if #[cfg(any(bitlane_portable, miri))] {
        mod scalar;
        pub use scalar::*;
    } else if #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))] {
        mod token;
        mod x86;
        pub use x86::*;
    } else if #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))] {
        mod arm;
        mod token;
        pub use arm::*;
    } else {
        mod scalar;
        pub use scalar::*;
    }
}
