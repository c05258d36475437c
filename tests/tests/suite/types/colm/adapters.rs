//! `Writer` and `Reader`, over pipes that misbehave.

use std::cell::Cell;
use std::io::{self, ErrorKind, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use bitlane::colm::{Reader, StreamError, Writer};

use super::{Case, case};
use crate::harness::assert_bytes;

/// Moves a few bytes a call, and fails two calls in five in ways that can be retried.
struct Flaky<T> {
    inner: T,
    calls: usize,
}

impl<T> Flaky<T> {
    fn new(inner: T) -> Self {
        Self { inner, calls: 0 }
    }

    fn allowance(&mut self, len: usize) -> io::Result<usize> {
        self.calls += 1;
        match self.calls % 5 {
            1 => Err(ErrorKind::Interrupted.into()),
            3 => Err(ErrorKind::WouldBlock.into()),
            _ => Ok(len.min(1 + self.calls * self.calls % 1500)),
        }
    }
}

impl<R: Read> Read for Flaky<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let len = self.allowance(output.len())?;
        self.inner.read(&mut output[..len])
    }
}

impl<W: Write> Write for Flaky<W> {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        let len = self.allowance(input.len())?;
        self.inner.write(&input[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.allowance(0).map(drop)
    }
}

fn retry<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            result => return result,
        }
    }
}

fn writer_of<W: Write>(case: &Case<127>, inner: W) -> Writer<W> {
    Writer::new(case.cipher.sealer(&case.nonce, &case.ad), inner)
}

/// All that reads of `len` bytes hand out, and the segment at which they fail, if any.
fn read_all(case: &Case<127>, wire: impl Read, len: usize) -> (Vec<u8>, Option<u64>) {
    let mut reader = Reader::new(case.cipher.opener(&case.nonce, &case.ad), wire);
    let (mut message, mut buffer) = (Vec::new(), vec![0; len]);
    let mut read = |buffer: &mut [u8]| {
        retry(|| reader.read(buffer)).map_err(|error| {
            assert_eq!(error.kind(), ErrorKind::InvalidData);
            match error.downcast().unwrap() {
                StreamError::Rejected { segment } => segment,
                other => panic!("{other}"),
            }
        })
    };
    loop {
        assert_eq!(read(&mut []), Ok(0));
        match read(&mut buffer) {
            Ok(len @ 1..) => message.extend(&buffer[..len]),
            end => {
                assert_eq!(read(&mut buffer), end, "the end did not last");
                return (message, end.err());
            }
        }
    }
}

#[test]
fn short_and_interrupted_calls_lose_nothing() {
    for len in [0, 1, 2032, 2033, 8 * 2032, 40_000] {
        let case = case::<127>(len);
        for piece in [7, 2031, 2032, 5000, 100_000] {
            let mut writer = writer_of(&case, Flaky::new(Vec::new()));
            let mut rest = &case.message[..];
            while !rest.is_empty() {
                rest = &rest[retry(|| writer.write(&rest[..piece.min(rest.len())])).unwrap()..];
                if piece == 5000 {
                    retry(|| writer.flush()).unwrap();
                    assert!(writer.get_ref().inner.len() + 16 >= len - rest.len());
                }
            }
            retry(|| writer.try_finish()).unwrap();
            retry(|| writer.try_finish()).unwrap();
            assert!(writer.write(b"more").is_err());
            assert_bytes(&writer.get_ref().inner, &case.wire);

            assert!(
                read_all(&case, Flaky::new(&case.wire[..]), piece) == (case.message.clone(), None)
            );
            assert!(read_all(&case, &case.wire[..], piece) == (case.message.clone(), None));
        }
    }
}

#[test]
fn a_reader_hands_out_the_good_segments_and_then_keeps_failing() {
    let case = case::<127>(20_000);
    let mut changed = case.wire.clone();
    changed[3 * 2048] ^= 1;
    let extended = [&case.wire[..], &[0]].concat();
    let wires = [
        (&changed[..], 3),
        (&case.wire[..4096], 1),
        (&case.wire[..4112], 2),
        (&[], 0),
        (&extended, 9),
    ];
    for (wire, segment) in wires {
        for len in [100, 30_000] {
            let good = case.message[..2032 * segment].to_vec();
            assert!(
                read_all(&case, wire, len) == (good, Some(segment as u64)),
                "segment {segment}"
            );
        }
    }
}

#[test]
fn a_dropped_writer_leaves_no_stream_that_opens() {
    for len in [0, 16, 17, 32, 2032, 2033, 2048, 2049, 30_000] {
        let case = case::<127>(len);
        let mut wire = Vec::new();
        {
            let mut writer = writer_of(&case, &mut wire);
            writer.write_all(&case.message).unwrap();
            writer.flush().unwrap();
        }
        assert!(read_all(&case, &wire[..], 4096).1.is_some(), "{len} bytes");
    }
}

/// Only an unoptimised build comes near the limit: there, each move of a value is another copy.
#[test]
fn making_and_cloning_the_adapters_leaves_room_on_a_stack_of_128_kib() {
    let case = case::<127>(100);
    let sealer = case.cipher.sealer(&case.nonce, &case.ad);
    let opener = case.cipher.opener(&case.nonce, &case.ad);
    let wire = io::Cursor::new(case.wire.clone());
    // Boxed, or starting the thread would copy the sealer and the opener several times.
    let make = Box::new(move || {
        let (writer, reader) = (Writer::new(sealer, Vec::new()), Reader::new(opener, wire));
        [(writer.clone(), reader.clone()), (writer, reader)]
    });
    let thread = std::thread::Builder::new().stack_size(96 << 10);
    for (mut writer, mut reader) in thread.spawn(make).unwrap().join().unwrap() {
        io::copy(&mut reader, &mut writer).unwrap();
        assert_bytes(&writer.finish().unwrap(), &case.wire);
    }
}

#[test]
fn a_full_destination_is_an_error() {
    let case = case::<127>(100);
    let mut wire = [0; 115];
    let mut writer = writer_of(&case, &mut wire[..]);
    writer.write_all(&case.message).unwrap();
    assert_eq!(writer.finish().unwrap_err().kind(), ErrorKind::WriteZero);
}

/// Takes everything, but for the next call after `failure` is set.
struct FailsOnce<'a> {
    wire: Vec<u8>,
    failure: &'a Cell<Option<ErrorKind>>,
}

impl Write for FailsOnce<'_> {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        match self.failure.take() {
            None => self.wire.write(input),
            Some(ErrorKind::WriteZero) => Ok(0),
            Some(ErrorKind::Unsupported) => panic!("the inner writer panics"),
            Some(kind) => Err(kind.into()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// A writer that has taken the first 100 bytes, and whose inner writer is about to fail.
fn about_to_fail<'a>(
    case: &Case<127>,
    failure: &'a Cell<Option<ErrorKind>>,
) -> Writer<FailsOnce<'a>> {
    let wire = Vec::new();
    let mut writer = writer_of(case, FailsOnce { wire, failure });
    writer.write_all(&case.message[..100]).unwrap();
    writer
}

#[test]
fn after_a_failed_write_or_flush_every_call_fails() {
    use ErrorKind::{StorageFull, TimedOut, Unsupported, WriteZero};
    let case = case::<127>(40_000);
    for kind in [StorageFull, TimedOut, WriteZero, Unsupported] {
        for flushes in [false, true] {
            let failure = Cell::new(Some(kind));
            let mut writer = about_to_fail(&case, &failure);
            let failed = catch_unwind(AssertUnwindSafe(|| match flushes {
                false => writer.write_all(&case.message[100..]),
                true => writer.flush(),
            }));
            let seen = failed.map_or(Unsupported, |result| result.unwrap_err().kind());
            assert_eq!(seen, kind);

            writer.try_finish().unwrap_err();
            writer.write(b"more").unwrap_err();
            writer.flush().unwrap_err();
            assert!(writer.finish().is_err());
        }
    }
}

#[test]
fn after_would_block_finishing_waits_for_a_write_to_succeed() {
    let (case, failure) = (case::<127>(40_000), Cell::new(Some(ErrorKind::WouldBlock)));
    let mut writer = about_to_fail(&case, &failure);
    let blocked = writer.write(&case.message[100..]).unwrap_err();
    assert_eq!(blocked.kind(), ErrorKind::WouldBlock);

    // Neither of these takes any of the message.
    writer.flush().unwrap();
    assert_eq!(writer.write(b"").unwrap(), 0);
    // A loop that retries on `WouldBlock` must not spin here.
    assert_eq!(writer.try_finish().unwrap_err().kind(), ErrorKind::Other);

    writer.write_all(&case.message[100..]).unwrap();
    assert_bytes(&writer.finish().unwrap().wire, &case.wire);
}

#[test]
fn finishing_can_be_tried_again_after_any_error_of_its_own() {
    for kind in [ErrorKind::WouldBlock, ErrorKind::StorageFull] {
        let (case, failure) = (case::<127>(100), Cell::new(Some(kind)));
        let mut writer = about_to_fail(&case, &failure);
        assert_eq!(writer.try_finish().unwrap_err().kind(), kind);
        assert_bytes(&writer.finish().unwrap().wire, &case.wire);
    }
}

#[test]
fn a_flush_makes_nothing_of_an_open_segment_readable() {
    let case = case::<127>(3000);
    let mut writer = writer_of(&case, Vec::new());
    for (piece, readable) in [(0..2032, 0), (2032..2100, 2032)] {
        writer.write_all(&case.message[piece]).unwrap();
        writer.flush().unwrap();
        assert_eq!(
            read_all(&case, &writer.get_ref()[..], 100).0.len(),
            readable
        );
    }
}
