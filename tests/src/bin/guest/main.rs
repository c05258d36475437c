//! What runs under Bochs, which has AVX-512 but no threads or files.
//!
//! | argument | what it does |
//! | --- | --- |
//! | `answers` | prints a hash of each output of `Avx512`, and checks that it decrypts |
//! | `references` | prints the same from the references, which are too slow for an emulator |
//! | `wrong-answer` | `answers` for one algorithm with one bit changed, as a control |
//! | `count` | counts the instructions of one call in each direction |

mod answers;

use std::hash::{DefaultHasher, Hasher};

use answers::Source;
use bitlane::Backend::Avx512;
use bitlane_tests::probe::exercise::{self, Extent, Marks};
use bitlane_tests::{Algorithm, probe::count, run::expected};

fn main() {
    let mut algorithms =
        expected::checked_algorithms().filter(|a| a.family.backends.contains(&Avx512));
    match std::env::args().nth(1).as_deref() {
        Some("references") => algorithms.for_each(|a| print(a, Source::Reference, |_| ())),
        Some("answers") => {
            expected::assert_backends();
            for algorithm in algorithms {
                print(algorithm, Source::Backend(Avx512), |_| ());
                exercise::one(algorithm, Avx512, Marks::NONE, Extent::Whole);
            }
        }
        Some("wrong-answer") => {
            let mut flip = 1;
            print(
                algorithms.next().unwrap(),
                Source::Backend(Avx512),
                |output| {
                    if let Some(last) = output.last_mut() {
                        *last ^= std::mem::take(&mut flip);
                    }
                },
            );
        }
        Some("count") => {
            expected::assert_backends();
            expected::subjects().for_each(|(a, backend)| count::regions(a, backend, counted));
        }
        argument => panic!("unknown argument {argument:?}"),
    }
}

/// A line for each case: the algorithm, the case, and a hash of its output as `change` leaves it.
fn print(algorithm: &Algorithm, source: Source, mut change: impl FnMut(&mut [u8])) {
    let label = algorithm.label();
    answers::each(algorithm, source, &mut |case, mut output| {
        change(&mut output);
        let mut hasher = DefaultHasher::new();
        hasher.write(&output);
        println!("{label} {case}: {:016x}", hasher.finish());
    });
}

/// Bochs's time-stamp counter advances by one for each instruction.
fn counted(call: &mut dyn FnMut()) {
    let start = time_stamp();
    std::hint::black_box(call)();
    let instructions = time_stamp() - start;
    eprintln!("instructions: {instructions}");
}

fn time_stamp() -> u64 {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86_64 processor has this instruction, and it touches no memory.
    unsafe {
        std::arch::x86_64::_rdtsc()
    }
    #[cfg(not(target_arch = "x86_64"))]
    panic!("Bochs emulates only x86")
}
