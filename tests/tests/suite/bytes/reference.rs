//! Comparisons with the naive references, which catch a fault that all backends share.

use bitlane_tests::{Algorithm, Input, Shape, noise};
use proptest::prelude::any;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::harness::{assert_every_route, assert_usual_route, each_algorithm};

/// Three of the widest batches that a mode runs, and one block.
const BLOCKS: usize = 3 * 16 + 1;
/// The same for a bare cipher.
const CIPHER_BLOCKS: usize = 3 * 64 + 1;

fn assert_matches(algorithm: &Algorithm, input: &Input, offset: usize) {
    assert_every_route(algorithm, input, &(algorithm.reference)(input), offset);
}

/// The message length, as `Algorithm::input` counts it, of one block.
fn one_block(algorithm: &Algorithm) -> usize {
    match algorithm.shape {
        Shape::Cipher { .. } => 1,
        Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => 16,
    }
}

#[test]
fn random_inputs() {
    each_algorithm(|algorithm| {
        let mut runner = TestRunner::new(Config {
            cases: 32,
            rng_seed: RngSeed::Fixed(0xb171a9e),
            failure_persistence: None,
            ..Config::default()
        });
        let longest = BLOCKS * one_block(algorithm);
        let inputs = (0..=16 * BLOCKS, 0..=longest, 0..64usize, any::<u64>());
        let result = runner.run(&inputs, |(ad_len, len, offset, seed)| {
            assert_matches(
                algorithm,
                &algorithm.input_from(ad_len, len, noise(seed)),
                offset,
            );
            Ok(())
        });
        result.unwrap();
    });
}

/// Every block and tweak is distinct, so that no mix-up of lanes can hide.
#[test]
fn every_count_of_blocks_at_odd_addresses() {
    each_algorithm(|algorithm| {
        for count in 0..=BLOCKS {
            let input = algorithm.input(16 * (BLOCKS - count), count * one_block(algorithm));
            assert_matches(algorithm, &input, 2 * (count % 16) + 1);
        }
        if let Shape::Cipher { .. } = algorithm.shape {
            for count in BLOCKS..=CIPHER_BLOCKS {
                let input = algorithm.input(0, count);
                assert_usual_route(algorithm, &input, &(algorithm.reference)(&input));
            }
        }
    });
}

/// Short associated data and messages may share one batch, in any proportion.
#[test]
fn every_mix_of_short_lengths() {
    each_algorithm(|algorithm| {
        if let Shape::Aead { .. } = algorithm.shape {
            // None, part of a block, one block, one and a part, and so on to a whole batch.
            let lengths = (0..=32).map(|i| 16 * (i / 2) + i % 2 * (1 + i / 2 % 15));
            for ad_len in lengths.clone() {
                for len in lengths.clone().take_while(|len| ad_len + len <= 17 * 16) {
                    let input = algorithm.input(ad_len, len);
                    assert_usual_route(algorithm, &input, &(algorithm.reference)(&input));
                }
            }
        }
    });
}

/// Random bytes rarely provoke a long carry or a zero.
#[test]
fn constant_inputs() {
    each_algorithm(|algorithm| {
        for byte in [0x00, 0x80, 0xff] {
            let len = 17 * one_block(algorithm) + 1;
            assert_matches(
                algorithm,
                &algorithm.input_from(273, len, |f| f.fill(byte)),
                0,
            );
        }
    });
}

/// Counters start at zero and callers cannot set them, so only length reaches a carry.
fn assert_carries(lengths: &[usize]) {
    each_algorithm(|algorithm| {
        // These have no counter, and the references are slow.
        let counts = !["colm", "morus", "sundae"]
            .iter()
            .any(|name| algorithm.name.starts_with(name));
        if counts && let Shape::Aead { .. } | Shape::Mac { .. } = algorithm.shape {
            for &len in lengths {
                let input = algorithm.input(len, len);
                assert_usual_route(algorithm, &input, &(algorithm.reference)(&input));
            }
        }
    });
}

#[test]
fn counters_carry_out_of_one_byte() {
    let around = |blocks: usize| {
        [-17, -16, -1, 0, 1, 16, 17, 261].map(|d| (16 * blocks).wrapping_add_signed(d))
    };
    assert_carries(&[around(256), around(512)].concat());
    each_algorithm(|algorithm| {
        let input = algorithm.input(4401, 275 * one_block(algorithm) + 1);
        assert_matches(algorithm, &input, 1);
    });
}

#[test]
fn counters_carry_out_of_two_bytes() {
    assert_carries(&[16 * ((1 << 16) + 256 + BLOCKS) + 5]);
}
