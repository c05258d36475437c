//! Known answers, on every backend and through every route.

use std::io::{Read, Write};

use bitlane_chunked::suite::{Aes128Gcm, Aes256Gcm, DeoxysII256};
use bitlane_chunked::{AsyncWriter, Backend, BackendInit, CHUNK_LEN, Chunked, HEADER_LEN};
use bitlane_chunked::{
    SEALED_CHUNK_LEN, Suite, Writer, chunk_count, chunk_offset, message_len, wire_len,
};
use sha2::{Digest, Sha256};
use shake::{ExtendableOutput, Shake128, Update};

use crate::asynchronous::{block_on, read_to_end, write_all};
use crate::fixtures::{CONTEXT, FixedSalt, cipher, message, seal_with, sealer};

/// The lengths of the context and of the message. The sweep of Deoxys-II lacks the last.
#[rustfmt::skip]
const CASES: [(usize, usize); 11] = [
    (0, 0), (5, 0), (0, 1), (200, 17), (9, 16383), (9, 16384), (9, 16385), (9, 32767), (9, 32768),
    (9, 50000), (9, 4210693),
];

/// Checks the SHA-256 of all wires, on each backend that the AEAD `A` has here. A case takes its key,
/// salt, context and message from SHAKE128 of its name.
fn sweep<S: Suite, A: BackendInit>(name: &str, cases: &[(usize, usize)], expected: &str) {
    let key_len = S::key_size();
    let draw = |&(context_len, len): &(usize, usize)| {
        let mut input = vec![0; key_len + 24 + context_len + len];
        let label = format!("public/{name}/{context_len}/{len}");
        Shake128::default()
            .chain(label)
            .finalize_xof_into(&mut input);
        (input, context_len)
    };
    let inputs: Vec<_> = cases.iter().map(draw).collect();

    let has = |backend| A::with_backend(&Default::default(), backend).is_some();
    let (run, skipped): (Vec<_>, Vec<_>) = Backend::available().partition(|&backend| has(backend));
    // Not `eprintln!`, which the test harness would hide.
    let report = format!("{name} runs on {run:?}; its AEAD has no code for {skipped:?}\n");
    std::io::stderr().write_all(report.as_bytes()).unwrap();
    assert_eq!(
        cipher::<S>().backend(),
        A::new(&Default::default()).backend()
    );
    for backend in skipped {
        assert!(Chunked::<S>::with_backend(&Default::default(), backend).is_none());
    }
    for backend in run {
        let mut digest = Sha256::new();
        for (input, context_len) in &inputs {
            let (key, rest) = input.split_at(key_len);
            let (salt, rest) = rest.split_at(24);
            let (context, message) = rest.split_at(*context_len);
            let cipher = Chunked::<S>::with_backend(key.try_into().unwrap(), backend).unwrap();
            assert_eq!(cipher.backend(), backend);
            let wire = seal_with(
                cipher
                    .sealer_with_rng(context, &mut FixedSalt(salt))
                    .unwrap(),
                message,
            );
            assert!(cipher.open(context, &wire).unwrap() == message);
            Digest::update(&mut digest, wire);
        }
        assert_eq!(hex::encode(digest.finalize()), expected, "on {backend}");
    }
}

#[test]
fn sweep_of_cobblestone128() {
    let all = "4977a8be4c0a48b15a9c40eb440c8ce9c059823788ed0ead124118ccee1babbc";
    sweep::<Aes128Gcm, bitlane_gcm::Aes128Gcm>("cobblestone128", &CASES, all);
}

#[test]
fn sweep_of_cobblestone256() {
    let all = "0f53ba9b9099ebbaed44c9c2d278d4f8a8ac0cb11f13c905fa4bf6b803d87a01";
    sweep::<Aes256Gcm, bitlane_gcm::Aes256Gcm>("cobblestone256", &CASES, all);
}

#[test]
fn sweep_of_chunked_deoxys256() {
    let all = "3d1dfb7ded6edf44375b51b90b2fb892b76c0df0287c317c96bbbe007f36acb4";
    sweep::<DeoxysII256, bitlane_deoxys::DeoxysII256>("chunked-deoxys256", &CASES[..10], all);
}

fn assert_every_route<S: Suite>(cipher: &Chunked<S>, message: &[u8], wire: &[u8]) {
    assert!(seal_with(sealer(cipher), message) == wire);
    assert!(cipher.open(CONTEXT, wire).unwrap() == message);
    assert!(
        cipher
            .open(CONTEXT, &cipher.seal(CONTEXT, message).unwrap())
            .unwrap()
            == message
    );

    for piece in [1000, CHUNK_LEN, 3 * CHUNK_LEN + 1, 70 * CHUNK_LEN] {
        let mut writer = Writer::new(sealer(cipher), Vec::new());
        message
            .chunks(piece)
            .for_each(|piece| writer.write_all(piece).unwrap());
        assert!(writer.finish().unwrap() == wire, "in pieces of {piece}");

        let (mut reader, mut opened) = (
            cipher.reader(CONTEXT, wire).unwrap(),
            vec![0xAA; message.len()],
        );
        opened
            .chunks_mut(piece)
            .for_each(|piece| reader.read_exact(piece).unwrap());
        assert!(opened == message && reader.read(&mut [0]).unwrap() == 0);
    }

    let mut writer = AsyncWriter::new(sealer(cipher), Vec::new());
    write_all(&mut writer, message).unwrap();
    assert!(block_on(writer.finish()).unwrap() == wire);
    assert!(read_to_end(&mut cipher.async_reader(CONTEXT, wire)).unwrap() == message);

    let (mut sealer, mut output) = (sealer(cipher), vec![0xAA; wire.len()]);
    let (whole, mut written) = (message.chunks_exact(CHUNK_LEN), 0);
    for chunk in whole.clone() {
        written += sealer.update(chunk, &mut output[written..]).unwrap();
    }
    sealer
        .finish(whole.remainder(), &mut output[written..])
        .unwrap();
    assert!(output == wire);

    let (header, chunks) = wire.split_first_chunk().unwrap();
    let (mut opener, mut written) = (cipher.opener(CONTEXT, header).unwrap(), 0);
    let whole = chunks.chunks_exact(SEALED_CHUNK_LEN);
    for chunk in whole.clone() {
        written += opener.update(chunk, &mut output[written..]).unwrap();
    }
    written += opener
        .finish(whole.remainder(), &mut output[written..])
        .unwrap();
    assert!(output[..written] == *message);

    for (index, sealed) in chunks.chunks(SEALED_CHUNK_LEN).enumerate().rev() {
        let chunk = opener
            .open_chunk(index as u64, sealed, &mut output)
            .unwrap();
        let rest = &message[index * CHUNK_LEN..];
        assert!(*chunk.bytes == rest[..rest.len().min(CHUNK_LEN)]);
        assert_eq!(chunk.is_last, rest.len() < CHUNK_LEN);
    }
}

#[test]
fn every_route_gives_the_same_bytes() {
    fn check<S: Suite>(lengths: &[usize]) {
        // A pool of two has batches of 64 chunks, on any machine.
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap();
        for &len in lengths {
            let (cipher, message) = (cipher::<S>(), message(len));
            let wire = seal_with(sealer(&cipher), &message);
            assert_every_route(&cipher, &message, &wire);
            pool.install(|| assert_every_route(&cipher.parallel(), &message, &wire));
        }
    }
    let edges = [0, 1, CHUNK_LEN - 1, CHUNK_LEN, CHUNK_LEN + 1, 2 * CHUNK_LEN];
    check::<Aes128Gcm>(&edges);
    check::<Aes256Gcm>(&edges);
    check::<DeoxysII256>(&edges);
    check::<DeoxysII256>(&[64 * CHUNK_LEN, 129 * CHUNK_LEN - 1]);
}

#[test]
fn the_lengths_convert_both_ways() {
    for len in (0..3 * CHUNK_LEN as u64).chain([(1 << 52) - 1]) {
        let wire_len = wire_len(len).unwrap();
        assert_eq!(wire_len, 56 + len + 16 * (len / 16384 + 1));
        assert_eq!(message_len(wire_len), Some(len));
        assert_eq!(chunk_count(wire_len), Some(len / 16384 + 1));
    }
    let without_a_tag = |chunk| (0..16).map(move |rest| chunk_offset(chunk).unwrap() + rest);
    let too_long = [56 + (16400 << 38) + 16, u64::MAX];
    for len in (0..HEADER_LEN as u64)
        .chain([0, 1, 5].into_iter().flat_map(without_a_tag))
        .chain(too_long)
    {
        assert_eq!((message_len(len), chunk_count(len)), (None, None));
    }
    assert_eq!(
        [wire_len(1 << 52), wire_len(u64::MAX), chunk_offset(1 << 38)],
        [None; 3]
    );
}

#[test]
fn each_stream_has_its_own_salt() {
    let cipher = cipher::<Aes128Gcm>();
    let writer = || cipher.writer(b"", Vec::new()).unwrap().finish().unwrap();
    let later = || block_on(cipher.async_writer(b"", Vec::new()).unwrap().finish()).unwrap();
    let whole = || cipher.clone().seal(b"", b"").unwrap();
    let wires = [writer(), writer(), later(), later(), whole(), whole()];
    let salts: std::collections::HashSet<_> = wires.iter().map(|wire| &wire[..24]).collect();
    assert_eq!(salts.len(), wires.len());
}
