//! The probe's side of a comparison of traces. Each run gets other secrets, and a tracer hashes the
//! addresses of its code and data between two calls of [`trace_mark`].

use std::io::Read;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use bitlane::Backend;

use crate::Algorithm;
use crate::exercise::{self, Extent, Marks};

/// Each byte of a secret is noise, AND the first of these, XOR the second.
static PATTERN: [AtomicU8; 2] = [const { AtomicU8::new(0) }; 2];

/// Reads the pattern from the standard input. As an argument it could move the stack.
pub fn marks() -> Marks {
    let mut pattern = [0; 2];
    std::io::stdin().read_exact(&mut pattern).unwrap();
    PATTERN[0].store(pattern[0], Relaxed);
    PATTERN[1].store(pattern[1], Relaxed);
    Marks {
        choose: |bytes| {
            let [and, xor] = PATTERN.each_ref().map(|byte| byte.load(Relaxed));
            bytes.iter_mut().for_each(|byte| *byte = *byte & and ^ xor);
        },
        ..Marks::NONE
    }
}

/// Names a region on the standard output, and runs it.
pub fn region(algorithm: &Algorithm, backend: Backend, marks: Marks) {
    println!("{} {backend}", algorithm.name);
    trace_mark();
    exercise::one(algorithm, backend, marks, Extent::Brief);
    trace_mark();
}

/// qemu's plugin knows this by its name, and the stepper by its trap.
// SAFETY: no other symbol has this name.
#[unsafe(no_mangle)]
#[inline(never)]
extern "C" fn trace_mark() {
    // SAFETY: a trap only raises a signal, and the other template is empty.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::asm!("int3");
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("");
    }
}
