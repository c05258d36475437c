//! ChaCha20.

use crate::leaves::chacha20::Job;

/// # Safety
/// The job's input and output must have its length.
// SAFETY: the routine keeps the calling convention.
#[unsafe(naked)]
pub unsafe extern "C" fn run(job: &mut Job<'_>) {
    core::arch::naked_asm!(include_str!("chacha20.s"), options(raw))
}
