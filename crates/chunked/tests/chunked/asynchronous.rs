//! tokio's traits, with futures that are dropped midway. The model covers the rest of the reader.

use std::io::{self, ErrorKind, SeekFrom};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use bitlane_chunked::suite::DeoxysII256;
use bitlane_chunked::{AsyncReader, AsyncWriter, CHUNK_LEN, Error};
use tokio::io::{AsyncRead, AsyncReadExt, AsyncSeekExt, AsyncWrite, AsyncWriteExt};

use crate::fixtures::{CONTEXT, cause, cipher, message, seal_with, sealer};
use crate::flaky::{BLOCKS, Call, Flaky, WHOLE};

const LEN: usize = 2 * CHUNK_LEN + 100;

/// Pending before every transfer, whether of one byte or of many.
const SCRIPTS: [&[Call]; 3] = [
    &[BLOCKS, Call::AtMost(1)],
    &[BLOCKS, Call::AtMost(7000)],
    &[BLOCKS, BLOCKS, WHOLE],
];

struct Woken(AtomicBool);

impl Wake for Woken {
    fn wake(self: Arc<Self>) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Polls `future` at most so often, and then drops it.
fn poll_times<F: Future>(times: usize, future: F) -> Option<F::Output> {
    let (woken, mut future) = (Arc::new(Woken(AtomicBool::new(false))), pin!(future));
    let waker = Waker::from(woken.clone());
    (0..times).find_map(
        |_| match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => Some(output),
            Poll::Pending => {
                assert!(
                    woken.0.swap(false, Ordering::Relaxed),
                    "nothing would wake the task"
                );
                None
            }
        },
    )
}

pub fn block_on<F: Future>(future: F) -> F::Output {
    poll_times(1 << 20, future).expect("it makes progress")
}

pub fn write_all(writer: &mut (impl AsyncWrite + Unpin), message: &[u8]) -> io::Result<()> {
    block_on(writer.write_all(message))
}

pub fn read_to_end(reader: &mut (impl AsyncRead + Unpin)) -> io::Result<Vec<u8>> {
    let mut message = Vec::new();
    block_on(reader.read_to_end(&mut message)).map(|_| message)
}

fn wire() -> Vec<u8> {
    seal_with(sealer(&cipher::<DeoxysII256>()), &message(LEN))
}

fn writer(script: &[Call]) -> AsyncWriter<Flaky> {
    AsyncWriter::new(
        sealer(&cipher::<DeoxysII256>()),
        Flaky::new(Vec::new(), script),
    )
}

fn reader(script: &[Call]) -> AsyncReader<Flaky> {
    cipher::<DeoxysII256>().async_reader(CONTEXT, Flaky::new(wire(), script))
}

#[test]
fn writes_and_shutdowns_that_are_cancelled_at_every_point_lose_nothing() {
    for script in SCRIPTS {
        let (mut writer, message) = (writer(script), message(LEN));
        for mut piece in message.chunks(5000) {
            while !piece.is_empty() {
                piece = &piece[poll_times(1, writer.write(piece)).map_or(0, Result::unwrap)..];
            }
            poll_times(1, writer.flush()).transpose().unwrap();
        }
        while poll_times(1, writer.shutdown())
            .transpose()
            .unwrap()
            .is_none()
        {}
        let sink = block_on(writer.finish()).unwrap();
        assert!(*sink.file.get_ref() == wire() && sink.shutdowns == 1);
    }
}

#[test]
fn a_message_that_was_given_up_or_failed_cannot_be_ended() {
    let mut cancelled = writer(&[BLOCKS, WHOLE]);
    assert!(poll_times(1, cancelled.write_all(&message(LEN))).is_none());
    let mut failed = writer(&[Call::Fails(ErrorKind::StorageFull), WHOLE, WHOLE, WHOLE]);
    assert!(write_all(&mut failed, &message(LEN)).is_err());
    for mut writer in [cancelled, failed] {
        assert_eq!(cause(block_on(writer.shutdown())), Err(Error::LostWrite));
        let opened = cipher::<DeoxysII256>().open(CONTEXT, writer.get_ref().file.get_ref());
        assert_eq!(
            (opened, writer.get_ref().shutdowns),
            (Err(Error::CutShort), 0)
        );
    }
}

#[test]
fn reads_that_are_cancelled_at_every_point_lose_nothing() {
    for script in SCRIPTS {
        let (mut reader, mut opened, mut piece) = (reader(script), Vec::new(), [0; 5000]);
        loop {
            match poll_times(1, reader.read(&mut piece)).transpose().unwrap() {
                Some(0) => break,
                len => opened.extend_from_slice(&piece[..len.unwrap_or(0)]),
            }
        }
        assert!(opened == message(LEN));
    }
}

#[test]
fn a_seek_that_is_cancelled_at_any_point_takes_effect() {
    let (mut cancelled, target) = (0, CHUNK_LEN + 9);
    let from_the_end = SeekFrom::End(target as i64 - LEN as i64);
    for from in [SeekFrom::Start(target as u64), from_the_end] {
        for (polls, then_seeks) in (1..12).flat_map(|polls| [(polls, false), (polls, true)]) {
            let mut reader = reader(SCRIPTS[1]);
            cancelled += usize::from(poll_times(polls, reader.seek(from)).is_none());
            if then_seeks {
                assert_eq!(block_on(reader.stream_position()).unwrap(), target as u64);
            }
            assert!(read_to_end(&mut reader).unwrap() == message(LEN)[target..]);
        }
    }
    assert!(cancelled > 10 && cancelled < 44);
}
