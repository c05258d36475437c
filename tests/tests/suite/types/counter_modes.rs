//! Stream ciphers, against their definitions and against the crates `ctr` and `chacha20`.

use std::marker::PhantomData;

use bitlane::aes::{Aes128Ctr, Aes192Ctr, Aes256Ctr};
use bitlane::camellia::{Camellia128, Camellia128Ctr, Camellia192Ctr, Camellia256Ctr};
use bitlane::chacha20poly1305::{ChaCha20, XChaCha20};
use bitlane::cipher::{KeyIvInit, StreamCipher, StreamCipherSeek};
use bitlane_tests::adapter::GARBAGE;
use bitlane_tests::adapter::counter_mode::{CounterMode, Stream};
use bitlane_tests::{COUNTER_MODES, noise};

use crate::harness::{about, assert_bytes, checked_backends};

/// Three of the widest batches, and a little.
const LEN: usize = 3 * 64 * 16 + 21;

/// A stream on one backend, from some position.
struct Case<'a> {
    mode: &'a CounterMode,
    /// Starts it there.
    start: &'a dyn Fn() -> Box<dyn Stream>,
    position: u128,
    /// The next `LEN` bytes of its keystream, or all that are left.
    keystream: &'a [u8],
}

/// Gives `check` each stream, from where [`CounterMode::before_carry`] says.
fn each_stream(bits: usize, blocks: u128, check: impl Fn(Case)) {
    for mode in COUNTER_MODES {
        let (key, (iv, position)) = (mode.key(), mode.before_carry(bits, blocks));
        let keystream = &(mode.reference)(&key, &iv, position, mode.fitting(position, LEN));
        for backend in checked_backends(mode.algorithm()) {
            let start = &|| {
                let mut stream = (mode.start)(&key, &iv, backend);
                assert!(position == 0 || stream.seek_to(position));
                stream
            };
            let debug = format!("{:?}", start());
            about(
                format_args!("{debug} at {position:x} under {iv:02x?}"),
                || {
                    assert!(debug.contains(&format!("{backend:?}")));
                    check(Case {
                        mode,
                        start,
                        position,
                        keystream,
                    });
                },
            );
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
            each_stream(
                bits,
                before,
                |Case {
                     start, keystream, ..
                 }| {
                    assert_bytes(&next(&mut *start(), keystream.len()), keystream);
                },
            );
        }
    }
}

#[test]
fn every_length_in_place_and_out_of_place() {
    let mut message = vec![0; LEN];
    noise(1)(&mut message);
    each_stream(
        16,
        0,
        |Case {
             start, keystream, ..
         }| {
            let expected: Vec<_> = message.iter().zip(keystream).map(|(a, b)| a ^ b).collect();
            for len in (0..50).chain((50..=LEN).step_by(15)) {
                let (mut in_place, mut output) = (message[..len].to_vec(), vec![GARBAGE; len]);
                start().apply_keystream(&mut in_place);
                start().apply_keystream_b2b(&message[..len], &mut output);
                assert_bytes(&in_place, &expected[..len]);
                assert_bytes(&output, &expected[..len]);
            }
        },
    );
}

#[test]
fn any_split_gives_the_same_stream() {
    each_stream(
        8,
        255,
        |Case {
             start, keystream, ..
         }| {
            for split in 0..=200 {
                let mut stream = start();
                let pieces = [next(&mut *stream, split), next(&mut *stream, 200 - split)];
                assert_bytes(&pieces.concat(), &keystream[..200]);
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
        },
    );
}

#[test]
fn a_seek_lands_on_its_byte() {
    each_stream(128, 50, |case| {
        let mut stream = (case.start)();
        for offset in (0..140).chain([2000, 815, 816, 817, 63, 0]) {
            let position = case.position + offset as u128;
            assert!(stream.seek_to(position));
            assert_eq!(stream.position(), Some(position));
            assert_bytes(&next(&mut *stream, 75), &case.keystream[offset..][..75]);
        }
    });
}

#[test]
fn a_keystream_ends_and_never_wraps() {
    each_stream(32, 20, |case| {
        let Some(end) = case.mode.end else { return };
        for left in [0, 1, 63, 64, 65, 700, case.keystream.len()] {
            let (mut stream, position) = ((case.start)(), end - left as u128);
            assert!(stream.seek_to(position));
            for excess in [1, 64, 2000] {
                assert_past_the_end(&mut *stream, left + excess, end);
            }
            assert_eq!(stream.position(), Some(position));
            let last_bytes = &case.keystream[case.keystream.len() - left..];
            assert_bytes(&next(&mut *stream, left), last_bytes);

            assert_past_the_end(&mut *stream, 1, end);
            assert_eq!(stream.position(), Some(end));
        }
    });
}

/// Calls on `len` bytes are refused unchanged, and so are seeks past `end`.
fn assert_past_the_end(stream: &mut dyn Stream, len: usize, end: u128) {
    let (input, mut bytes) = (vec![1; len], vec![GARBAGE; len]);
    assert!(stream.try_apply_keystream(&mut bytes).is_err());
    assert!(stream.try_apply_keystream_b2b(&input, &mut bytes).is_err());
    assert!(stream.try_write_keystream(&mut bytes).is_err());
    assert_bytes(&bytes, &vec![GARBAGE; len]);
    for position in [end + 1, end + 64, 2 * end, 1 << 64, 1 << 70, u128::MAX] {
        assert!(!stream.seek_to(position), "it went to {position:x}");
    }
}

/// A clone would repeat the keystream. Camellia's are `Clone` for good, since that is public.
#[test]
fn only_camellias_can_be_cloned() {
    struct Probe<T>(PhantomData<T>);
    trait Otherwise {
        const IS_CLONE: bool = false;
    }
    impl<T> Otherwise for Probe<T> {}
    // An inherent constant takes precedence, where it exists.
    impl<T: Clone> Probe<T> {
        const IS_CLONE: bool = true;
    }
    macro_rules! are_clone {
        ($($type:ty),+) => { [$(Probe::<$type>::IS_CLONE),+] };
    }
    assert_eq!(
        are_clone!(Camellia128Ctr, Camellia192Ctr, Camellia256Ctr),
        [true; 3]
    );
    assert_eq!(
        are_clone!(Aes128Ctr, Aes192Ctr, Aes256Ctr, ChaCha20, XChaCha20),
        [false; 5]
    );
}

#[test]
fn aes_and_chacha20_agree_with_rustcrypto() {
    fn check<Ours: KeyIvInit + Stream, Theirs: KeyIvInit + StreamCipher + StreamCipherSeek>() {
        let mut bytes = vec![0; Ours::key_size() + Ours::iv_size()];
        noise(3)(&mut bytes);
        let (key, iv) = bytes.split_at(Ours::key_size());
        let mut ours = Ours::new_from_slices(key, iv).unwrap();
        let mut theirs = Theirs::new_from_slices(key, iv).unwrap();
        for position in [0, 5, (1 << 32) - 7, (1 << 38) - 1600] {
            assert!(ours.seek_to(position));
            theirs.seek(position);
            let mut expected = [0; 1500];
            theirs.apply_keystream(&mut expected);
            assert_bytes(&next(&mut ours, 1500), &expected);
        }
        assert!(Ours::new_from_slices(&key[1..], iv).is_err());
        assert!(Ours::new_from_slices(key, &iv[1..]).is_err());
    }
    check::<Aes128Ctr, ctr::Ctr128BE<aes::Aes128>>();
    check::<Aes192Ctr, ctr::Ctr128BE<aes::Aes192>>();
    check::<Aes256Ctr, ctr::Ctr128BE<aes::Aes256>>();
    check::<ChaCha20, chacha20::ChaCha20>();
    check::<XChaCha20, chacha20::XChaCha20>();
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

#[test]
fn the_older_traits_give_the_same_stream() {
    use bitlane::cipher_04 as older;
    fn check<T>()
    where
        T: KeyIvInit + Stream + older::KeyIvInit + older::StreamCipher + older::StreamCipherSeek,
    {
        let key = vec![1; size_of::<older::Key<T>>()];
        let iv = vec![2; size_of::<older::Iv<T>>()];
        let mut stream = <T as KeyIvInit>::new_from_slices(&key, &iv).unwrap();
        let expected = next(&mut stream, 300);

        let mut stream = <T as older::KeyIvInit>::new_from_slices(&key, &iv).unwrap();
        let mut bytes = [0; 300];
        for piece in [70..300, 0..70] {
            older::StreamCipherSeek::seek(&mut stream, piece.start);
            older::StreamCipher::apply_keystream(&mut stream, &mut bytes[piece]);
        }
        assert_bytes(&bytes, &expected);
        assert_eq!(older::StreamCipherSeek::current_pos::<u32>(&stream), 70);

        older::StreamCipherSeek::seek(&mut stream, (1u64 << 38) - 299);
        assert!(older::StreamCipher::try_apply_keystream(&mut stream, &mut bytes).is_err());
        assert_bytes(&bytes, &expected);
    }
    check::<ChaCha20>();
    check::<XChaCha20>();
}
