//! Bad input to an AEAD: always an error, never a panic, and no plaintext.

use bitlane::aead::arrayvec::ArrayVec;
use bitlane_tests::adapter::View;
use bitlane_tests::adapter::aead::{Aead, Api, Header, Route};
use bitlane_tests::{Input, Shape};

use crate::harness::{about, assert_bytes, assert_refused, each_backend, with_lengths};

/// Gives `check` each AEAD on each backend, with an input of each pair of lengths and its wire.
fn each_sealed(lengths: &[(usize, usize)], check: impl Fn(&dyn Aead, &Input, &[u8])) {
    each_backend(|algorithm, backend| {
        let Shape::Aead { .. } = algorithm.shape else {
            return;
        };
        for &(ad_len, len) in lengths {
            let input = algorithm.input(ad_len, len);
            let keyed = algorithm.keyed(&input.key, backend);
            let View::Aead(aead) = keyed.view() else {
                unreachable!()
            };
            with_lengths(&input, || check(aead, &input, &keyed.encrypt(&input)));
        }
    });
}

fn flipped(bytes: &[u8], bit: usize) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    bytes[bit / 8] ^= 1 << (bit % 8);
    bytes
}

/// Gives `check` forgeries in which one of `bits(field's bit count)` of a field is flipped.
fn each_flip(
    input: &Input,
    wire: &[u8],
    bits: fn(usize) -> Vec<usize>,
    mut check: impl FnMut(&Input, &[u8]),
) {
    for bit in bits(8 * wire.len()) {
        about(format_args!("wire bit {bit}"), || {
            check(input, &flipped(wire, bit))
        });
    }
    for bit in bits(8 * input.nonce.len()) {
        let nonce = flipped(&input.nonce, bit);
        about(format_args!("nonce bit {bit}"), || {
            check(
                &Input {
                    nonce,
                    ..input.clone()
                },
                wire,
            )
        });
    }
    for bit in bits(8 * input.ad.len()) {
        let ad = flipped(&input.ad, bit);
        about(format_args!("AD bit {bit}"), || {
            check(
                &Input {
                    ad,
                    ..input.clone()
                },
                wire,
            )
        });
    }
}

#[test]
fn a_failed_open_leaves_zeros_by_every_route() {
    let lengths = [
        (0, 0),
        (1, 1),
        (16, 16),
        (13, 47),
        (0, 256),
        (300, 801),
        (20, 4400),
    ];
    // The ends of the wire reach both tag and body, whichever comes first.
    let ends_and_middle = |bits| {
        if bits == 0 {
            vec![]
        } else {
            vec![0, bits / 2, bits - 1]
        }
    };
    each_sealed(&lengths, |aead, input, wire| {
        each_flip(input, wire, ends_and_middle, |input, wire| {
            for route in Route::ALL {
                assert_refused(aead, route, input, wire);
            }
        });
    });
}

#[test]
fn every_bit_is_checked() {
    each_sealed(
        &[(0, 0), (1, 1), (0, 15), (16, 16), (17, 19)],
        |aead, input, wire| {
            each_flip(
                input,
                wire,
                |bits| (0..bits).collect(),
                |input, wire| {
                    assert_refused(aead, Route::Attached(Api::AeadInOut), input, wire);
                },
            );
        },
    );
}

#[test]
fn a_cut_or_extended_wire_is_refused() {
    each_sealed(&[(0, 0), (3, 16), (0, 35)], |aead, input, wire| {
        let cut =
            (1..=wire.len()).flat_map(|n| [wire[n..].to_vec(), wire[..wire.len() - n].to_vec()]);
        let extended =
            (1..=33).flat_map(|n| [[wire, &vec![0; n]].concat(), [&vec![0; n], wire].concat()]);
        for forgery in cut.chain(extended) {
            for route in [
                Route::Vec,
                Route::Attached(Api::AeadInOut),
                Route::OutOfPlace,
            ] {
                assert_refused(aead, route, input, &forgery);
            }
        }
    });
}

#[test]
fn associated_data_is_not_confused_with_its_padding() {
    each_sealed(&[(0, 5), (15, 5), (16, 5)], |aead, input, wire| {
        for byte in [0x00, 0x01, 0x80] {
            let ad = [&input.ad[..], &[byte]].concat();
            assert_refused(
                aead,
                Route::OutOfPlace,
                &Input {
                    ad,
                    ..input.clone()
                },
                wire,
            );
        }
    });
}

/// Seals the longest messages that an `ArrayVec` can hold, from ones whose wire fits it to ones that
/// fill it themselves.
fn assert_capacity<const CAPACITY: usize>() {
    let lengths: Vec<_> = (CAPACITY - 40..=CAPACITY).map(|len| (3, len)).collect();
    each_sealed(&lengths, |aead, input, wire| {
        for api in Api::ALL {
            let mut buffer = ArrayVec::<u8, CAPACITY>::try_from(&input.message[..]).unwrap();
            let result = aead.seal_attached(api, Header(&input.nonce, &input.ad), &mut buffer);
            assert_eq!(result.is_ok(), wire.len() <= CAPACITY);
            assert_bytes(&buffer, if result.is_ok() { wire } else { &input.message });
        }
    });
}

#[test]
fn a_buffer_without_room_is_refused_unchanged() {
    assert_capacity::<48>();
    // Long enough for an overhead that grows with the message.
    assert_capacity::<2100>();
}
