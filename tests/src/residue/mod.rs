//! The check that a call leaves no secret on the stack or in the vector registers.
//!
//! It paints the stack, makes one call, and keeps a copy of both. Then it does the same under other keys
//! and messages, at the same addresses. Whatever differs must be a copy of the call's public output.
//! It holds only for optimised code.

mod aeads;
mod keys;
mod others;
mod registers;
mod run;
#[cfg(all(target_arch = "aarch64", feature = "std"))]
pub mod timing_bit;

use alloc::{format, string::String, vec::Vec};
use core::hint::black_box;

use bitlane::Backend;

use crate::probe::exercise::{AEAD_LENGTHS, BLOCK_COUNTS};
use crate::{Algorithm, BATCHED, COUNTER_MODES, Shape, arena::Arena};
pub(crate) use keys::{mac, set_up, stream_set_up};
pub use run::{Clean, Run};

/// Whether no call of `algorithm` on `backend` leaves a secret behind. It reports each one that does.
pub fn is_clean(
    run: &mut Run,
    arena: &Arena,
    algorithm: &Algorithm,
    backend: Backend,
    report: fn(&str),
) -> bool {
    let mut clean = true;
    let mut check = |case: String, scenario: &dyn Fn(&mut Run)| {
        run.compare(arena, scenario, &mut |finding| {
            report(&format!(
                "{} on {backend}, {case}: {finding}",
                algorithm.label()
            ));
            clean = false;
        });
    };
    check("keys".into(), &|run| (algorithm.watch_set_up)(run, backend));

    let lengths: Vec<_> = match algorithm.shape {
        Shape::Cipher { .. } => BLOCK_COUNTS.iter().map(|&count| (0, count)).collect(),
        _ => AEAD_LENGTHS.to_vec(),
    };
    for (i, (ad_len, len)) in lengths.into_iter().enumerate() {
        // The other routes end in the same code, so a short and a long input show what they add.
        let every_route = i == 3 || i == 8;
        check(format!("lengths {ad_len} and {len}"), &|run| {
            let input = run.input(algorithm, ad_len, len);
            let keyed = algorithm.keyed(&input.key, backend);
            others::calls(run, keyed.view(), &input, every_route);
        });
    }
    for batched in BATCHED.iter().filter(|b| b.name == algorithm.name) {
        for keys in [1, 3] {
            check(format!("{keys} keys"), &|run| {
                aeads::batch(run, batched, backend, keys)
            });
        }
    }
    for mode in COUNTER_MODES.iter().filter(|m| m.name == algorithm.label()) {
        check("as a stream".into(), &|run| {
            others::stream(run, mode, backend)
        });
    }
    if algorithm.label() == "aes128-enc" {
        check("keys".into(), &keys::conversions);
    }
    if algorithm.name == "colm127" {
        check("as a stream".into(), &|run| {
            aeads::colm_streams(run, algorithm, backend)
        });
    }
    clean
}

/// Panics unless the check finds a planted copy of a secret on the stack, and one in a register.
pub fn assert_controls_are_found(run: &mut Run, arena: &Arena) {
    let control = |run: &mut Run| {
        let mut secret = vec![0; 16];
        run.hide(&mut secret);
        let secret: &[u8; 16] = secret[..].try_into().unwrap();
        run.watch("the control", Clean::StackAndRegisters, &mut || {
            leave_copy(secret)
        });
    };
    let (mut on_stack, mut in_register) = (false, false);
    run.compare(arena, &control, &mut |finding| {
        on_stack |= finding.ends_with("stack");
        in_register |= finding.ends_with("registers");
    });
    assert!(on_stack, "the copy on the stack was missed");
    assert_eq!(
        in_register,
        // A module cannot read the engine's registers.
        bitlane_simd::HAS_VECTORS && !cfg!(target_family = "wasm") || registers::ARM32_LINUX,
        "the copy in a register"
    );
}

/// With vectors, the copy passes through one.
#[inline(never)]
fn leave_copy(secret: &[u8; 16]) {
    black_box(&mut [*secret; 4]);
}
