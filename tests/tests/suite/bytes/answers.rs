//! Known answers, which the naive references must give too.

use bitlane_tests::{ALGORITHMS, Input};

use crate::harness::{about, assert_bytes, assert_every_route, named, published, records};

/// `fields` are the key, nonce, associated data, message and output, in hexadecimal.
pub fn assert_answer(name: &str, fields: [&str; 5]) {
    let [key, nonce, ad, message, output] = fields.map(|field| hex::decode(field).unwrap());
    let input = Input {
        key,
        nonce,
        ad,
        message,
    };
    for algorithm in named(name) {
        about(algorithm, || {
            about("the reference", || {
                assert_bytes(&(algorithm.reference)(&input), &output)
            });
            assert_every_route(algorithm, &input, &output, 0);
        });
    }
}

#[test]
fn short_vectors() {
    let vectors: Vec<_> = records(include_str!("../../../vectors/short.txt")).collect();
    for vector in &vectors {
        let fields: [&str; 5] = vector[1..].try_into().unwrap();
        assert_answer(vector[0], fields.map(|field| field.trim_matches('-')));
    }
    for algorithm in ALGORITHMS {
        let covered = vectors.iter().any(|vector| vector[0] == algorithm.name);
        assert!(covered, "{algorithm} has no line in vectors/short.txt");
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_vectors() {
    for (file, count) in [
        ("colm0-quininer.json", 2),
        ("deoxys-v1.43-official.json", 32),
        ("deoxys-ii-256-oasis.json", 256),
    ] {
        about(file, || {
            let text = published(file);
            let json: serde_json::Value = text.parse().unwrap();
            let vectors = json.as_array().unwrap();
            assert_eq!(vectors.len(), count);
            for vector in vectors {
                let field = |name| vector[name].as_str().unwrap();
                let fields = ["key", "nonce", "ad", "message", "sealed"].map(field);
                assert_answer(field("algorithm"), fields);
            }
        });
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_gift_vectors() {
    let text = published("gift.txt");
    let vectors: Vec<_> = records(&text).collect();
    assert_eq!(vectors.len(), 11);
    for vector in vectors {
        assert_answer(vector[0], [vector[1], "", "", vector[2], vector[3]]);
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_sundae_vectors() {
    for bits in [0, 64, 96, 128] {
        let text = published(&format!("SUNDAE-GIFT-{bits}.txt"));
        let values = records(&text).map(|line| line.get(2).copied().unwrap_or(""));
        let values: Vec<_> = values.collect();
        assert_eq!(values.len(), 6 * 1089);
        for &[_count, key, nonce, message, ad, wire] in values.as_chunks().0 {
            assert_answer(
                &format!("sundae-gift-{bits}"),
                [key, nonce, ad, message, wire],
            );
        }
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_camellia_vectors() {
    let text = published("camellia-nessie.txt");
    let vectors: Vec<_> = records(&text).collect();
    assert_eq!(vectors.len(), 1728);
    for vector in vectors {
        let name = format!("camellia{}", 4 * vector[0].len());
        assert_answer(&name, [vector[0], "", "", vector[1], vector[2]]);
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_skinny_vectors() {
    let text = published("skinny-paper.txt");
    let vectors: Vec<_> = records(&text).collect();
    assert_eq!(vectors.len(), 6);
    for vector in vectors {
        assert_answer(vector[0], [vector[1], "", "", vector[2], vector[3]]);
    }
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_morus_vectors() {
    for (file, count) in [
        ("morus640-128-reference.txt", 7),
        ("morus1280-short.txt", 9),
        ("morus1280-256-kat.txt", 256),
    ] {
        let text = published(file);
        let vectors: Vec<_> = records(&text).collect();
        assert_eq!(vectors.len(), count);
        for vector in vectors {
            let fields: [&str; 5] = vector[1..].try_into().unwrap();
            assert_answer(vector[0], fields.map(|field| field.trim_matches('-')));
        }
    }
}
