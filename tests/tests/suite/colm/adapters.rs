//! `Writer` and `Reader`, over pipes that misbehave.

use std::io::{self, ErrorKind, Read, Write};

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

#[test]
fn a_full_destination_is_an_error() {
    let case = case::<127>(100);
    let mut wire = [0; 115];
    let mut writer = writer_of(&case, &mut wire[..]);
    writer.write_all(&case.message).unwrap();
    assert_eq!(writer.finish().unwrap_err().kind(), ErrorKind::WriteZero);
}
