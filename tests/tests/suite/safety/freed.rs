//! No plaintext and no key is left in memory that a call frees, or past the end of a buffer.

use std::collections::HashSet;
use std::hint::black_box;
use std::io::{self, Read, Write};

use bitlane::colm::{Colm127, KeyInit, Opener, Reader, Writer};
use bitlane::digest::{FixedOutput, Mac, Update};
use bitlane::lightmac::{LightMacAes128, LightMacAes128S32, LightMacGift128};
use bitlane_tests::Input;
use bitlane_tests::adapter::View;
use bitlane_tests::adapter::aead::{Aead, Api, Header};

use crate::harness::{about, assert_bytes, each_algorithm, with_lengths};
use crate::heap::freed_by;

/// Gives `check` each AEAD with an input of each length, and its wire.
fn each_sealed(lengths: &[usize], check: impl Fn(&dyn Aead, Header, &Input, &[u8])) {
    each_algorithm(|algorithm| {
        for &len in lengths {
            let input = algorithm.input(3, len);
            let keyed = (algorithm.new)(&input.key);
            let View::Aead(aead) = keyed.view() else {
                return;
            };
            let (header, wire) = (Header(&input.nonce, &input.ad), keyed.encrypt(&input));
            with_lengths(&input, || check(aead, header, &input, &wire));
        }
    });
}

#[track_caller]
fn assert_no_plaintext(freed: &[u8], message: &[u8]) {
    // Any twelve bytes of the message include one of these pieces.
    let pieces: HashSet<_> = message.windows(8).step_by(4).collect();
    let found = freed.windows(8).position(|window| pieces.contains(window));
    assert_eq!(found, None, "plaintext was freed");
}

#[test]
fn a_buffer_holds_no_plaintext_while_it_grows() {
    // The last three have intermediate tags, and the very last more than wait on the stack.
    let lengths = [12, 1000, 2033, 5000, 80_000];
    each_sealed(&lengths, |aead, header, input, wire| {
        let apis = if input.message.len() > 5000 { 1 } else { 3 };
        for api in Api::ALL.into_iter().take(apis) {
            let mut full = input.message.clone();
            let freed = freed_by(|| aead.seal_attached(api, header, &mut full).unwrap());
            assert!(freed.len() >= input.message.len(), "it did not move");
            assert_no_plaintext(&freed, &input.message);
            assert_bytes(&full, wire);
        }
        let freed = freed_by(|| drop(aead.seal_to_vec(header, &input.message).unwrap()));
        assert_no_plaintext(&freed, &input.message);
    });
}

#[test]
fn opening_leaves_no_plaintext_past_the_new_end() {
    each_sealed(&[12, 16, 17, 1000, 5000], |aead, header, input, wire| {
        for api in Api::ALL {
            let mut buffer = wire.to_vec();
            aead.open_attached(api, header, &mut buffer).unwrap();
            buffer.fill(0);
            assert_no_plaintext(&freed_by(|| drop(black_box(buffer))), &input.message);
        }
    });
}

#[test]
#[should_panic = "plaintext was freed"]
fn a_buffer_that_grows_too_early_is_found() {
    let message = b"twelve bytes";
    let mut full = black_box(message.to_vec());
    assert_no_plaintext(&freed_by(|| black_box(&mut full).push(0)), message);
}

/// Boxes `value`, and has `end` use it up. What is freed may hold a few addresses, and nothing else.
fn assert_box_wiped<T>(value: T, end: impl FnOnce(Box<T>)) {
    let boxed = black_box(Box::new(value));
    let freed = freed_by(|| end(boxed));
    about(std::any::type_name::<T>(), || {
        assert!(freed.len() > 300, "no key was freed");
        let left = freed.iter().filter(|&&byte| byte != 0).count();
        assert!(left <= 3 * size_of::<usize>(), "{left} bytes were left");
    });
}

#[test]
fn a_boxed_stream_is_wiped_when_it_ends() {
    let (cipher, nonce) = (Colm127::new(&[7; 16].into()), [1; 8].into());
    let mut wire = [0; Colm127::wire_len(3000).unwrap()];
    cipher
        .seal_into(&nonce, b"", &[b'x'; 3000], &mut wire)
        .unwrap();
    let mut output = [0; Opener::MIN_OUTPUT];

    assert_box_wiped(cipher.sealer(&nonce, b""), |mut sealer| {
        _ = sealer.update(b"held back", &mut output).unwrap();
        sealer.finish(&mut output).unwrap();
    });
    assert_box_wiped(cipher.opener(&nonce, b""), |mut opener| {
        _ = opener.update(&wire, &mut output).unwrap();
        opener.finish(&mut output).unwrap();
    });
    let writer = Writer::new(cipher.sealer(&nonce, b""), io::sink());
    assert_box_wiped(writer, |mut writer| {
        writer.write_all(b"held back").unwrap();
        writer.finish().unwrap();
    });
    let reader = Reader::new(cipher.opener(&nonce, b""), &wire[..]);
    assert_box_wiped(reader, |mut reader| {
        reader.read_exact(&mut [0; 5]).unwrap();
        reader.into_inner();
    });
}

#[test]
fn a_boxed_mac_is_wiped_when_it_ends() {
    macro_rules! check {
        ($($mac:ty),+) => {$(
            let ends: [fn(Box<$mac>); 8] = [
                |mac| _ = mac.finalize(),
                |mac| _ = mac.finalize_fixed(),
                |mac| _ = mac.chain_update(b"more"),
                |mac| _ = mac.chain(b"more"),
                |mac| _ = mac.verify(&[0; 16].into()),
                |mac| _ = mac.verify_slice(&[0; 16]),
                |mac| _ = mac.verify_truncated_left(&[0; 12]),
                |mac| _ = mac.verify_truncated_right(&[0; 12]),
            ];
            for end in ends {
                assert_box_wiped(<$mac>::new(&[7; 32].into()).chain_update(b"text"), end);
            }
        )+};
    }
    check!(LightMacAes128, LightMacAes128S32, LightMacGift128);
}

#[test]
#[should_panic = "bytes were left"]
fn a_move_out_of_a_box_is_found() {
    assert_box_wiped(Colm127::new(&[7; 16].into()), |cipher| drop(*cipher));
}
