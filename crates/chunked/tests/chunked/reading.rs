//! The blocking reader.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::panic::{AssertUnwindSafe, catch_unwind};

use bitlane_chunked::suite::Aes128Gcm;
use bitlane_chunked::{CHUNK_LEN, Error, HEADER_LEN, SEALED_CHUNK_LEN};
use shake::{ExtendableOutput, Shake128, Update};

use crate::fixtures::{CONTEXT, cause, cipher, message, pool_of_one, seal_with, sealer};
use crate::flaky::{BLOCKS, Call, Flaky, WHOLE, persist};

fn wire(len: usize) -> Vec<u8> {
    seal_with(sealer(&cipher::<Aes128Gcm>()), &message(len))
}

#[test]
fn seeded_inputs_follow_the_model() {
    for seed in 0..1500_u32 {
        let mut data = [0; 200];
        Shake128::default()
            .chain(seed.to_le_bytes())
            .finalize_xof_into(&mut data);
        let outcome = catch_unwind(|| crate::model::check(&data));
        assert!(outcome.is_ok(), "with the seed {seed}");
    }
}

#[test]
fn a_stream_cut_at_any_boundary_has_no_length_and_no_end() {
    let wire = wire(3 * CHUNK_LEN);
    for chunks in 0..=3 {
        let cut = Cursor::new(&wire[..HEADER_LEN + chunks * SEALED_CHUNK_LEN]);
        let mut reader = cipher::<Aes128Gcm>().reader(CONTEXT, cut).unwrap();
        assert_eq!(cause(reader.seek(SeekFrom::End(0))), Err(Error::CutShort));
        for past in [0, 1, CHUNK_LEN as u64, 1 << 60] {
            reader
                .seek(SeekFrom::Start((chunks * CHUNK_LEN) as u64 + past))
                .unwrap();
            assert_eq!(cause(reader.read(&mut [0])), Err(Error::CutShort));
        }
    }
}

#[test]
fn a_range_reads_only_the_chunks_that_it_touches() {
    let (serial, len) = (cipher::<Aes128Gcm>(), 40 * CHUNK_LEN);
    for cipher in [serial.parallel(), serial] {
        let mut reader = cipher
            .reader(CONTEXT, Flaky::new(wire(len), &[WHOLE]))
            .unwrap();
        let mut range = [0; 100];
        // The second and third lie in the chunk where the first ends.
        for start in [21 * CHUNK_LEN - 50, 21 * CHUNK_LEN + 900, 21 * CHUNK_LEN] {
            reader.seek(SeekFrom::Start(start as u64)).unwrap();
            reader.read_exact(&mut range).unwrap();
            assert_eq!(range, message(len)[start..][..100]);
            assert_eq!(
                reader.get_ref().bytes_read,
                HEADER_LEN + 2 * SEALED_CHUNK_LEN
            );
        }
    }
}

#[test]
fn an_error_of_the_source_is_passed_on_and_loses_nothing() {
    let script = [WHOLE, Call::AtMost(9000), Call::Fails(ErrorKind::TimedOut)];
    let source = Flaky::new(wire(50_000), &script);
    let mut reader = cipher::<Aes128Gcm>().reader(CONTEXT, source).unwrap();
    let (mut opened, mut errors) = (Vec::new(), 0);
    while let Err(error) = reader.read_to_end(&mut opened) {
        assert_eq!(
            (error.kind(), Error::from_io(&error)),
            (ErrorKind::TimedOut, None)
        );
        errors += 1;
    }
    assert!(opened == message(50_000) && errors > 1);
}

#[test]
fn reading_ahead_of_the_pool_loses_no_byte_and_no_error() {
    let (cipher, len) = (cipher::<Aes128Gcm>().parallel(), 170 * CHUNK_LEN);
    let (wire, message) = (wire(len), message(len));
    let pool = pool_of_one();
    for mishap in [
        BLOCKS,
        Call::AtMost(20_000),
        Call::Fails(ErrorKind::TimedOut),
    ] {
        for calls in 1..5 {
            let script = [vec![WHOLE; calls], vec![mishap], vec![WHOLE; 100]].concat();
            let source = Flaky::new(wire.clone(), &script);
            let mut reader = pool.install(|| cipher.reader(CONTEXT, source)).unwrap();
            let (mut opened, mut filled, mut errors) = (vec![0; len + 1], 0, 0);
            loop {
                match persist(|| reader.read(&mut opened[filled..])) {
                    Ok(0) => break,
                    Ok(len) => filled += len,
                    Err(_) => errors += 1,
                }
                assert!(errors < 2);
            }
            assert!(opened[..filled] == message);
            assert_eq!(
                errors == 1,
                matches!(mishap, Call::Fails(ErrorKind::TimedOut))
            );
        }
    }
}

#[test]
fn a_source_that_panics_while_the_pool_opens_misplaces_no_byte() {
    let (cipher, len) = (cipher::<Aes128Gcm>().parallel(), 70 * CHUNK_LEN);
    // The header, then 1, 1, 2, 4, 8, 16 and 32 chunks. The next read runs while those 32 open.
    let script = [vec![WHOLE; 8], vec![Call::Panics], vec![WHOLE; 100]].concat();
    let source = Flaky::new(wire(len), &script);
    let mut reader = pool_of_one().install(|| cipher.reader(CONTEXT, source).unwrap());
    let mut piece = [0; 4096];
    let read_all = || while reader.read(&mut piece).unwrap() > 0 {};
    assert!(catch_unwind(AssertUnwindSafe(read_all)).is_err());
    assert_eq!(reader.stream_position().unwrap(), 32 * CHUNK_LEN as u64);

    reader.seek(SeekFrom::Current(-4096)).unwrap();
    let mut rest = Vec::new();
    reader.read_to_end(&mut rest).unwrap();
    assert!(rest == message(len)[32 * CHUNK_LEN - 4096..]);
}

/// It ends once after `first`, and then goes on.
struct Resuming<'a> {
    first: Option<&'a [u8]>,
    rest: &'a [u8],
}

impl Read for Resuming<'_> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let len = self.first.as_mut().unwrap_or(&mut self.rest).read(output)?;
        self.first = self.first.filter(|_| len > 0);
        Ok(len)
    }
}

#[test]
fn a_failure_stays_even_if_the_source_goes_on() {
    let wire = wire(CHUNK_LEN + 5);
    let (first, rest) = wire.split_at(HEADER_LEN + SEALED_CHUNK_LEN);
    let source = Resuming {
        first: Some(first),
        rest,
    };
    let mut reader = cipher::<Aes128Gcm>().reader(CONTEXT, source).unwrap();
    for _ in 0..3 {
        assert_eq!(
            cause(reader.read_to_end(&mut Vec::new())),
            Err(Error::CutShort)
        );
    }
}

#[test]
fn a_seek_that_is_given_up_never_leads_to_wrong_bytes_or_a_false_end() {
    let mut lost = 0;
    for calls in 1..8 {
        let script = [vec![WHOLE; calls], vec![BLOCKS], vec![WHOLE; 100]].concat();
        let source = Flaky::new(wire(40_000), &script);
        let mut reader = cipher::<Aes128Gcm>().reader(CONTEXT, source).unwrap();
        if reader.seek(SeekFrom::End(-30_000)).is_ok() {
            continue;
        }
        let mut opened = Vec::new();
        if let Err(error) = cause(reader.read_to_end(&mut opened)) {
            assert_eq!((error, opened.len()), (Error::LostPosition, 0));
            lost += 1;
            reader.rewind().unwrap();
            reader.read_to_end(&mut opened).unwrap();
        }
        assert!(opened == message(40_000));
    }
    assert!(lost > 0);
}
