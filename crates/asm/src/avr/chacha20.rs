//! ChaCha20.

use crate::leaves::chacha20::Job;

/// # Safety
/// The job's input and output must have its length.
#[inline(never)]
#[allow(
    named_asm_labels,
    reason = "a function that is never inlined has one copy"
)]
pub unsafe fn run(job: &mut Job<'_>) {
    // SAFETY: the routine restores Y and the stack pointer, and the other registers that it changes are named.
    unsafe {
        core::arch::asm!(
            include_str!("chacha20.s"),
            in("r25r24") job,
            out("r13r12") _, out("r15r14") _, out("r17r16") _,
            clobber_abi("C"),
        );
    }
}
