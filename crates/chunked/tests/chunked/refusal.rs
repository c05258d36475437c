//! Bad input gets an error that names its cause, and no plaintext.

use std::fmt;
use std::io::{ErrorKind, Read};

use bitlane_chunked::rand_core::{TryCryptoRng, TryRng};
use bitlane_chunked::suite::{Aes128Gcm, Aes256Gcm, DeoxysII256};
use bitlane_chunked::{
    CHUNK_LEN, Chunked, Error, HEADER_LEN, KeyInit, SEALED_CHUNK_LEN, Suite, Writer,
};

use crate::fixtures::{CONTEXT, cause, cipher, message, seal_with, sealer};

const fn damaged(chunk: u64, is_last: bool) -> Error {
    Error::Damaged { chunk, is_last }
}

/// Checks a whole open and a reader, which may give only the chunks before the fault.
#[track_caller]
fn assert_refused<S: Suite>(cipher: &Chunked<S>, wire: &[u8], expected: Error) {
    let mut output = vec![0xAA; wire.len()];
    assert_eq!(cipher.open_into(CONTEXT, wire, &mut output), Err(expected));
    let chunks = wire
        .get(HEADER_LEN..)
        .unwrap_or_default()
        .chunks(SEALED_CHUNK_LEN);
    let (place, rest) = output.split_at(chunks.map(|chunk| chunk.len().saturating_sub(16)).sum());
    assert!(place.iter().all(|&byte| byte == 0) && rest.iter().all(|&byte| byte == 0xAA));

    let mut released = Vec::new();
    let result = cipher.reader(CONTEXT, wire).and_then(|mut reader| {
        assert_eq!(cause(reader.read_to_end(&mut released)), Err(expected));
        reader.read(&mut [0])
    });
    assert_eq!(result.as_ref().unwrap_err().kind(), ErrorKind::InvalidData);
    assert_eq!(cause(result), Err(expected));
    let authentic = match expected {
        Error::Damaged { chunk, .. } => chunk as usize,
        Error::CutShort => place.len() / CHUNK_LEN,
        _ => 0,
    };
    assert!(released == message(authentic * CHUNK_LEN));
}

#[test]
fn every_flipped_bit_and_every_other_length_is_refused() {
    fn check<S: Suite>() {
        let cipher = cipher::<S>();
        let wire = seal_with(sealer(&cipher), &message(20));
        for bit in 0..8 * wire.len() {
            let mut changed = wire.clone();
            changed[bit / 8] ^= 1 << (bit % 8);
            let in_header = bit / 8 < HEADER_LEN;
            let expected = if in_header {
                Error::WrongKeyOrContext
            } else {
                damaged(0, true)
            };
            assert_refused(&cipher, &changed, expected);
        }
        for len in (0..wire.len() + 40).filter(|&len| len != wire.len()) {
            let mut changed = wire.clone();
            changed.resize(len, 0);
            let expected = if len < HEADER_LEN + 16 {
                Error::CutShort
            } else {
                damaged(0, true)
            };
            assert_refused(&cipher, &changed, expected);
        }
    }
    check::<Aes128Gcm>();
    check::<Aes256Gcm>();
    check::<DeoxysII256>();
}

#[test]
fn the_first_fault_is_named_on_one_thread_or_many() {
    let at = |chunk: usize| HEADER_LEN + chunk * SEALED_CHUNK_LEN;
    let serial = cipher::<Aes128Gcm>();
    let wire = seal_with(sealer(&serial), &message(60 * CHUNK_LEN));
    for cipher in [serial.parallel(), serial] {
        for chunk in [0, 1, 40, 58] {
            let mut changed = wire.clone();
            changed[at(chunk) + 7] ^= 1;
            changed[at(59)] ^= 1;
            assert_refused(&cipher, &changed, damaged(chunk as u64, false));

            changed = wire.clone();
            changed[at(chunk)..at(chunk + 2)].rotate_left(SEALED_CHUNK_LEN);
            assert_refused(&cipher, &changed, damaged(chunk as u64, false));

            assert_refused(&cipher, &wire[..at(chunk)], Error::CutShort);
            assert_refused(&cipher, &wire[..at(chunk) + 15], Error::CutShort);
            let early_end = [&wire[..at(chunk)], &wire[at(60)..]].concat();
            assert_refused(&cipher, &early_end, damaged(chunk as u64, true));
        }
        assert_refused(&cipher, &wire.repeat(2), damaged(60, false));
    }
}

#[test]
fn another_key_context_suite_or_stream_is_refused() {
    let ours = cipher::<Aes256Gcm>();
    let wire = seal_with(sealer(&ours), b"text");
    let wrong = Error::WrongKeyOrContext;
    assert_refused(&Chunked::<Aes256Gcm>::new(&[1; 32].into()), &wire, wrong);
    assert_refused(&cipher::<DeoxysII256>(), &wire, wrong);
    for context in [&b""[..], b"contex", b"context\0"] {
        assert_refused(&ours, &ours.seal(context, b"text").unwrap(), wrong);
    }
    let other = ours.seal(CONTEXT, b"text").unwrap();
    let spliced = [&wire[..HEADER_LEN], &other[HEADER_LEN..]].concat();
    assert_refused(&ours, &spliced, damaged(0, true));
}

#[test]
fn an_output_one_byte_short_is_left_unchanged() {
    let (cipher, message) = (cipher::<DeoxysII256>(), message(CHUNK_LEN + 5));
    let wire = cipher.seal(CONTEXT, &message).unwrap();
    let mut output = vec![0xAA; wire.len() - 1];
    assert_eq!(
        cipher.seal_into(CONTEXT, &message, &mut output),
        Err(Error::OutputTooSmall)
    );
    let place = &mut output[..message.len() - 1];
    assert_eq!(
        cipher.open_into(CONTEXT, &wire, place),
        Err(Error::OutputTooSmall)
    );
    assert!(output.iter().all(|&byte| byte == 0xAA));
}

#[test]
fn a_sealer_that_refused_input_or_has_ended_seals_nothing_more() {
    let (cipher, chunk) = (cipher::<Aes128Gcm>(), message(CHUNK_LEN));
    let mut wire = vec![0; 2 * CHUNK_LEN];
    for (len, room, error) in [
        (5, wire.len(), Error::NotWholeChunks),
        (CHUNK_LEN, CHUNK_LEN, Error::OutputTooSmall),
    ] {
        let mut sealer = sealer(&cipher);
        assert_eq!(sealer.update(&chunk[..len], &mut wire[..room]), Err(error));
        assert_eq!(sealer.update(&chunk, &mut wire), Err(Error::LostWrite));
        assert_eq!(sealer.finish(b"", &mut wire), Err(Error::LostWrite));
        assert_eq!(
            cause(Writer::new(sealer, Vec::new()).finish()),
            Err(Error::LostWrite)
        );
    }
    let mut sealer = sealer(&cipher);
    sealer.finish(b"one", &mut [0; 100]).unwrap();
    assert_eq!(sealer.finish(b"two", &mut wire), Err(Error::Finished));
    assert_eq!(sealer.update(&chunk, &mut wire), Err(Error::Finished));
    assert!(wire.iter().all(|&byte| byte == 0));
}

#[test]
fn an_opener_stays_failed_in_order_but_not_by_number() {
    let cipher = cipher::<Aes128Gcm>();
    let wire = seal_with(sealer(&cipher), &message(CHUNK_LEN + 5));
    let (header, chunks) = wire.split_first_chunk().unwrap();
    let (first, last) = chunks.split_at(SEALED_CHUNK_LEN);
    let mut output = vec![0; wire.len()];

    let mut opener = cipher.opener(CONTEXT, header).unwrap();
    assert_eq!(
        opener.update(chunks, &mut output),
        Err(Error::NotWholeChunks)
    );
    assert_eq!(
        opener.finish(chunks, &mut output),
        Err(Error::NotWholeChunks)
    );

    let mut opener = cipher.opener(CONTEXT, header).unwrap();
    assert_eq!(opener.finish(last, &mut output), Err(damaged(0, true)));
    assert_eq!(opener.update(first, &mut output), Err(damaged(0, true)));
    let mut open = |chunk, wire| opener.open_chunk(chunk, wire, &mut output).map(drop);
    assert_eq!(open(1, first), Err(damaged(1, false)));
    assert_eq!(open(0, chunks), Err(Error::NotWholeChunks));
    assert_eq!(open(2, &[]), Err(Error::CutShort));
    assert_eq!((open(1, last), open(0, first)), (Ok(()), Ok(())));

    let mut opener = cipher.opener(CONTEXT, header).unwrap();
    opener.finish(chunks, &mut output).unwrap();
    assert_eq!(opener.finish(last, &mut output), Err(Error::Finished));
}

#[test]
fn a_generator_that_fails_starts_no_stream() {
    struct Broken;

    impl TryRng for Broken {
        type Error = fmt::Error;

        fn try_next_u32(&mut self) -> Result<u32, fmt::Error> {
            Err(fmt::Error)
        }

        fn try_next_u64(&mut self) -> Result<u64, fmt::Error> {
            Err(fmt::Error)
        }

        fn try_fill_bytes(&mut self, _: &mut [u8]) -> fmt::Result {
            Err(fmt::Error)
        }
    }

    impl TryCryptoRng for Broken {}

    let sealer = cipher::<Aes128Gcm>().sealer_with_rng(b"", &mut Broken);
    assert_eq!(sealer.unwrap_err(), Error::NoRandomness);
}
