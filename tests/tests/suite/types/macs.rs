//! What holds for every MAC: splits change nothing, and only the right tag passes.

use bitlane_tests::adapter::View;
use bitlane_tests::adapter::mac::{Check, Mac, Route};
use bitlane_tests::{Shape, noise};

use crate::harness::{about, assert_bytes, each_algorithm};

/// Runs `check` on each MAC and backend, with a message of `len` bytes and the reference's tag.
fn each_mac(len: usize, check: impl Fn(&dyn Mac, &[u8], &[u8])) {
    let mut checked = 0;
    each_algorithm(|algorithm| {
        let Shape::Mac { .. } = algorithm.shape else {
            return;
        };
        let input = algorithm.input(0, len);
        let tag = (algorithm.reference)(&input);
        for backend in algorithm.backends() {
            let keyed = algorithm.keyed(&input.key, backend);
            let View::Mac(mac) = keyed.view() else {
                panic!("the view does not match the shape");
            };
            about(backend, || check(mac, &input.message, &tag));
            checked += 1;
        }
    });
    assert!(checked > 0);
}

#[test]
fn every_split_into_two_updates_gives_one_tag() {
    for len in [24, 384, 613] {
        each_mac(len, |mac, message, tag| {
            for at in 0..=len {
                let pieces: [_; 2] = message.split_at(at).into();
                about(format_args!("{len} bytes split at {at}"), || {
                    assert_bytes(&mac.tag_pieces(Route::Finalize, &pieces), tag);
                });
            }
        });
    }
}

#[test]
fn random_splits_give_one_tag() {
    each_mac(3500, |mac, message, tag| {
        for longest in [1, 2, 7, 13, 40, 130, 300, 700, 2000] {
            let mut fill = noise(longest as u64);
            for _ in 0..4 {
                let (mut pieces, mut rest) = (vec![], message);
                while !rest.is_empty() {
                    let mut draw = [0; 2];
                    fill(&mut draw);
                    let len = usize::from(u16::from_le_bytes(draw)) % (longest + 1);
                    pieces.push(rest.split_off(..len.min(rest.len())).unwrap());
                }
                about(format_args!("pieces of up to {longest} bytes"), || {
                    assert_bytes(&mac.tag_pieces(Route::Finalize, &pieces), tag);
                });
            }
        }
    });
}

#[test]
fn a_flipped_bit_is_refused() {
    each_mac(25, |mac, message, tag| {
        for bit in 0..8 * (message.len() + tag.len()) {
            let mut both = [message, tag].concat();
            both[bit / 8] ^= 1 << (bit % 8);
            let (message, tag) = both.split_at(message.len());
            for check in Check::ALL {
                let verdict = mac.verify(check, &[message], tag);
                assert!(verdict.is_err(), "{check:?} missed bit {bit}");
            }
        }
    });
}

#[test]
fn a_cut_or_padded_message_is_refused() {
    each_mac(25, |mac, message, tag| {
        let padded = [message, &[0x80], &[0; 32]].concat();
        for len in 0..=padded.len() {
            let verdict = mac.verify(Check::Verify, &[&padded[..len]], tag);
            assert_eq!(verdict.is_ok(), len == message.len(), "{len} bytes");
        }
    });
}

#[test]
fn only_the_truncating_checks_take_part_of_a_tag() {
    each_mac(25, |mac, message, tag| {
        let twice = tag.repeat(2);
        for len in 0..=twice.len() {
            let (left, right) = (&twice[..len], &twice[twice.len() - len..]);
            for (part, own) in [(left, Check::TruncatedLeft), (right, Check::TruncatedRight)] {
                for &check in &Check::ALL[2..] {
                    let valid = len == tag.len() || check == own && (1..tag.len()).contains(&len);
                    let verdict = mac.verify(check, &[message], part);
                    assert_eq!(verdict.is_ok(), valid, "{check:?} of {len} bytes");
                }
            }
        }
    });
}
