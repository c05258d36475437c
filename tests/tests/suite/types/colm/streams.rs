//! The incremental sealer and opener.

use std::io::{self, ErrorKind};

use bitlane::colm::{Opener, Progress, Reader, Sealer, StreamError, Writer};
use bitlane_tests::noise;

use super::{Case, case, cases, is_zeros};
use crate::harness::{about, assert_bytes};

/// Lengths from `least` up, spread over several orders of magnitude.
fn random_lengths(seed: u64, least: usize) -> impl FnMut() -> usize {
    let mut fill = noise(seed);
    move || {
        let mut bytes = [0; 3];
        fill(&mut bytes);
        least + usize::from(u16::from_le_bytes([bytes[0], bytes[1]]) >> (3 + bytes[2] % 12))
    }
}

/// One piece of `len` bytes, then all the rest.
fn split_at(len: usize) -> impl FnMut() -> usize {
    let mut first = Some(len);
    move || first.take().unwrap_or(usize::MAX)
}

#[test]
fn every_split_in_two_gives_the_one_shot_bytes() {
    for len in [0, 1, 16, 48, 49, 96, 97, 130] {
        let case = case::<3>(len);
        for at in 0..=case.wire.len() {
            assert_bytes(&case.seal_in_pieces(split_at(at), || 200), &case.wire);
            assert_eq!(
                case.open_in_pieces(&case.wire, split_at(at), || 200),
                (case.message.clone(), Ok(()))
            );
        }
    }
}

fn assert_random_pieces_seal<const TAU: usize>(len: usize) -> Vec<Case<TAU>> {
    let cases = cases::<TAU>(len);
    for (case, seed) in cases
        .iter()
        .flat_map(|case| (0..3).map(move |seed| (case, seed)))
    {
        about(
            format_args!(
                "interval {TAU}, {len} bytes, seed {seed}, {:?}",
                case.cipher
            ),
            || {
                let rooms = random_lengths(seed + 10, Sealer::MIN_OUTPUT + 4000 * seed as usize);
                assert_bytes(
                    &case.seal_in_pieces(random_lengths(seed, 0), rooms),
                    &case.wire,
                );
            },
        );
    }
    cases
}

fn assert_random_pieces<const TAU: usize>(len: usize) {
    for case in assert_random_pieces_seal::<TAU>(len) {
        for seed in 0..3 {
            let rooms = random_lengths(seed + 10, 16 * TAU);
            let opened = case.open_in_pieces(&case.wire, random_lengths(seed, 0), rooms);
            assert!(
                opened == (case.message.clone(), Ok(())),
                "interval {TAU}, {:?}",
                case.cipher
            );
        }
    }
}

#[test]
fn random_pieces_give_the_one_shot_bytes() {
    assert_random_pieces::<1>(500);
    assert_random_pieces::<29>(9001);
    assert_random_pieces::<120>(5 * 1920);
    assert_random_pieces::<127>(6 * 2032 + 1);
}

#[test]
fn the_opener_stops_at_the_first_bad_segment() {
    for case in cases::<127>(3 * 2032 + 100) {
        // In a block, in a tag, in the last piece and in the last tag.
        for at in [5, 2047, 2048, 4090, 6143, 6144, case.wire.len() - 1] {
            let mut wire = case.wire.clone();
            wire[at] ^= 1;
            *wire.last_mut().unwrap() ^= 2;
            case.assert_rejected(&wire, at / 2048);
        }
    }
}

#[test]
fn a_cut_extended_or_reordered_stream_is_never_a_clean_end() {
    for len in [0, 1, 47, 48, 49, 96, 150] {
        let case = case::<3>(len);
        let last_segment = (case.wire.len() - 1) / 64;
        for cut in 0..case.wire.len() {
            case.assert_rejected(&case.wire[..cut], cut.saturating_sub(1) / 64);
        }
        for extra in 1..=130 {
            case.assert_rejected(&[&case.wire[..], &vec![0; extra]].concat(), last_segment);
        }
    }
    let case = case::<3>(200);
    let wire = &case.wire;
    case.assert_rejected(
        &[&wire[..64], &wire[128..192], &wire[64..128], &wire[192..]].concat(),
        1,
    );
    case.assert_rejected(&[&wire[..128], &wire[64..]].concat(), 2);
}

#[test]
fn after_an_output_too_small_the_call_can_be_repeated() {
    let case = case::<1>(40);
    let too_small = StreamError::OutputTooSmall;
    let mut output = [0; 100];

    let mut sealer = case.cipher.sealer(&case.nonce, &case.ad);
    assert_eq!(
        sealer.update(&case.message, &mut output[..31]),
        Err(too_small)
    );
    assert_eq!(sealer.update(b"", &mut output).map(|p| p.read), Ok(0));
    assert_eq!(sealer.finish(&mut output), Err(StreamError::Incomplete));
    assert!(is_zeros(&output));
    assert_eq!(
        sealer.update(&case.message, &mut output),
        Ok(Progress {
            read: 40,
            written: 64
        })
    );
    assert_eq!(sealer.finish(&mut output[64..87]), Err(too_small));
    assert_eq!(sealer.finish(&mut output[64..88]), Ok(24));
    assert_bytes(&output[..88], &case.wire);

    let mut opener = case.cipher.opener(&case.nonce, &case.ad);
    assert_eq!(opener.update(&case.wire, &mut output[..15]), Err(too_small));
    assert_eq!(
        opener.update(&case.wire, &mut output),
        Ok(Progress {
            read: 88,
            written: 32
        })
    );
    assert_eq!(opener.finish(&mut output[32..39]), Err(too_small));
    assert_eq!(opener.finish(&mut output[32..40]), Ok(8));
    assert_bytes(&output[..40], &case.message);
}

#[test]
fn a_finished_stream_takes_no_further_call() {
    let (case, mut output) = (case::<1>(0), [0; 64]);
    let mut sealer = case.cipher.sealer(&case.nonce, &case.ad);
    let mut opener = case.cipher.opener(&case.nonce, &case.ad);
    _ = opener.update(&case.wire, &mut output).unwrap();
    assert_eq!(sealer.finish(&mut output), Ok(16));
    assert_eq!(opener.finish(&mut output), Ok(0));

    let mut output = [0; 64];
    let errors = [
        sealer.update(&[1; 40], &mut output).err(),
        sealer.finish(&mut output).err(),
        opener.update(&[1; 40], &mut output).err(),
        opener.finish(&mut output).err(),
    ];
    assert_eq!(errors, [Some(StreamError::Finished); 4]);
    assert!(is_zeros(&output));
}

#[test]
fn the_least_output_of_an_opener_is_one_segment() {
    let case = case::<127>(2033);
    let mut opener = case.cipher.opener(&case.nonce, &case.ad);
    let mut output = [0; Opener::MIN_OUTPUT];
    let result = opener.update(&case.wire, &mut output[1..]);
    assert_eq!(result, Err(StreamError::OutputTooSmall));
    assert_eq!(
        opener.update(&case.wire, &mut output).unwrap().written,
        2032
    );
}

#[test]
fn streams_and_their_errors_say_what_they_are_and_no_more() {
    let case = case::<127>(0);
    let (sealer, opener) = (
        case.cipher.sealer(&case.nonce, b""),
        case.cipher.opener(&case.nonce, b""),
    );
    assert_eq!(
        format!("{sealer:?} {opener:?}"),
        "Sealer { .. } Opener { .. }"
    );
    let (writer, reader) = (Writer::new(sealer, vec![7]), Reader::new(opener, &[7][..]));
    assert_eq!(
        format!("{writer:?} {reader:?}"),
        "Writer { .. } Reader { .. }"
    );

    for (error, text, kind) in [
        (
            StreamError::Rejected { segment: 7 },
            "segment 7 is not authentic",
            ErrorKind::InvalidData,
        ),
        (
            StreamError::OutputTooSmall,
            "the output is too small",
            ErrorKind::InvalidInput,
        ),
        (
            StreamError::TooLong,
            "the message is too long",
            ErrorKind::InvalidInput,
        ),
        (
            StreamError::Incomplete,
            "the latest input was not taken",
            ErrorKind::Other,
        ),
        (
            StreamError::Finished,
            "the stream is finished",
            ErrorKind::Other,
        ),
    ] {
        assert_eq!(error.to_string(), text);
        assert_eq!(io::Error::from(error).kind(), kind);
    }
}
