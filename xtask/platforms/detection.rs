//! For each family of algorithms, whether it gets AES instructions, or NEON. `cargo xtask platforms`
//! compiles this for systems that it cannot run, and reads from the code how the answer is found.

#![no_std]

use bitlane_simd::{AesIsa, Backend, Selection, WordIsa};
use bitlane_simd::{bytewise::BytewiseIsa, carryless::CarrylessIsa};

#[inline(always)]
fn has_instructions<S: Selection>() -> bool {
    S::detect(Backend::AesNi).is_some() || S::detect(Backend::ArmAes).is_some()
}

#[unsafe(no_mangle)]
pub fn family_aes() -> bool {
    has_instructions::<AesIsa>()
}

#[unsafe(no_mangle)]
pub fn family_camellia() -> bool {
    has_instructions::<BytewiseIsa>()
}

#[unsafe(no_mangle)]
pub fn family_gcm() -> bool {
    has_instructions::<CarrylessIsa>()
}

#[unsafe(no_mangle)]
pub fn family_neon() -> bool {
    WordIsa::detect(Backend::Neon).is_some()
}
