//! `DynAead`, for every AEAD.

use bitlane::DynAead;
use bitlane_tests::adapter::{GARBAGE, View};
use bitlane_tests::{Algorithm, COLM0, Input};

use crate::harness::{about, assert_bytes, checked_backends, each_algorithm, with_lengths};
use crate::heap::allocations;

/// Gives `check` each AEAD on each backend, with an input of each length and the wire that `Aead` gives.
fn each_sealed(lengths: &[usize], check: impl Fn(&dyn DynAead, &Input, &[u8])) {
    let check_all = |algorithm: &Algorithm, longest: usize| {
        for backend in checked_backends(algorithm) {
            for &len in lengths.iter().filter(|&&len| len <= longest) {
                let input = algorithm.input(len % 23, len);
                let keyed = algorithm.keyed(&input.key, backend);
                let View::Aead(aead) = keyed.view() else {
                    return;
                };
                let wire = keyed.encrypt(&input);
                about(backend, || {
                    with_lengths(&input, || check(aead.as_dyn(), &input, &wire))
                });
            }
        }
    };
    each_algorithm(|algorithm| check_all(algorithm, usize::MAX));
    about(&COLM0, || check_all(&COLM0, 2048));
}

/// The result of `call` on `len` bytes of garbage, and what they then are. It must not allocate.
fn into_garbage(
    len: usize,
    call: impl FnOnce(&mut [u8]) -> bitlane::aead::Result<usize>,
) -> (Option<usize>, Vec<u8>) {
    let mut output = vec![GARBAGE; len];
    let before = allocations();
    let written = call(&mut output).ok();
    assert_eq!(allocations(), before, "it allocated");
    (written, output)
}

fn and_garbage(bytes: &[u8], spare: usize) -> Vec<u8> {
    [bytes, &vec![GARBAGE; spare]].concat()
}

#[test]
fn it_gives_the_bytes_and_lengths_of_aead() {
    // 2032 bytes are a segment of COLM127.
    let lengths = [0, 1, 16, 47, 2032, 2033, 2048, 4100];
    each_sealed(&lengths, |aead, input, wire| {
        let Input {
            key,
            nonce,
            ad,
            message,
        } = input;
        assert_eq!((aead.key_len(), aead.nonce_len()), (key.len(), nonce.len()));
        assert_eq!(aead.wire_len(message.len()), Some(wire.len()));
        assert_eq!(aead.message_len(wire.len()), Some(message.len()));
        for spare in [0, 40] {
            let seal = |output: &mut [u8]| aead.seal_into(nonce, ad, message, output);
            let (written, output) = into_garbage(wire.len() + spare, seal);
            assert_eq!(written, Some(wire.len()));
            assert_bytes(&output, &and_garbage(wire, spare));

            let open = |output: &mut [u8]| aead.open_into(nonce, ad, wire, output);
            let (written, output) = into_garbage(message.len() + spare, open);
            assert_eq!(written, Some(message.len()));
            assert_bytes(&output, &and_garbage(message, spare));
        }
    });
}

#[test]
fn the_two_lengths_are_inverses() {
    each_sealed(&[0], |aead, _, _| {
        let wire_lens: Vec<_> = (0..4200).map_while(|len| aead.wire_len(len)).collect();
        for wire_len in 0..4200 {
            let expected = wire_lens.binary_search(&wire_len).ok();
            assert_eq!(aead.message_len(wire_len), expected, "{wire_len} bytes");
        }
        assert_eq!(aead.wire_len(usize::MAX), None);
    });
}

#[test]
fn a_bad_length_is_refused_unchanged() {
    each_sealed(&[1, 33, 2033], |aead, input, wire| {
        let Input {
            nonce, ad, message, ..
        } = input;
        let assert_refused = |len, call: &dyn Fn(&mut [u8]) -> _| {
            assert_eq!(into_garbage(len, call), (None, vec![GARBAGE; len]));
        };
        for len in (0..=25).filter(|&len| len != nonce.len()) {
            let nonce = &[0; 25][..len];
            assert_refused(wire.len(), &|out| aead.seal_into(nonce, ad, message, out));
            assert_refused(wire.len(), &|out| aead.open_into(nonce, ad, wire, out));
        }
        for len in [0, message.len(), wire.len() - 1] {
            assert_refused(len, &|out| aead.seal_into(nonce, ad, message, out));
        }
        for len in [0, message.len() - 1] {
            assert_refused(len, &|out| aead.open_into(nonce, ad, wire, out));
        }
        for len in 0..aead.wire_len(0).unwrap() {
            assert_refused(40, &|out| aead.open_into(nonce, ad, &wire[..len], out));
        }
    });
}

#[test]
fn colm0_refuses_a_message_past_its_limit_unchanged() {
    let input = COLM0.input(5, 2049);
    let (keyed, wire) = ((COLM0.new)(&input.key), (COLM0.reference)(&input));
    let View::Aead(aead) = keyed.view() else {
        unreachable!()
    };
    let (aead, nonce, ad) = (aead.as_dyn(), &input.nonce, &input.ad);
    let sealed = into_garbage(3000, |out| aead.seal_into(nonce, ad, &input.message, out));
    let opened = into_garbage(3000, |out| aead.open_into(nonce, ad, &wire, out));
    for outcome in [sealed, opened] {
        assert_eq!(outcome, (None, vec![GARBAGE; 3000]));
    }
}

#[test]
fn a_failed_open_leaves_zeros() {
    each_sealed(&[0, 33, 4100], |aead, input, wire| {
        let len = input.message.len();
        for at in [0, wire.len() / 2, wire.len() - 1] {
            let mut forgery = wire.to_vec();
            forgery[at] ^= 1;
            let open = |out: &mut [u8]| aead.open_into(&input.nonce, &input.ad, &forgery, out);
            let (written, output) = into_garbage(len + 40, open);
            assert_eq!(written, None, "a forgery was accepted");
            assert_bytes(&output, &and_garbage(&vec![0; len], 40));
        }
    });
}
