//! The probe's side of a comparison of traces. Each run gets other secrets, and a tracer hashes the
//! addresses of its code and data between two calls of [`trace_mark`].

use std::io::Read;

use bitlane::Backend;

use crate::Algorithm;
use crate::probe::exercise::{self, Extent, Marks};

/// Reads the pattern from the standard input. As an argument it could move the stack.
pub fn marks() -> Marks {
    let mut pattern = [0; 2];
    std::io::stdin().read_exact(&mut pattern).unwrap();
    Marks::with_pattern(pattern)
}

/// Names a region on the standard output, and runs it.
pub fn region(algorithm: &Algorithm, backend: Backend, marks: Marks, extent: Extent) {
    println!("{} {backend}", algorithm.label());
    trace_mark();
    exercise::one(algorithm, backend, marks, extent);
    trace_mark();
}

/// qemu's plugin knows this by its name, and the stepper by its trap.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[inline(never)]
pub(crate) extern "C" fn trace_mark() {
    // SAFETY: a trap only raises a signal, and the other template is empty.
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "arm"))]
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("int3");
        #[cfg(not(target_arch = "x86_64"))]
        std::arch::asm!("");
    }
}
