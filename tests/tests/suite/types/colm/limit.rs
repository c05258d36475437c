//! COLM0's forgery, and the length limit that keeps it out.

use bitlane::aead::{Aead, Error, KeyInit, consts::U8};
use bitlane::colm::{Colm0, Colm127, hazmat::Colm0Unlimited};
use bitlane_tests::adapter::aead::Route;
use bitlane_tests::adapter::{GARBAGE, View};
use bitlane_tests::{COLM0, Remains};

use crate::harness::{about, assert_bytes, assert_every_route, assert_refused, untouched};

/// The two nonces leave a difference in `W` that only doubles from block to block. Taking 129
/// blocks from one wire or the other by the terms of the field's polynomial cancels it.
fn forge(cipher: &impl Aead<NonceSize = U8>, tau: usize, len: usize) -> Vec<u8> {
    let [mut forgery, other] =
        [1, 2].map(|n| cipher.encrypt(&[n; 8].into(), &vec![7; len][..]).unwrap());
    for power in [128usize, 7, 2, 1, 0] {
        let at = 16 * (power + power.checked_div(tau).unwrap_or(0));
        forgery[at..at + 16].copy_from_slice(&other[at..at + 16]);
    }
    forgery
}

#[test]
fn the_published_forgery_works_on_the_unlimited_colm0_alone() {
    let (key, nonce) = ([3; 16].into(), [1; 8].into());
    let (unlimited, colm127) = (Colm0Unlimited::new(&key), Colm127::new(&key));
    for len in [2080, 2112, 8000] {
        let forgery = forge(&unlimited, 0, len);
        assert!(unlimited.decrypt(&nonce, &forgery[..]).is_ok());
        assert!(Colm0::new(&key).decrypt(&nonce, &forgery[..]).is_err());
        let forgery = forge(&colm127, 127, len);
        assert!(colm127.decrypt(&nonce, &forgery[..]).is_err());
    }
}

#[test]
fn up_to_the_limit_colm0_is_like_any_other_aead() {
    for len in [0, 33, 2047, 2048] {
        let input = COLM0.input(5, len);
        let mut wire = (COLM0.reference)(&input);
        assert_every_route(&COLM0, &input, &wire, 1);
        assert_eq!(Colm0::wire_len(len), Some(wire.len()));
        assert_eq!(Colm0::message_len(wire.len()), Some(len));

        let keyed = (COLM0.new)(&input.key);
        let View::Aead(aead) = keyed.view() else {
            unreachable!()
        };
        wire[0] ^= 1;
        for route in Route::ALL {
            assert_refused(aead, route, &input, &wire);
        }
    }
    Remains::assert_wiped(16, |seed| Remains::of(Colm0::new(&[seed as u8; 16].into())));
}

#[test]
fn past_the_limit_every_route_refuses_and_writes_nothing() {
    for len in [2049, 2064, 2080, 9000] {
        let input = COLM0.input(5, len);
        let wire = (COLM0.reference)(&input);
        assert_eq!(Colm0::wire_len(len), None);
        assert_eq!(Colm0::message_len(wire.len()), None);

        let keyed = (COLM0.new)(&input.key);
        let View::Aead(aead) = keyed.view() else {
            unreachable!()
        };
        for route in Route::ALL {
            about(format_args!("{route:?}, {len} bytes"), || {
                let left = aead.seal(route, &input, 0).unwrap_err();
                assert_bytes(&left, &untouched(route, &input.message));
                let given = if route.is_detached() { len } else { len + 16 };
                let left = aead.open(route, &input, &wire, 0).unwrap_err();
                assert_bytes(&left, &untouched(route, &wire[..given]));
            });
        }

        let cipher = Colm0::new_from_slice(&input.key).unwrap();
        let (nonce, ad) = (input.nonce[..].try_into().unwrap(), &input.ad);
        let mut output = vec![GARBAGE; wire.len()];
        let sealed = cipher.seal_into(nonce, ad, &input.message, &mut output);
        let opened = cipher.open_into(nonce, ad, &wire, &mut output);
        assert_eq!((sealed, opened), (Err(Error), Err(Error)));
        assert_bytes(&output, &vec![GARBAGE; wire.len()]);
    }
}

#[test]
fn the_unlimited_colm0_seals_streams_and_slices() {
    let input = COLM0.input(5, 9001);
    let expected = (COLM0.reference)(&input);
    let cipher = Colm0Unlimited::new_from_slice(&input.key).unwrap();
    let (nonce, ad) = (input.nonce[..].try_into().unwrap(), &input.ad);
    assert_eq!(Colm0Unlimited::wire_len(9001), Some(9017));
    assert_eq!(Colm0Unlimited::message_len(9017), Some(9001));

    let mut wire = vec![0; 9017];
    for piece in [7, 16, 1000, 9001] {
        let (mut sealer, mut len) = (cipher.sealer(nonce, ad), 0);
        wire.fill(0);
        for piece in input.message.chunks(piece) {
            len += sealer.update(piece, &mut wire[len..]).unwrap().written;
        }
        assert_eq!(sealer.finish(&mut wire[len..]), Ok(9017 - len));
        assert_bytes(&wire, &expected);
    }

    let mut output = vec![0; 9017];
    let sealed = cipher.seal_into(nonce, ad, &input.message, &mut output);
    assert_eq!((sealed, &output), (Ok(9017), &expected));
    assert_eq!(cipher.open_into(nonce, ad, &wire, &mut output), Ok(9001));
    assert_bytes(&output[..9001], &input.message);
}
