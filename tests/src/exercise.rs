//! Runs every operation of a type, for the checks that watch how code runs.

use std::thread;

use bitlane::Backend;

use crate::adapter::{View, aead, mac};
use crate::expected::is_checked;
use crate::{ALGORITHMS, Algorithm, BATCHED, COUNTER_MODES, Input, Shape};

/// Tells an observer which bytes are secret.
#[derive(Clone, Copy)]
pub struct Marks {
    /// Called on every input, nonces and associated data included.
    pub secret: fn(&mut [u8]),
    /// Called on an output before the harness looks at it.
    pub public: fn(&mut [u8]),
}

impl Marks {
    /// For a run without an observer.
    pub const NONE: Self = Self {
        secret: |_| (),
        public: |_| (),
    };
}

/// Nothing, one block, each width of tail, and several batches.
const BLOCK_COUNTS: &[usize] = &[0, 1, 2, 3, 4, 7, 8, 15, 16, 53, 141];

/// Lengths of associated data and message: each short-message path, then several batches, and more
/// than 256 blocks.
const AEAD_LENGTHS: &[(usize, usize)] = &[
    (0, 0),
    (0, 1),
    (1, 0),
    (16, 16),
    (13, 33),
    (40, 64),
    (64, 127),
    (0, 256),
    (500, 503),
    (4400, 4411),
];

/// Exercises every algorithm on every backend, on a thread with a stack of 128 KiB.
pub fn everything(marks: Marks) {
    for algorithm in ALGORITHMS {
        for backend in algorithm.backends().filter(|&backend| is_checked(backend)) {
            // A stack overflow reports nothing but the name of its thread.
            let thread = thread::Builder::new().name(format!("{algorithm} on {backend}"));
            let run = move || one(algorithm, backend, marks);
            thread
                .stack_size(128 << 10)
                .spawn(run)
                .unwrap()
                .join()
                .unwrap();
        }
    }
}

/// Key set-up, cloning, both directions by every route, a refused open, batches, and the drop.
pub fn one(algorithm: &Algorithm, backend: Backend, marks: Marks) {
    for batched in BATCHED.iter().filter(|b| b.name == algorithm.name) {
        batched.exercise(backend, marks);
    }
    for mode in COUNTER_MODES.iter().filter(|m| m.name == algorithm.name) {
        mode.exercise(algorithm.key_len, backend, marks);
    }
    let lengths: Vec<_> = match algorithm.shape {
        Shape::Cipher { .. } => BLOCK_COUNTS.iter().map(|&count| (0, count)).collect(),
        Shape::Aead { .. } | Shape::Mac { .. } => AEAD_LENGTHS.to_vec(),
    };
    for (ad_len, len) in lengths {
        let mut input = algorithm.input(ad_len, len);
        let message = input.message.clone();
        for field in input.fields() {
            (marks.secret)(field);
        }
        let keyed = algorithm.keyed(&input.key, backend).duplicate();
        assert_eq!(keyed.backend(), backend);
        for mut recovered in round_trips(keyed.view(), &input) {
            (marks.public)(&mut recovered);
            assert!(recovered == message, "a round trip changed the message");
        }
    }
}

/// The message as each route recovers it. Ciphertexts stay marked secret, which asks more of the
/// library than it needs to give.
fn round_trips(view: View, input: &Input) -> Vec<Vec<u8>> {
    match view {
        View::Cipher(cipher) => {
            let trip = |route| cipher.decrypt(route, input, &cipher.encrypt(route, input, 0), 0);
            cipher.routes().into_iter().filter_map(trip).collect()
        }
        View::Aead(aead) => {
            let trip = |route: aead::Route| {
                let sealed = aead.seal(route, input, 0);
                // The suite checks that a detached seal is refused only when it must be.
                assert!(sealed.is_ok() || route.is_detached());
                let mut wire = sealed.ok()?;
                let opened = aead.open(route, input, &wire, 0).expect("refused");
                wire[0] ^= 1;
                assert!(aead.open(route, input, &wire, 0).is_err());
                Some(opened)
            };
            aead::Route::ALL.into_iter().filter_map(trip).collect()
        }
        View::Mac(mac) => {
            let pieces: [_; 2] = input.message.split_at(input.message.len() / 3).into();
            for (check, &route) in mac::Check::ALL
                .into_iter()
                .zip(mac::Route::ALL.iter().cycle())
            {
                let mut tag = mac.tag(route, &input.message, 0);
                mac.verify(check, &pieces, &tag).expect("refused");
                tag[0] ^= 1;
                assert!(mac.verify(check, &pieces, &tag).is_err());
            }
            // A tag gives no message back.
            vec![]
        }
    }
}
