//! LightMAC's own checks: other ciphers and counters, the length limit, and wiping in mid-message.

mod present;

use std::fmt;
use std::mem::MaybeUninit;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use bitlane::cipher::AlgorithmName;
use bitlane::digest::{FixedOutput, FixedOutputReset, Key, KeyInit, Mac};
use bitlane::lightmac::*;
use bitlane_tests::reference::lightmac::{tag_aes, tag_gift};
use bitlane_tests::{Input, bytes_of, noise};

use crate::harness::{assert_bytes, records};
use present::Present;

type Reference = fn(&Input) -> Vec<u8>;

fn input(len: usize) -> Input {
    let mut input = Input {
        key: vec![0; 32],
        message: vec![0; len],
        ..Input::default()
    };
    let mut fill = noise(len as u64);
    fill(&mut input.key);
    fill(&mut input.message);
    input
}

fn tag<T: Mac + KeyInit>(key: &[u8], message: &[u8]) -> Vec<u8> {
    let mac = T::new_from_slice(key).unwrap().chain_update(message);
    mac.finalize().into_bytes().to_vec()
}

#[test]
#[ignore = "needs other people's vector files, in the folder that BITLANE_VECTORS names"]
fn published_present_vectors() {
    let folder = std::env::var_os("BITLANE_VECTORS").expect("BITLANE_VECTORS is not set");
    let file = Path::new(&folder).join("lightmac-present128-s8.txt");
    let text = std::fs::read_to_string(file).unwrap();
    let vectors: Vec<_> = records(&text).collect();
    assert_eq!(vectors.len(), 64);
    for vector in vectors {
        let [key, message, expected] =
            [0, 1, 2].map(|i| hex::decode(vector[i].trim_matches('-')).unwrap());
        let actual = tag::<LightMac<CipherEngine<Present>, 1>>(&key, &message);
        assert_bytes(&actual, &expected);
    }
}

#[test]
fn other_ciphers_and_counters_match_the_reference() {
    fn check<T: Mac + KeyInit>(reference: Reference) {
        for len in (0..50).chain([255, 256, 257, 700, 3839]) {
            let input = input(len);
            assert_bytes(&tag::<T>(&input.key, &input.message), &reference(&input));
        }
    }
    check::<LightMac<CipherEngine<aes::Aes128>, 8>>(tag_aes::<8>);
    check::<LightMac<CipherEngine<aes::Aes128>, 3>>(tag_aes::<3>);
    check::<LightMac<Aes128Engine, 1>>(tag_aes::<1>);
    check::<LightMac<Gift128Engine, 1>>(tag_gift::<1>);
}

#[track_caller]
fn assert_panics<R>(call: impl FnOnce() -> R) {
    let payload = catch_unwind(AssertUnwindSafe(call))
        .err()
        .expect("no panic");
    assert_eq!(payload.downcast_ref(), Some(&MessageTooLong.to_string()));
}

/// `mac` has refused an update. `tags` are those of the messages that it might be mistaken for.
fn assert_spoiled<E: Engine + Clone>(mut mac: LightMac<E, 1>, tags: &[Vec<u8>; 3]) {
    assert_eq!(mac.try_update(&[]), Err(MessageTooLong));
    for tag in tags {
        let whole = tag[..].try_into().unwrap();
        assert!(mac.clone().verify(whole).is_err());
        assert!(mac.clone().verify_reset(whole).is_err());
        assert!(mac.clone().verify_slice(tag).is_err());
        assert!(mac.clone().verify_slice_reset(tag).is_err());
        assert!(mac.clone().verify_truncated_left(tag).is_err());
        assert!(mac.clone().verify_truncated_right(tag).is_err());
    }
    assert_panics(|| mac.update(&[]));
    assert_panics(|| mac.finalize_reset());
    assert_panics(|| mac.finalize_fixed_reset());
    assert_panics(|| mac.clone().finalize());
    assert_panics(|| mac.clone().finalize_fixed());

    mac.reset();
    mac.verify_slice(&tags[0]).unwrap();
}

fn assert_limit<E: Engine + Clone>(limit: usize) {
    let Input { key, message, .. } = input(limit);
    let fresh = LightMac::<E, 1>::new_from_slice(&key).unwrap();
    for at in [0, 1, 1000, limit - 16, limit - 1] {
        let tags = [0, at, limit - 1].map(|len| tag::<LightMac<E, 1>>(&key, &message[..len]));
        let begun = fresh.clone().chain_update(&message[..at]);

        let mut longest = begun.clone();
        longest.try_update(&message[at..limit - 1]).unwrap();
        longest.verify_slice(&tags[2]).unwrap();

        let mut refused = begun.clone();
        assert_eq!(refused.try_update(&message[at..]), Err(MessageTooLong));
        assert_spoiled(refused, &tags);

        let mut panicked = begun;
        assert_panics(|| panicked.update(&message[at..]));
        assert_spoiled(panicked, &tags);
    }
}

#[test]
fn an_over_long_message_has_no_tag() {
    assert_limit::<Aes128Engine>(15 * 256);
    assert_limit::<Gift128Engine>(15 * 256);
    assert_limit::<CipherEngine<bitlane::gift::Gift64>>(7 * 256);
}

#[test]
fn a_reset_and_a_drop_wipe_the_message_and_its_sum() {
    /// The bytes of an object in mid-message, and after `end`.
    fn remains<T: Mac + KeyInit>(message: &[u8], end: fn(&mut MaybeUninit<T>)) -> [Vec<u8>; 2] {
        let mut slot = MaybeUninit::uninit();
        let mac = slot.write(T::new(&Key::<T>::default()));
        mac.update(message);
        let before = bytes_of(&slot);
        end(&mut slot);
        [before, bytes_of(&slot)]
    }

    fn check<T: Mac + KeyInit + FixedOutputReset>() {
        // SAFETY: `remains` initialises the slot, and does not use it as a `T` afterwards.
        let ends: [fn(&mut MaybeUninit<T>); 3] = unsafe {
            [
                |slot| Mac::reset(slot.assume_init_mut()),
                |slot| drop(slot.assume_init_mut().finalize_reset()),
                |slot| slot.assume_init_drop(),
            ]
        };
        for end in ends {
            // The first message is all in the buffer, and the second all in the sum.
            for (len, marks) in [(7, 7), (1024, 16)] {
                let [one, one_after] = remains(&vec![1; len], end);
                let [other, other_after] = remains(&vec![2; len], end);
                let marked = (0..one.len()).filter(|&i| one[i] != other[i]);
                let wiped = marked.filter(|&i| one_after[i] == 0 && other_after[i] == 0);
                assert!(wiped.count() >= marks, "after {len} bytes");
            }
        }
    }
    check::<LightMacAes128>();
    check::<LightMacGift128>();
}

#[test]
fn it_gives_its_name_and_its_counter() {
    struct Name;
    impl fmt::Display for Name {
        fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            LightMacAes128S32::write_alg_name(f)
        }
    }
    assert_eq!(Name.to_string(), "LightMac");
    let mac = LightMacAes128S32::new(&[7; 32].into());
    assert_eq!(format!("{mac:?}"), "LightMac { counter_bytes: 4, .. }");
}
