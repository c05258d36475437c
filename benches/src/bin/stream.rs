//! Checks COLM127's `Writer` and `Reader` on 1 GiB: their peak memory, and their time in memory
//! beside the one-shot calls. The second part needs 3 GiB.

use bitlane::colm::{Colm127, KeyInit, Nonce, Reader, Writer};
use bitlane_benches::verdicts::{self, report};
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::Instant;

const LEN: usize = 1 << 30;
const PIECE: usize = 64 << 10;
const MEMORY_LIMIT_MIB: f64 = 16.0;
const TIME_LIMIT: f64 = 1.3;

fn main() -> io::Result<ExitCode> {
    let (cipher, nonce) = (Colm127::new(&[7; 16].into()), Nonce::default());
    let mut met = report(
        "peak memory, MiB",
        peak_memory(&cipher, &nonce)?,
        MEMORY_LIMIT_MIB,
    );

    let message = vec![1; LEN];
    let mut wire = vec![1; Colm127::wire_len(LEN).unwrap()];
    let sealing = time_ratio(|streamed| {
        if streamed {
            let mut writer = Writer::new(cipher.sealer(&nonce, b""), &mut wire[..]);
            message
                .chunks(PIECE)
                .for_each(|piece| writer.write_all(piece).unwrap());
            writer.finish().unwrap();
        } else {
            cipher.seal_into(&nonce, b"", &message, &mut wire).unwrap();
        }
    });
    met &= report("Writer, times seal_into", sealing, TIME_LIMIT);

    let mut opened = vec![2; LEN];
    let opening = time_ratio(|streamed| {
        if streamed {
            let mut reader = Reader::new(cipher.opener(&nonce, b""), &wire[..]);
            opened
                .chunks_mut(PIECE)
                .for_each(|piece| reader.read_exact(piece).unwrap());
            assert_eq!(reader.read(&mut [0]).unwrap(), 0);
        } else {
            cipher.open_into(&nonce, b"", &wire, &mut opened).unwrap();
        }
    });
    assert!(opened == message);
    met &= report("Reader, times open_into", opening, TIME_LIMIT);
    Ok(if met {
        ExitCode::SUCCESS
    } else {
        ExitCode::FAILURE
    })
}

/// The process's peak after sealing into a pipe and opening from it. Needs Linux.
fn peak_memory(cipher: &Colm127, nonce: &Nonce) -> io::Result<f64> {
    let (source, sink) = io::pipe()?;
    let mut writer = Writer::new(cipher.sealer(nonce, b""), sink);
    let sealing = std::thread::spawn(move || {
        io::copy(&mut io::repeat(1).take(LEN as u64), &mut writer)?;
        writer.finish().map(drop)
    });
    let opened = io::copy(
        &mut Reader::new(cipher.opener(nonce, b""), source),
        &mut io::sink(),
    )?;
    sealing.join().unwrap()?;
    assert_eq!(opened, LEN as u64);

    verdicts::peak_memory()
}

/// The best time of `run(true)` over the best of `run(false)`, taken in turns.
fn time_ratio(mut run: impl FnMut(bool)) -> f64 {
    let mut best = [f64::MAX; 2];
    for turn in 0..6 {
        let start = Instant::now();
        run(turn % 2 == 1);
        best[turn % 2] = best[turn % 2].min(start.elapsed().as_secs_f64());
    }
    best[1] / best[0]
}
