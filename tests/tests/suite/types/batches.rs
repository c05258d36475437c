//! A batch gives each message what it would get alone.

use bitlane::Backend;
use bitlane::sundae::{BatchMessage, KeyInit, SundaeAes0};
use bitlane_tests::adapter::View;
use bitlane_tests::adapter::batch::{Batched, Call, Frame, KeyOn};
use bitlane_tests::{Algorithm, BATCHED, noise};

use crate::harness::{about, assert_batch, each_algorithm, named};

/// Gives `check` each type with one key on each backend, with several, and with keys on all backends.
pub fn each_key_set(check: impl Fn(&Batched, &[KeyOn])) {
    for batched in BATCHED {
        let available: Vec<Backend> = batched.algorithm().backends().collect();
        for &backend in &available {
            let mixed = [&[backend], &available[..]].concat();
            for backends in [vec![backend], vec![backend; 19], mixed] {
                let subject = format!("{} with keys on {backends:?}", batched.algorithm());
                about(subject, || check(batched, &batched.keys(backends)));
            }
        }
    }
}

/// `count` arbitrary pairs of lengths, each below its bound.
fn lengths(count: usize, ad_bound: usize, bound: usize) -> Vec<(usize, usize)> {
    let mut fill = noise(count as u64);
    let mut below = |bound| {
        let mut bytes = [0; 2];
        fill(&mut bytes);
        usize::from(u16::from_le_bytes(bytes)) % bound
    };
    (0..count)
        .map(|_| (below(ad_bound), below(bound)))
        .collect()
}

#[test]
fn every_count_matches_single_calls() {
    each_key_set(|batched, keys| {
        for count in 0..=34 {
            assert_batch(batched, keys, &lengths(count, 24, 50), |_, _| ());
        }
    });
}

#[test]
fn every_short_length_matches_single_calls() {
    // Also more messages than the library takes at a time, and long runs of empty ones.
    let grid = (0..34).flat_map(|len| (0..34).map(move |ad_len| (ad_len, len)));
    let grid: Vec<_> = grid.chain([(0, 0); 40]).collect();
    each_key_set(|batched, keys| assert_batch(batched, keys, &grid, |_, _| ()));
}

#[test]
fn long_messages_match_single_calls() {
    let mut straggler = lengths(20, 20, 20);
    straggler[3] = (700, 1500);
    each_key_set(|batched, keys| {
        for lengths in [&[(160, 320); 16][..], &lengths(35, 400, 900), &straggler] {
            assert_batch(batched, keys, lengths, |_, _| ());
        }
    });
}

#[test]
fn lanes_that_end_apart_match_single_calls() {
    // Equal work, so that they share a group, but split differently between the two strings.
    let traded: Vec<_> = (0..21).map(|i| (32 * i, 16 * (20 - i))).collect();
    let no_ad: Vec<_> = (0..40).map(|i| (0, 1 + 7 * i)).collect();
    let mut stragglers = vec![(0, 20); 16];
    stragglers[..3].copy_from_slice(&[(300, 33), (299, 401), (17, 400)]);
    each_key_set(|batched, keys| {
        for lengths in [&traded, &no_ad, &stragglers] {
            assert_batch(batched, keys, lengths, |_, _| ());
        }
    });
}

fn forge(i: usize, frame: &mut Frame) {
    let tag_len = frame.tag.len();
    match i % 9 {
        0 => frame.tag[i % tag_len] ^= 1,
        2 => frame.buffer.push(0),
        3 => frame.ad.push(0x80),
        5 => frame.buffer.iter_mut().take(1).for_each(|byte| *byte ^= 1),
        6 => frame.nonce.iter_mut().take(1).for_each(|byte| *byte ^= 1),
        7 => frame.key = 0,
        _ => (),
    }
}

#[test]
fn a_bad_frame_is_zeroed_and_its_neighbours_are_not() {
    each_key_set(|batched, keys| {
        for count in [3, 150] {
            assert_batch(batched, keys, &lengths(count, 24, 70), forge);
        }
        let mut last_alone = lengths(9, 5, 5);
        last_alone.push((0, 300));
        assert_batch(batched, keys, &last_alone, forge);
    });
}

/// The batches of an AEAD, whether or not it interleaves them, and three keys for them.
fn batches_of(algorithm: &Algorithm) -> Option<(Batched, Vec<KeyOn>)> {
    let keyed = (algorithm.new)(&algorithm.input(0, 0).key);
    let View::Aead(aead) = keyed.view() else {
        return None;
    };
    let batched = aead.batched(algorithm.name);
    let keys = batched.keys([keyed.backend(), keyed.backend(), Backend::Portable]);
    Some((batched, keys))
}

#[test]
fn every_aead_has_batches() {
    each_algorithm(|algorithm| {
        if let Some((batched, keys)) = batches_of(algorithm) {
            for count in [0, 1, 20] {
                assert_batch(&batched, &keys, &lengths(count, 24, 200), forge);
            }
        }
    });
}

/// A frame has no room for COLM's intermediate tags.
#[test]
fn a_frame_that_is_too_long_is_refused_unchanged_and_alone() {
    let (batched, keys) = batches_of(named("colm127")[0]).unwrap();
    let plain = batched.frames(keys.len(), &[(3, 2032), (3, 2033), (3, 20)]);
    let mut frames = plain.clone();
    for call in [Call::Encrypt, Call::Decrypt] {
        batched.run(call, &keys, &mut frames);
        assert!(frames[0].ok && frames[2].ok);
        assert_eq!(frames[1], plain[1]);
    }
}

#[test]
fn debug_shows_only_the_result() {
    let cipher = SundaeAes0::new(&[7; 16].into());
    let (nonce, mut buffer, mut tag) = ([].into(), *b"secret", [9; 16].into());
    let message = BatchMessage::new(&cipher, &nonce, b"header", &mut buffer, &mut tag);
    assert_eq!(
        format!("{message:?}"),
        "BatchMessage { result: Err(Error), .. }"
    );
}
