//! Counter modes, against their definition and against the `ctr` crate.

use bitlane::camellia::{Camellia128, Camellia128Ctr};
use bitlane::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use bitlane_tests::adapter::GARBAGE;
use bitlane_tests::adapter::counter_mode::Stream;
use bitlane_tests::{COUNTER_MODES, Input, noise};

use crate::harness::{about, assert_bytes, checked_backends, named};

/// Three of the widest batches, and a little.
const LEN: usize = 3 * 64 * 16 + 21;

/// Gives `check` a way to start each stream from `iv`, and the first `LEN` bytes of its keystream.
fn each_stream(iv: u128, check: impl Fn(&dyn Fn() -> Box<dyn Stream>, &[u8])) {
    for mode in COUNTER_MODES {
        let cipher = named(mode.name)[0];
        let counters = (0..LEN.div_ceil(16) as u128).flat_map(|i| iv.wrapping_add(i).to_be_bytes());
        let input = Input {
            message: counters.collect(),
            ..cipher.input(0, 0)
        };
        let keystream = (cipher.reference)(&input);
        for backend in checked_backends(cipher) {
            about(format_args!("{cipher} on {backend}, from {iv:x}"), || {
                let start = || (mode.start)(&input.key, &iv.to_be_bytes(), backend);
                assert!(format!("{:?}", start()).contains(&format!("{backend:?}")));
                check(&start, &keystream[..LEN]);
            });
        }
    }
}

fn next(stream: &mut dyn Stream, len: usize) -> Vec<u8> {
    let mut bytes = vec![GARBAGE; len];
    stream.write_keystream(&mut bytes);
    bytes
}

#[test]
fn the_counter_carries_and_wraps() {
    for bits in [8, 16, 32, 64, 120, 128] {
        for before in [0, 1, 14, 31, 77, 130] {
            each_stream((u128::MAX >> (128 - bits)) - before, |start, keystream| {
                assert_bytes(&next(&mut *start(), LEN), keystream);
            });
        }
    }
}

#[test]
fn every_length_in_place_and_out_of_place() {
    let mut message = vec![0; LEN];
    noise(1)(&mut message);
    each_stream(u128::MAX, |start, keystream| {
        let expected: Vec<_> = message.iter().zip(keystream).map(|(a, b)| a ^ b).collect();
        for len in (0..50).chain((50..=LEN).step_by(15)) {
            let (mut in_place, mut output) = (message[..len].to_vec(), vec![GARBAGE; len]);
            start().apply_keystream(&mut in_place);
            start().apply_keystream_b2b(&message[..len], &mut output);
            assert_bytes(&in_place, &expected[..len]);
            assert_bytes(&output, &expected[..len]);
        }
    });
}

#[test]
fn any_split_gives_the_same_stream() {
    each_stream(0x0123_4567_89ab_cdef, |start, keystream| {
        for split in 0..=100 {
            let mut stream = start();
            let pieces = [next(&mut *stream, split), next(&mut *stream, 100 - split)];
            assert_bytes(&pieces.concat(), &keystream[..100]);
        }
        for seed in 0..8 {
            let (mut stream, mut done, mut lengths) = (start(), 0, [0; 64]);
            noise(seed)(&mut lengths);
            for len in lengths {
                let len = (usize::from(len) << 2 >> seed).min(LEN - done);
                assert_bytes(&next(&mut *stream, len), &keystream[done..][..len]);
                done += len;
                assert_eq!(stream.position(), Some(done as u128));
            }
        }
    });
}

#[test]
fn a_seek_lands_on_its_byte() {
    each_stream(u128::MAX - 3, |start, keystream| {
        let mut stream = start();
        for position in (0..40).chain([2000, 63, 64, 65, 0]) {
            assert!(stream.seek_to(position as u128));
            assert_eq!(stream.position(), Some(position as u128));
            assert_bytes(&next(&mut *stream, 75), &keystream[position..][..75]);
        }
    });
}

#[test]
fn far_positions_agree_with_the_ctr_crate() {
    let (key, iv) = ([7; 16].into(), [0xff; 16].into());
    let mut ours = Camellia128Ctr::new(&key, &iv);
    let mut theirs = ctr::Ctr128BE::<camellia::Camellia128>::new(&key, &iv);
    let mut mixed = ctr::Ctr128BE::<Camellia128>::new(&key, &iv);
    for position in [
        0,
        5,
        (1 << 36) - 7,
        (1 << 68) - 300,
        u128::MAX - 999,
        u128::MAX,
    ] {
        let stream: &mut dyn Stream = &mut ours;
        assert!(stream.seek_to(position));
        assert_eq!(stream.position(), Some(position));
        let keystream = next(stream, 1500);
        assert_eq!(stream.position(), position.checked_add(1500));

        theirs.seek(position);
        mixed.seek(position);
        for peer in [&mut theirs as &mut dyn StreamCipher, &mut mixed] {
            let mut expected = [0; 1500];
            peer.apply_keystream(&mut expected);
            assert_bytes(&keystream, &expected);
        }
    }
}

#[test]
fn bad_lengths_and_positions_are_errors() {
    for (key, iv) in [(15, 16), (17, 16), (24, 16), (16, 12), (16, 17), (0, 0)] {
        assert!(Camellia128Ctr::new_from_slices(&vec![0; key], &vec![0; iv]).is_err());
    }
    let mut stream = Camellia128Ctr::new_from_slices(&[0; 16], &[0; 16]).unwrap();
    stream.seek(1u64 << 32);
    assert!(stream.try_current_pos::<u32>().is_err());
    assert!(stream.try_seek(-1).is_err());
    assert!(
        stream
            .try_apply_keystream_b2b(&[0; 3], &mut [0; 4])
            .is_err()
    );
    assert_eq!(stream.current_pos::<u64>(), 1 << 32);
}
