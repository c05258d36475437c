//! AES-GCM-SIV's counter, which starts at the tag and so can wrap anywhere.

use bitlane_tests::reference::aes;
use bitlane_tests::reference::gcm_siv::{block, derive_keys, dot, hash};
use bitlane_tests::{Algorithm, Input};

use crate::harness::{about, assert_usual_route, named};

/// The power 2^128 - 2.
fn inverse(x: u128) -> u128 {
    let mut square = dot(x, x);
    let mut inverse = square;
    for _ in 2..128 {
        square = dot(square, square);
        inverse = dot(inverse, square);
    }
    inverse
}

/// Chooses the one block of associated data so that the tag's first four bytes are `counter`.
fn steer(input: &mut Input, counter: u32) {
    let (h, key) = derive_keys(input);
    // Ones above the count, so that a carry out of it would show. The top bit of the hash is cleared
    // before it is encrypted, so only half of the tags can occur.
    let tags = (0..).map(|i: u128| (u128::MAX ^ i << 96) >> 32 << 32 | u128::from(counter));
    let decrypt = |tag: u128| {
        let (key, message) = (key.clone(), tag.to_le_bytes().into());
        block(&aes::decrypt(&Input {
            key,
            message,
            ..Input::default()
        }))
    };
    let wanted = tags.map(decrypt).find(|s| s >> 127 == 0).unwrap() ^ block(&input.nonce);

    // The hash is `constant + dot(ad, factor)`.
    let mut hash_with = |ad: u128| {
        input.ad = ad.to_le_bytes().into();
        hash(h, input)
    };
    let constant = hash_with(0);
    let factor = dot(hash_with(1) ^ constant, inverse(1));
    input.ad = dot(wanted ^ constant, inverse(factor)).to_le_bytes().into();
}

/// A message of `len` bytes whose counter carries out of `bits` bits after `before + 1` blocks.
fn assert_carry(algorithm: &Algorithm, len: usize, bits: u32, before: u32) {
    let (mut input, counter) = (algorithm.input(16, len), (u32::MAX >> (32 - bits)) - before);
    steer(&mut input, counter);
    let wire = (algorithm.reference)(&input);
    assert_eq!(wire[len..][..4], counter.to_le_bytes());
    about(format_args!("{algorithm} from {counter:x}"), || {
        assert_usual_route(algorithm, &input, &wire)
    });
}

/// Puts each carry in every lane of the widest batches, and in the tail after them.
#[test]
fn the_counter_carries_and_wraps_in_every_lane() {
    const BLOCKS: u32 = 128 + 32 + 9;
    let algorithm = named("aes128-gcm-siv")[0];
    for bits in [8, 16, 24, 32] {
        // The lanes repeat in the middle.
        for before in (0..BLOCKS).filter(|before| !(64..128).contains(before)) {
            assert_carry(algorithm, 16 * BLOCKS as usize - 1, bits, before);
        }
    }
}

#[test]
fn the_counter_wraps_anywhere_in_a_short_message() {
    let algorithm = named("aes256-gcm-siv")[0];
    for blocks in 1..=20 {
        for before in 0..blocks {
            assert_carry(algorithm, (16 * blocks - before % 2) as usize, 32, before);
        }
    }
}
