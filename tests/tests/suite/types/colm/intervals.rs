//! Whole messages, at intervals that the catalog does not list.

use bitlane::aead::{AeadInOut, Error, arrayvec::ArrayVec};
use bitlane::colm::Colm;

use super::{case, cases, is_zeros};
use crate::harness::{about, assert_bytes};

/// Both directions, apart and in place, and a flipped bit in each intermediate tag.
fn assert_interval<const TAU: usize>() {
    let segment = 16 * TAU;
    // The last reaches registers of 512 bits.
    let long = (2 * segment + 1000).max(3500 * usize::from(TAU >= 48));
    for len in [0, 1, segment, segment + 1, segment + 33, long] {
        for case in cases::<TAU>(len) {
            let (cipher, nonce, ad) = (&case.cipher, &case.nonce, &case.ad);
            about(
                format_args!("interval {TAU}, {len} bytes, {cipher:?}"),
                || {
                    let mut wire = vec![0xa5; case.wire.len() + 3];
                    assert_eq!(
                        cipher.seal_into(nonce, ad, &case.message, &mut wire),
                        Ok(case.wire.len())
                    );
                    assert_bytes(&wire, &[&case.wire[..], &[0xa5; 3]].concat());

                    let mut message = vec![0xa5; len + 3];
                    assert_eq!(
                        cipher.open_into(nonce, ad, &case.wire, &mut message),
                        Ok(len)
                    );
                    assert_bytes(&message, &[&case.message[..], &[0xa5; 3]].concat());

                    let mut buffer = case.message.clone();
                    cipher.encrypt_in_place(nonce, ad, &mut buffer).unwrap();
                    assert_bytes(&buffer, &case.wire);
                    cipher.decrypt_in_place(nonce, ad, &mut buffer).unwrap();
                    assert_bytes(&buffer, &case.message);

                    let tags = (case.wire.len() - len) / 16 - 1;
                    for tag in (0..tags).filter(|tag| *tag < 3 || tag + 1 == tags) {
                        let mut forged = case.wire.clone();
                        forged[(segment + 16) * tag + segment + tag % 16] ^= 0x10;
                        assert_eq!(
                            cipher.open_into(nonce, ad, &forged, &mut message),
                            Err(Error)
                        );
                        assert!(is_zeros(&message[..len]));
                    }
                },
            );
        }
    }
}

#[test]
fn every_shape_of_segment_matches_the_reference() {
    macro_rules! intervals {
        ($($tau:literal)+) => { $(assert_interval::<$tau>();)+ };
    }
    // The shortest; either side of where the pipelines start; every remainder of chunks of 8, and
    // the extreme ones of 16.
    intervals!(0 1 2 3 4 5 8 12 13 24 25 26 27 28 29 30 31 32 48 49 50 63 64 120 126 127);
}

fn assert_lengths<const TAU: usize>() {
    let mut next_wire = 0;
    for len in 0..5000usize {
        let tags = len.saturating_sub(1).checked_div(16 * TAU).unwrap_or(0);
        let wire = len + 16 + 16 * tags;
        assert_eq!(Colm::<TAU>::wire_len(len), Some(wire));
        assert_eq!(Colm::<TAU>::message_len(wire), Some(len));
        assert!((next_wire..wire).all(|skipped| Colm::<TAU>::message_len(skipped).is_none()));
        next_wire = wire + 1;
    }
    assert_eq!(Colm::<TAU>::wire_len(usize::MAX), None);
    if let Ok(limit) = usize::try_from(1u64 << 61) {
        let longest = Colm::<TAU>::wire_len(limit - 1).unwrap();
        assert_eq!(Colm::<TAU>::message_len(longest), Some(limit - 1));
        assert_eq!(Colm::<TAU>::wire_len(limit), None);
        assert_eq!(Colm::<TAU>::message_len(longest + 1), None);
    }
}

#[test]
fn lengths_convert_both_ways() {
    assert_lengths::<1>();
    assert_lengths::<120>();
    assert_lengths::<127>();
}

#[test]
fn an_impossible_wire_length_leaves_zeros() {
    let case = case::<127>(5000);
    for len in (2049..=2064).chain(4097..=4112) {
        let mut buffer = case.wire[..len].to_vec();
        assert_eq!(
            case.cipher
                .decrypt_in_place(&case.nonce, &case.ad, &mut buffer),
            Err(Error)
        );
        assert!(is_zeros(&buffer));
    }
    for len in (0..16).chain(2049..=2064) {
        let mut message = [0xa5; 2100];
        assert_eq!(
            case.cipher
                .open_into(&case.nonce, &case.ad, &case.wire[..len], &mut message),
            Err(Error)
        );
        let (place, beyond) = message.split_at(len.saturating_sub(16));
        assert!(is_zeros(place) && beyond.iter().all(|&byte| byte == 0xa5));
    }
}

#[test]
fn a_slice_one_byte_short_is_refused_unchanged() {
    let case = case::<127>(2033);
    let mut output = [0xa5; 2064];
    assert_eq!(
        case.cipher
            .seal_into(&case.nonce, &case.ad, &case.message, &mut output),
        Err(Error)
    );
    assert_eq!(
        case.cipher
            .open_into(&case.nonce, &case.ad, &case.wire, &mut output[..2032]),
        Err(Error)
    );
    assert_eq!(output, [0xa5; 2064]);
}

#[test]
fn a_buffer_without_room_for_many_tags_is_refused_unchanged() {
    // The end of the wire waits on the stack, and then in an allocation.
    assert_one_byte_short::<631>(312);
    assert_one_byte_short::<2007>(1000);
}

fn assert_one_byte_short<const CAPACITY: usize>(len: usize) {
    let case = case::<1>(len);
    let mut buffer = ArrayVec::<u8, CAPACITY>::try_from(&case.message[..]).unwrap();
    assert_eq!(case.wire.len(), CAPACITY + 1);
    assert_eq!(
        case.cipher
            .encrypt_in_place(&case.nonce, &case.ad, &mut buffer),
        Err(Error)
    );
    assert_bytes(&buffer, &case.message);
}

#[test]
fn debug_names_the_interval() {
    assert!(format!("{:?}", case::<0>(0).cipher).starts_with("Colm0 {"));
    assert!(format!("{:?}", case::<127>(0).cipher).starts_with("Colm127 {"));
}
