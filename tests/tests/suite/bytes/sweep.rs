//! Known answers at hundreds of lengths, kept as one digest for each algorithm.
//!
//! A case is a pair (a, b): the lengths of associated data and message for an AEAD, 0 and a count
//! of blocks for a cipher, or 0 and a length for a MAC or a sector. Its key, nonce or tweaks,
//! associated data and message are drawn in that order from SHAKE128 of `public/<name>/<a>/<b>`.
//! The digest is SHA-256 of every output in turn.

use bitlane_tests::{Algorithm, Shape, run::coverage};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake128, Update, XofReader};

use crate::harness::{assert_usual_route, checked_backends, each_algorithm, records};

fn cases(shape: Shape) -> Vec<(usize, usize)> {
    const EDGES: [usize; 8] = [1, 15, 16, 17, 33, 255, 256, 257];
    let long = [512, 1024, 2032, 2048, 4064, 4096, 8192, 65536];
    let long = long.into_iter().flat_map(|n| [n - 1, n, n + 1]);
    match shape {
        Shape::Cipher { .. } => (1..=130)
            .chain([255, 256, 257, 1000])
            .map(|n| (0, n))
            .collect(),
        Shape::Aead { .. } => (0..=300)
            .map(|m| (0, m))
            .chain((1..=300).map(|a| (a, 0)))
            .chain(EDGES.into_iter().flat_map(|a| EDGES.map(|m| (a, m))))
            .chain(long.clone().map(|m| (13, m)))
            .chain(long.map(|a| (a, 13)))
            .chain([(4099, (1 << 20) + 37)])
            .collect(),
        Shape::Mac { .. } => (0..=300)
            .chain(long)
            .chain([(1 << 20) + 37])
            .map(|m| (0, m))
            .collect(),
        Shape::Sector => (16..=300)
            .chain(long)
            .chain([1 << 20])
            .map(|m| (0, m))
            .collect(),
    }
}

pub fn expected_digest(algorithm: &Algorithm) -> Vec<u8> {
    let record = records(include_str!("../../../vectors/sweeps.txt"))
        .find(|record| record[0] == algorithm.name)
        .expect("no line in vectors/sweeps.txt");
    hex::decode(record[1]).unwrap()
}

pub fn assert_digest(algorithm: &Algorithm, expected: &[u8]) {
    let mut digest = Sha256::new();
    for (a, b) in cases(algorithm.shape) {
        let label = format!("public/{}/{a}/{b}", algorithm.name);
        let mut stream = Shake128::default().chain(label).finalize_xof();
        let input = algorithm.input_from(a, b, |field| stream.read(field));
        // One output is hashed and each backend's is compared with it, which finds the case
        // where they part.
        let output = (algorithm.new)(&input.key).encrypt(&input);
        assert_usual_route(algorithm, &input, &output);
        Digest::update(&mut digest, &output);
    }
    assert!(
        digest.finalize()[..] == *expected,
        "the sweep gives another digest"
    );
}

#[test]
fn every_backend_gives_the_digest() {
    each_algorithm(|algorithm| {
        assert_digest(algorithm, &expected_digest(algorithm));
        for backend in checked_backends(algorithm) {
            coverage::record("bytes", algorithm, backend);
        }
    });
}
