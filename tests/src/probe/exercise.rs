//! Runs every operation of a type, for the checks that watch how code runs.

use alloc::vec::Vec;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use bitlane::{Backend, DynAead};

use crate::adapter::{View, aead, mac, sectors};
use crate::{Algorithm, BATCHED, COUNTER_MODES, Input, Shape, probe::colm_streams};

/// Tells an observer which bytes are secret.
#[derive(Clone, Copy)]
pub struct Marks {
    /// May change an input.
    pub choose: fn(&mut [u8]),
    /// Called next on every input, nonces and associated data included.
    pub secret: fn(&mut [u8]),
    /// Called on an output before the harness looks at it.
    pub public: fn(&mut [u8]),
}

impl Marks {
    /// For a run without an observer.
    pub const NONE: Self = Self {
        choose: |_| (),
        secret: |_| (),
        public: |_| (),
    };

    /// For a tracer: each byte of a secret is noise, AND the first byte of `pattern`, XOR the second.
    /// There is one pattern at a time.
    pub fn with_pattern(pattern: [u8; 2]) -> Self {
        static PATTERN: [AtomicU8; 2] = [const { AtomicU8::new(0) }; 2];
        PATTERN[0].store(pattern[0], Relaxed);
        PATTERN[1].store(pattern[1], Relaxed);
        let choose = |bytes: &mut [u8]| {
            let [and, xor] = PATTERN.each_ref().map(|byte| byte.load(Relaxed));
            bytes.iter_mut().for_each(|byte| *byte = *byte & and ^ xor);
        };
        Self {
            choose,
            ..Self::NONE
        }
    }

    /// Marks `bytes` as secret, and returns a public copy of what they then are.
    pub fn hide(self, bytes: &mut [u8]) -> Vec<u8> {
        (self.choose)(bytes);
        let copy = bytes.to_vec();
        (self.secret)(bytes);
        copy
    }

    /// Marks all of `input` as secret, and returns it with a public copy of its message.
    pub fn input(self, mut input: Input) -> (Input, Vec<u8>) {
        let [.., message] = input.fields().map(|field| self.hide(field));
        (input, message)
    }

    /// Marks `recovered` as public, and compares it.
    pub fn assert_recovered(self, mut recovered: Vec<u8>, message: &[u8]) {
        (self.public)(&mut recovered);
        assert!(recovered == message, "a round trip changed the message");
    }
}

/// How much to run.
#[derive(Clone, Copy, PartialEq)]
pub enum Extent {
    /// Every route, at every length below.
    Whole,
    /// Every length, but past one block only the most usual route.
    EveryLength,
    /// For a slow observer: the same, at every third length from the last.
    Brief,
}

/// Nothing, one block, each width of tail, and several batches.
pub(crate) const BLOCK_COUNTS: &[usize] = &[0, 2, 4, 1, 8, 15, 3, 16, 64, 7, 32, 53, 141];

/// Lengths of associated data and message: each short-message path, then several batches, and enough
/// for the longest loops at 512 bits.
pub(crate) const AEAD_LENGTHS: &[(usize, usize)] = &[
    (0, 0),
    (0, 1),
    (1, 0),
    (13, 33),
    (16, 16),
    (40, 64),
    (64, 127),
    (560, 256),
    (4400, 5435),
    (500, 2303),
];

/// Exercises each checked algorithm and backend, on a thread with a stack of 128 KiB.
#[cfg(feature = "std")]
pub fn everything(marks: Marks, extent: Extent) {
    for (algorithm, backend) in crate::run::expected::subjects() {
        // A stack overflow reports nothing but the name of its thread.
        let thread = std::thread::Builder::new().name(format!("{algorithm} on {backend}"));
        let run = move || one(algorithm, backend, marks, extent);
        thread
            .stack_size(128 << 10)
            .spawn(run)
            .unwrap()
            .join()
            .unwrap();
    }
}

/// Compares both directions with the reference, at lengths up to `longest` blocks or bytes.
pub fn answers(algorithm: &Algorithm, backends: &[Backend], longest: usize) {
    for (ad_len, len) in [
        (0, 0),
        (0, 1),
        (5, 7),
        (40, 64),
        (0, 127),
        (300, 275),
        (19, longest),
    ] {
        let input = algorithm.input(ad_len, len);
        let expected = (algorithm.reference)(&input);
        for &backend in backends {
            let keyed = algorithm.keyed(&input.key, backend);
            let opened = keyed.decrypt(&input, &expected);
            let right = keyed.encrypt(&input) == expected
                && opened.is_none_or(|opened| opened == input.message);
            assert!(right, "{algorithm} on {backend}, at length {len}");
        }
    }
}

/// Key set-up, cloning, both directions, a refused open, batches, streams, and the drop.
pub fn one(algorithm: &Algorithm, backend: Backend, marks: Marks, extent: Extent) {
    for batched in BATCHED.iter().filter(|b| b.name == algorithm.name) {
        batched.exercise(backend, marks);
    }
    for mode in COUNTER_MODES.iter().filter(|m| m.name == algorithm.label()) {
        mode.exercise(backend, marks);
    }
    if algorithm.name == "colm127" {
        colm_streams::exercise(algorithm, backend, marks);
    }
    let lengths: Vec<_> = match algorithm.shape {
        Shape::Cipher { .. } => BLOCK_COUNTS.iter().map(|&count| (0, count)).collect(),
        Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => AEAD_LENGTHS.to_vec(),
    };
    let stride = if extent == Extent::Brief { 3 } else { 1 };
    for (ad_len, len) in lengths.into_iter().rev().step_by(stride) {
        let routes = if extent != Extent::Whole && len > 1 {
            1
        } else {
            usize::MAX
        };
        let (mut input, message) = marks.input(algorithm.input(ad_len, len));
        algorithm.make_key_valid(&mut input.key);
        if let Shape::Sector = algorithm.shape {
            // A sector's number is its address, and a call checks that the numbers do not overflow.
            (marks.public)(&mut input.nonce);
        }
        let keyed = algorithm.keyed(&input.key, backend).duplicate();
        assert_eq!(keyed.backend(), backend);
        for recovered in round_trips(keyed.view(), &input, routes) {
            marks.assert_recovered(recovered, &message);
        }
    }
}

/// The message as each of the first `routes` recovers it. Ciphertexts stay marked secret, which asks
/// more of the library than it needs to give.
fn round_trips(view: View, input: &Input, routes: usize) -> Vec<Vec<u8>> {
    match view {
        View::Cipher(cipher) => {
            let trip = |route| cipher.decrypt(route, input, &cipher.encrypt(route, input, 0), 0);
            cipher
                .routes()
                .into_iter()
                .take(routes)
                .filter_map(trip)
                .collect()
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
            aead::Route::ALL
                .into_iter()
                .take(routes)
                .filter_map(trip)
                .chain((routes > 1).then(|| dynamic_round_trip(aead.as_dyn(), input)))
                .collect()
        }
        View::Mac(mac) => {
            let pieces: [_; 2] = input.message.split_at(input.message.len() / 3).into();
            for (check, &route) in mac::Check::ALL
                .into_iter()
                .zip(mac::Route::ALL.iter().cycle())
                .take(routes)
            {
                let mut tag = mac.tag(route, &input.message, 0);
                mac.verify(check, &pieces, &tag).expect("refused");
                tag[0] ^= 1;
                assert!(mac.verify(check, &pieces, &tag).is_err());
            }
            // A tag gives no message back.
            vec![]
        }
        View::Sectors(disk) => {
            let sector = disk.encrypt(sectors::Route::One, input, 0);
            let mut recovered = disk.decrypt(sectors::Route::One, input, &sector, 0);
            // The same bytes as a few sectors, whose numbers are encrypted together.
            let sector_len = (recovered.len() / 5).max(16);
            let whole = recovered.len() / sector_len * sector_len;
            let (first, data) = (sectors::number(input) >> 1, &mut recovered[..whole]);
            disk.encrypt_sectors(first, sector_len, data).unwrap();
            disk.decrypt_sectors(first, sector_len, data).unwrap();
            vec![recovered]
        }
    }
}

fn dynamic_round_trip(aead: &dyn DynAead, input: &Input) -> Vec<u8> {
    let (nonce, ad, len) = (&input.nonce, &input.ad, input.message.len());
    let (mut wire, mut opened) = (vec![0; aead.wire_len(len).unwrap()], vec![0; len]);
    aead.seal_into(nonce, ad, &input.message, &mut wire)
        .unwrap();
    aead.open_into(nonce, ad, &wire, &mut opened)
        .expect("refused");
    opened
}
