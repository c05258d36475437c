//! The outputs of an algorithm for fixed inputs, from its reference or from a backend.

use bitlane::Backend;
use bitlane_tests::adapter::batch::{Batched, Call};
use bitlane_tests::adapter::counter_mode::CounterMode;
use bitlane_tests::{Algorithm, BATCHED, COUNTER_MODES, Input, Shape, probe::colm_streams};

/// What computes the outputs. A backend must also decrypt them.
#[derive(Clone, Copy)]
pub enum Source {
    Reference,
    Backend(Backend),
}

/// Is given the name of a case, and its output.
type Sink<'a> = &'a mut dyn FnMut(String, Vec<u8>);

/// Every case.
pub fn each(algorithm: &Algorithm, source: Source, sink: Sink) {
    single_calls(algorithm, source, sink);
    other_calls(algorithm, source, sink);
}

/// Whichever of batches, a counter mode and streams the algorithm has.
pub fn other_calls(algorithm: &Algorithm, source: Source, sink: Sink) {
    for batched in BATCHED.iter().filter(|b| b.name == algorithm.name) {
        batches(batched, source, sink);
    }
    for mode in COUNTER_MODES.iter().filter(|m| m.name == algorithm.label()) {
        keystreams(mode, source, sink);
    }
    if algorithm.name == "colm127" {
        streams(algorithm, source, sink);
    }
}

/// Each short count, both sides of each width of a batch, and tails after several batches.
fn block_counts() -> impl Iterator<Item = usize> {
    let widths = [32, 64, 128, 256]
        .into_iter()
        .flat_map(|n| [n - 1, n, n + 1]);
    (0..=20).chain((21..300).step_by(11)).chain(widths)
}

/// The same in bytes. The steps are odd, so that the last block has every length.
fn lengths() -> impl Iterator<Item = usize> {
    // 2032 bytes are a segment of COLM127.
    let widths = [16, 64, 128, 256, 512, 1024, 2032, 2048].into_iter();
    let widths = widths.flat_map(|n| [n - 1, n, n + 1]);
    (0..600)
        .step_by(13)
        .chain((600..8400).step_by(499))
        .chain(widths)
}

fn single_calls(algorithm: &Algorithm, source: Source, sink: Sink) {
    let cases: Vec<_> = match algorithm.shape {
        Shape::Cipher { .. } => block_counts().map(|count| (0, count)).collect(),
        Shape::Mac { .. } | Shape::Sector => lengths().map(|len| (0, len)).collect(),
        Shape::Aead { .. } => lengths()
            .flat_map(|len| [(len % 3 * 7, len), (len, len % 3 * 7)])
            .collect(),
    };
    for (ad_len, len) in cases {
        let (case, input) = (format!("{ad_len}+{len}"), algorithm.input(ad_len, len));
        let output = match source {
            Source::Reference => (algorithm.reference)(&input),
            Source::Backend(backend) => {
                let keyed = algorithm.keyed(&input.key, backend);
                assert_eq!(keyed.backend(), backend);
                let output = keyed.encrypt(&input);
                let opened = keyed.decrypt(&input, &output);
                let recovered = opened.is_none_or(|opened| opened == input.message);
                assert!(recovered, "{algorithm} decrypts {case} wrongly");
                output
            }
        };
        sink(case, output);
    }
}

/// Batches that fill part of a register, one, and several, of messages that end apart.
fn batches(batched: &Batched, source: Source, sink: Sink) {
    for (count, key_count) in [3, 16, 37, 150].into_iter().flat_map(|n| [(n, 1), (n, 5)]) {
        let lengths: Vec<_> = (0..count)
            .map(|i| (i % 4 * 9, (200 + 37 * i) % 251))
            .collect();
        let plain = batched.frames(key_count, &lengths);
        let wires: Vec<_> = match source {
            Source::Reference => {
                let keys = batched.keys(vec![Backend::Portable; key_count]);
                let inputs = plain.into_iter().map(|frame| Input {
                    key: keys[frame.key].0.clone(),
                    nonce: frame.nonce,
                    ad: frame.ad,
                    message: frame.buffer,
                });
                inputs
                    .map(|input| (batched.algorithm().reference)(&input))
                    .collect()
            }
            Source::Backend(backend) => {
                let (keys, mut frames) = (batched.keys(vec![backend; key_count]), plain.clone());
                batched.run(Call::Encrypt, &keys, &mut frames);
                let wires = frames.iter().map(|frame| batched.wire(frame)).collect();
                batched.run(Call::Decrypt, &keys, &mut frames);
                for (opened, plain) in frames.iter().zip(plain) {
                    let recovered = opened.ok && opened.buffer == plain.buffer;
                    assert!(
                        recovered,
                        "{} opens a batch of {count} wrongly",
                        batched.name
                    );
                }
                wires
            }
        };
        sink(
            format!("batch of {count} under {key_count}"),
            wires.concat(),
        );
    }
}

/// The counter starts just short of a carry out of each of its words, or of its end.
fn keystreams(mode: &CounterMode, source: Source, sink: Sink) {
    let key = mode.key();
    for (len, bits) in lengths().zip([8, 32, 64, 96, 128].into_iter().cycle()) {
        let (iv, position) = mode.before_carry(bits, (len / 40) as u128);
        let len = mode.fitting(position, len);
        let keystream = match source {
            Source::Reference => (mode.reference)(&key, &iv, position, len),
            Source::Backend(backend) => {
                let (mut stream, mut bytes) = ((mode.start)(&key, &iv, backend), vec![0; len]);
                assert!(stream.seek_to(position));
                stream.apply_keystream(&mut bytes);
                bytes
            }
        };
        sink(format!("keystream of {len}"), keystream);
    }
}

fn streams(colm127: &Algorithm, source: Source, sink: Sink) {
    for len in lengths() {
        let input = colm127.input(21, len);
        let wire = match source {
            Source::Reference => (colm127.reference)(&input),
            Source::Backend(backend) => {
                let wire = colm_streams::seal(&input, backend);
                let opened = colm_streams::open(&input, backend, &wire);
                let recovered = opened.is_ok_and(|opened| opened == input.message);
                assert!(recovered, "{colm127} opens a stream of {len} wrongly");
                wire
            }
        };
        sink(format!("stream of {len}"), wire);
    }
}
