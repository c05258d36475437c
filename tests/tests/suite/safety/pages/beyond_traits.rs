//! The same fences around batches, counter modes, and COLM's intermediate tags and streams.

use bitlane::colm::{Colm127, Opener, Sealer};
use bitlane::deoxys::DeoxysII128;
use bitlane::sundae::{SundaeAes0, SundaeGift0};
use bitlane::{AeadBatch, BackendInit, BatchMessage};
use bitlane_tests::{Algorithm, COUNTER_MODES};

use super::Mapping;
use crate::harness::{assert_bytes, checked_backends};

fn both_ends(lengths: impl Iterator<Item = usize>) -> impl Iterator<Item = (usize, bool)> {
    lengths.flat_map(|len| [(len, true), (len, false)])
}

#[test]
fn counter_modes() {
    let mut page = Mapping::fenced();
    // Each kernel once.
    let sample = ["aes128", "camellia128", "chacha20-poly1305"];
    for mode in COUNTER_MODES.iter().filter(|m| sample.contains(&m.name)) {
        for backend in checked_backends(mode.algorithm()) {
            let start = || (mode.start)(&mode.key(), &vec![7; mode.iv_len], backend);
            let mut expected = [0; 16 * 33];
            start().apply_keystream(&mut expected);
            for (len, at_end) in both_ends(0..=expected.len()) {
                let bytes = page.place(&expected[..len], at_end);
                start().apply_keystream(bytes);
                assert_bytes(bytes, &vec![0; len]);
            }
        }
    }
}

#[test]
fn batches() {
    fn check<T: AeadBatch + BackendInit>() {
        let algorithm = Algorithm::find::<T>();
        let mut pages = [(); 17].map(|()| [Mapping::fenced(), Mapping::fenced()]);
        for backend in checked_backends(algorithm) {
            let (key, nonce) = (Default::default(), Default::default());
            let cipher = T::with_backend(&key, backend).unwrap();
            for (len, at_end) in both_ends(0..=48) {
                let bytes = vec![9; len];
                let mut tags = vec![Default::default(); pages.len()];
                let mut messages = Vec::new();
                for ([ad, buffer], tag) in pages.iter_mut().zip(&mut tags) {
                    let (ad, buffer) = (ad.place(&bytes, at_end), buffer.place(&bytes, at_end));
                    messages.push(BatchMessage::new(&cipher, &nonce, ad, buffer, tag));
                }
                T::encrypt_batch(&mut messages);
                T::decrypt_batch(&mut messages);
                assert!(messages.iter().all(|message| message.result.is_ok()));
            }
        }
    }
    check::<DeoxysII128>();
    check::<SundaeAes0>();
    check::<SundaeGift0>();
}

#[test]
fn colm_past_an_intermediate_tag() {
    let algorithm = Algorithm::find::<Colm127>();
    let [mut first, mut second] = [(); 2].map(|()| Mapping::fenced());
    for backend in checked_backends(algorithm) {
        let cipher = Colm127::with_backend(&[1; 16].into(), backend).unwrap();
        let nonce = [2; 8].into();
        for (len, at_end) in both_ends(2016..=2080) {
            let message = algorithm.input(0, len).message;
            let plain = first.place(&message, at_end);
            let wire = second.place(&vec![0; Colm127::wire_len(len).unwrap()], at_end);
            cipher.seal_into(&nonce, b"", plain, wire).unwrap();
            cipher.open_into(&nonce, b"", wire, plain).unwrap();
            assert_bytes(plain, &message);

            let mut output = vec![0; 2 * len + Sealer::MIN_OUTPUT + Opener::MIN_OUTPUT];
            let mut sealer = cipher.sealer(&nonce, b"");
            let written = sealer.update(plain, &mut output).unwrap().written;
            let written = written + sealer.finish(&mut output[written..]).unwrap();
            assert_bytes(&output[..written], wire);
            let mut opener = cipher.opener(&nonce, b"");
            let written = opener.update(wire, &mut output).unwrap().written;
            let written = written + opener.finish(&mut output[written..]).unwrap();
            assert_bytes(&output[..written], &message);
        }
    }
}
