//! What streams allocate, show and leave behind.

use std::hint::black_box;
use std::io::{self, Read, Write};

use bitlane_chunked::suite::{Aes128Gcm, Aes256Gcm, DeoxysII256};
use bitlane_chunked::{
    AsyncReader, AsyncWriter, CHUNK_LEN, Chunked, Opener, Reader, Sealer, Suite, Writer,
};

use crate::asynchronous::write_all;
use crate::fixtures::{CONTEXT, cipher, message, seal_with, sealer};
use crate::heap::{allocations, freed_by};

/// Boxes `value`, and has `end` use it up. What is freed may hold a few addresses and bytes of `wire`.
#[track_caller]
fn assert_wiped<T>(value: T, wire: &[u8], end: impl FnOnce(Box<T>)) {
    let boxed = black_box(Box::new(value));
    let freed = freed_by(|| end(boxed));
    assert!(freed.len() >= size_of::<T>());
    let mut is_wire = vec![false; freed.len()];
    let pieces: std::collections::HashSet<_> = wire.windows(8).collect();
    for (at, _) in freed
        .windows(8)
        .enumerate()
        .filter(|(_, piece)| pieces.contains(piece))
    {
        is_wire[at..at + 8].fill(true);
    }
    let left = freed
        .iter()
        .zip(is_wire)
        .filter(|&(&byte, is_wire)| byte != 0 && !is_wire)
        .count();
    // A stream's own box holds its source or sink, and the address of its state.
    let allowed = if size_of::<T>() < 80 {
        size_of::<T>()
    } else {
        0
    };
    assert!(left <= allowed, "{left} bytes were left");
}

#[test]
fn no_key_and_no_plaintext_is_left_in_freed_memory() {
    fn check<S: Suite>() {
        let (cipher, message) = (cipher::<S>(), message(CHUNK_LEN + 900));
        let wire = &seal_with(sealer(&cipher), &message)[..];
        let mut output = vec![0; wire.len()];

        assert_wiped(cipher.clone(), &[], drop);
        assert_wiped(sealer(&cipher), &[], |mut sealer| {
            _ = sealer.finish(b"", &mut output)
        });
        let (header, chunks) = wire.split_first_chunk().unwrap();
        let opener = cipher.opener(CONTEXT, header).unwrap();
        assert_wiped(opener, &[], |mut opener| {
            _ = opener.finish(chunks, &mut output)
        });

        let ends: [fn(Box<Writer<io::Sink>>); 2] = [drop, |writer| _ = writer.finish().unwrap()];
        for end in ends {
            let mut writer = Writer::new(sealer(&cipher), io::sink());
            message
                .chunks(1000)
                .for_each(|piece| writer.write_all(piece).unwrap());
            assert_wiped(writer, wire, end);
        }
        let mut writer = AsyncWriter::new(sealer(&cipher), tokio::io::sink());
        write_all(&mut writer, &message).unwrap();
        assert_wiped(writer, wire, drop);

        let mut reader = cipher.reader(CONTEXT, wire).unwrap();
        reader.read_exact(&mut [0; 5]).unwrap();
        assert_wiped(reader, wire, |reader| _ = reader.into_inner());
        // Before its header, a reader holds the user's key.
        assert_wiped(cipher.async_reader(&message, wire), wire, drop);

        let freed = freed_by(|| assert!(cipher.open(CONTEXT, &wire[..wire.len() - 1]).is_err()));
        assert!(freed.len() > CHUNK_LEN && freed.iter().all(|&byte| byte == 0));
    }
    check::<Aes128Gcm>();
    check::<Aes256Gcm>();
    check::<DeoxysII256>();
}

#[test]
#[should_panic = "bytes were left"]
fn a_buffer_that_is_not_wiped_is_found() {
    assert_wiped(message(100), &[], drop);
}

#[test]
fn the_core_and_a_running_stream_allocate_nothing() {
    let (cipher, mut message) = (cipher::<DeoxysII256>(), message(5 * CHUNK_LEN));
    let mut wire = cipher.seal(CONTEXT, &message).unwrap();
    let stored = wire.clone();
    let mut writer = cipher.writer(CONTEXT, io::sink()).unwrap();
    let mut reader = cipher.reader(CONTEXT, &stored[..]).unwrap();

    let before = allocations();
    cipher
        .clone()
        .seal_into(CONTEXT, &message, &mut wire)
        .unwrap();
    cipher.open_into(CONTEXT, &wire, &mut message).unwrap();
    io::copy(&mut reader, &mut writer).unwrap();
    writer.finish().unwrap();
    assert_eq!(allocations(), before);
}

#[test]
fn the_types_cross_threads_and_show_no_secret() {
    fn crosses_threads<T: Send + Sync>() {}
    crosses_threads::<(Chunked<DeoxysII256>, Sealer, Opener)>();
    crosses_threads::<(Writer<()>, Reader<()>, AsyncWriter<()>, AsyncReader<()>)>();

    let cipher = cipher::<Aes128Gcm>();
    let shown = format!("{cipher:?}");
    assert!(shown.starts_with("Cobblestone128 { backend: ") && shown.len() < 50);
    let writer = cipher.writer(CONTEXT, Vec::new()).unwrap();
    assert_eq!(
        format!("{:?} {writer:?}", sealer(&cipher)),
        "Sealer { .. } Writer { .. }"
    );
}
