//! The blocking writer.

use std::io::{self, ErrorKind, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};

use bitlane_chunked::suite::Aes128Gcm;
use bitlane_chunked::{CHUNK_LEN, Error, HEADER_LEN, SEALED_CHUNK_LEN, Writer};

use crate::fixtures::{CONTEXT, cause, cipher, message, pool_of_one, seal_with, sealer};
use crate::flaky::{BLOCKS, Call, Flaky, INTERRUPTED, WHOLE, persist};

fn writer<W: Write>(sink: W) -> Writer<W> {
    Writer::new(sealer(&cipher::<Aes128Gcm>()), sink)
}

fn open(wire: &[u8]) -> Result<Vec<u8>, Error> {
    cipher::<Aes128Gcm>().open(CONTEXT, wire)
}

#[test]
fn short_interrupted_and_blocked_writes_lose_nothing() {
    let (serial, message) = (cipher::<Aes128Gcm>(), message(3 * CHUNK_LEN + 77));
    let wire = seal_with(sealer(&serial), &message);
    let scripts: [&[Call]; 3] = [
        &[BLOCKS, Call::AtMost(1)],
        &[
            Call::AtMost(7),
            INTERRUPTED,
            BLOCKS,
            BLOCKS,
            Call::AtMost(9000),
        ],
        &[WHOLE, BLOCKS],
    ];
    for cipher in [serial.parallel(), serial] {
        for (script, piece) in scripts
            .into_iter()
            .flat_map(|script| [(script, 999), (script, 20_000)])
        {
            let mut writer = Writer::new(sealer(&cipher), Flaky::new(Vec::new(), script));
            for mut piece in message.chunks(piece) {
                while !piece.is_empty() {
                    piece = &piece[persist(|| writer.write(piece)).unwrap()..];
                }
                // A flush that would block need not be repeated.
                let _ = writer.flush();
            }
            persist(|| writer.try_finish()).unwrap();
            assert!(*writer.get_ref().file.get_ref() == wire, "{script:?}");
        }
    }
}

#[test]
fn a_sink_that_blocks_or_fails_while_the_pool_seals_loses_nothing_unseen() {
    let (cipher, message) = (cipher::<Aes128Gcm>().parallel(), message(170 * CHUNK_LEN));
    let wire = seal_with(sealer(&cipher), &message);
    let pool = pool_of_one();
    for mishap in [BLOCKS, Call::Fails(ErrorKind::StorageFull)] {
        for calls in 0..6 {
            let script = [
                vec![Call::AtMost(400_000); calls],
                vec![mishap; 2],
                vec![WHOLE; 9],
            ]
            .concat();
            let mut writer =
                pool.install(|| Writer::new(sealer(&cipher), Flaky::new(Vec::new(), &script)));
            let mut rest = &message[..];
            while let Ok(len @ 1..) = persist(|| writer.write(rest)) {
                rest = &rest[len..];
            }
            let finished = cause(persist(|| writer.try_finish()));
            let sent = writer.get_ref().file.get_ref();
            match mishap {
                Call::Fails(ErrorKind::WouldBlock) => assert!(finished.is_ok() && *sent == wire),
                _ => assert!(finished == Err(Error::LostWrite) && open(sent).is_err()),
            }
        }
    }
}

#[test]
fn after_any_failed_call_the_stream_never_ends() {
    let message = message(3 * CHUNK_LEN + 5);
    for failure in [Call::Fails(ErrorKind::StorageFull), Call::AtMost(0)] {
        for calls in 0..4 {
            let script = [vec![WHOLE; calls], vec![failure], vec![WHOLE; 100]].concat();
            let mut writer = writer(Flaky::new(Vec::new(), &script));
            let error = writer
                .write_all(&message)
                .and_then(|()| writer.try_finish())
                .unwrap_err();
            assert!(matches!(
                error.kind(),
                ErrorKind::StorageFull | ErrorKind::WriteZero
            ));
            assert_eq!(cause(writer.write(b"more")), Err(Error::LostWrite));
            assert_eq!(cause(writer.flush()), Err(Error::LostWrite));
            assert_eq!(cause(writer.try_finish()), Err(Error::LostWrite));
            assert_eq!(open(writer.get_ref().file.get_ref()), Err(Error::CutShort));
        }
    }
}

#[test]
fn a_write_that_would_block_must_be_repeated_before_the_end() {
    let mut writer = writer(Flaky::new(
        Vec::new(),
        &[&[BLOCKS][..], &[WHOLE; 100]].concat(),
    ));
    writer.write_all(&message(CHUNK_LEN)).unwrap();
    assert_eq!(
        writer.write(b"owed").unwrap_err().kind(),
        ErrorKind::WouldBlock
    );
    writer.flush().unwrap();
    assert_eq!(writer.write(b"").unwrap(), 0);
    assert_eq!(cause(writer.try_finish()), Err(Error::LostWrite));

    writer.write_all(b"owed").unwrap();
    assert!(
        open(writer.finish().unwrap().file.get_ref())
            .unwrap()
            .ends_with(b"owed")
    );
}

/// A socket whose timeout has passed gives `WouldBlock` too.
#[test]
fn a_write_all_that_would_block_breaks_the_writer() {
    type WriteText = fn(&mut Writer<Flaky>, &str) -> io::Result<()>;
    let calls: [WriteText; 3] = [
        |writer, text| writer.write_all(text.as_bytes()),
        |writer, text| write!(writer, "{text}"),
        |writer, text| io::copy(&mut text.as_bytes(), writer).map(drop),
    ];
    for call in calls {
        let script = [&[BLOCKS][..], &[WHOLE; 100]].concat();
        let mut writer = writer(Flaky::new(Vec::new(), &script));
        let error = call(&mut writer, &"x".repeat(2 * CHUNK_LEN)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::WouldBlock);
        assert_eq!(cause(call(&mut writer, "next")), Err(Error::LostWrite));
        assert_eq!(cause(writer.try_finish()), Err(Error::LostWrite));
    }
}

#[test]
fn a_sink_that_panics_breaks_the_writer() {
    let mut writer = writer(Flaky::new(Vec::new(), &[Call::Panics, WHOLE, WHOLE]));
    assert!(catch_unwind(AssertUnwindSafe(|| writer.write_all(&message(40_000)))).is_err());
    assert_eq!(cause(writer.write(b"more")), Err(Error::LostWrite));
    assert_eq!(cause(writer.try_finish()), Err(Error::LostWrite));
}

#[test]
fn a_flush_passes_on_whole_chunks_and_a_drop_no_end() {
    let serial = cipher::<Aes128Gcm>();
    for cipher in [serial.parallel(), serial] {
        for len in [0, 1, CHUNK_LEN, 2 * CHUNK_LEN + 1] {
            let mut wire = Vec::new();
            let mut writer = cipher.writer(CONTEXT, &mut wire).unwrap();
            writer
                .write_all(&message(len))
                .and_then(|()| writer.flush())
                .unwrap();
            drop(writer);
            assert_eq!(wire.len(), HEADER_LEN + len / CHUNK_LEN * SEALED_CHUNK_LEN);
            assert_eq!(open(&wire), Err(Error::CutShort));
        }
    }
}

#[test]
fn a_stream_ends_once() {
    let mut writer = writer(Vec::new());
    writer.write_all(b"text").unwrap();
    writer
        .try_finish()
        .and_then(|()| writer.try_finish())
        .and_then(|()| writer.flush())
        .unwrap();
    assert_eq!(cause(writer.write(b"more")), Err(Error::Finished));
    assert_eq!(open(writer.get_ref()).unwrap(), b"text");
}
