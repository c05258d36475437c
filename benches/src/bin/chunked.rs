//! Checks `chunked` against its targets: the memory of a stream of 10 GiB, the time of `Writer` and
//! `Reader` beside the bare AEAD, and the gain from a second thread. An argument runs only that part:
//! `memory`, `streams` or `threads`.

use bitlane::aead::{AeadInOut, Nonce, consts::U16, inout::InOutBuf};
use bitlane::chunked::{CHUNK_LEN, Chunked, KeyInit, SEALED_CHUNK_LEN, Suite, suite, wire_len};
use bitlane::{deoxys, gcm};
use bitlane_benches::verdicts::{peak_memory, report};
use std::hint::black_box;
use std::io::{self, Read, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

const LONG_STREAM: u64 = 10 << 30;
const MEMORY_LIMIT_MIB: f64 = 4.0;
const TIME_LIMIT: f64 = 1.2;
const THREAD_GAIN: f64 = 1.7;

/// Short enough to stay in the cache, where a copy hides behind nothing.
const STREAM: usize = 1 << 20;
/// The target is for the first. The second is that of `io::copy`, and costs one more copy.
const PIECES: [usize; 2] = [64 << 10, 8 << 10];

/// For each comparison.
const DURATION: Duration = Duration::from_millis(400);

fn main() -> io::Result<ExitCode> {
    let part = std::env::args().nth(1);
    let runs = |name| part.as_ref().is_none_or(|part| part == name);
    let mut met = Vec::new();
    // First, since the peak never falls.
    if runs("memory") {
        met.push(report(
            "peak memory for 10 GiB, MiB",
            long_stream()?,
            MEMORY_LIMIT_MIB,
        ));
    }
    if runs("streams") {
        met.extend(streams::<suite::Aes128Gcm, gcm::Aes128Gcm>());
        met.extend(streams::<suite::Aes256Gcm, gcm::Aes256Gcm>());
        met.extend(streams::<suite::DeoxysII256, deoxys::DeoxysII256>());
    }
    if runs("threads") {
        met.extend(threads::<suite::Aes128Gcm>());
        met.extend(threads::<suite::Aes256Gcm>());
        met.extend(threads::<suite::DeoxysII256>());
    }
    match met.is_empty() {
        true => Err(io::Error::other(
            "usage: chunked [memory | streams | threads]",
        )),
        false => Ok(ExitCode::from(u8::from(met.contains(&false)))),
    }
}

/// The process's peak after sealing into a pipe and opening from it.
fn long_stream() -> io::Result<f64> {
    let cipher = Chunked::<suite::DeoxysII256>::new(&Default::default());
    let (source, sink) = io::pipe()?;
    let mut writer = cipher.writer(b"", sink)?;
    let sealing = std::thread::spawn(move || {
        io::copy(&mut io::repeat(1).take(LONG_STREAM), &mut writer)?;
        writer.finish().map(drop)
    });
    let opened = io::copy(&mut cipher.reader(b"", source)?, &mut io::sink())?;
    sealing.join().unwrap()?;
    assert_eq!(opened, LONG_STREAM);
    peak_memory()
}

/// A message and its wire, each with room to be made again from the other.
struct Buffers {
    message: Vec<u8>,
    wire: Vec<u8>,
}

impl Buffers {
    fn new(len: usize) -> Self {
        let wire = vec![1; wire_len(len as u64).unwrap() as usize];
        Self {
            message: vec![1; len],
            wire,
        }
    }

    fn write<S: Suite>(&mut self, cipher: &Chunked<S>, piece: usize) {
        let mut writer = cipher.writer(b"", &mut self.wire[..]).unwrap();
        self.message
            .chunks(piece)
            .for_each(|piece| writer.write_all(piece).unwrap());
        writer.finish().unwrap();
    }

    fn read<S: Suite>(&mut self, cipher: &Chunked<S>, piece: usize) {
        let mut reader = cipher.reader(b"", &self.wire[..]).unwrap();
        self.message
            .chunks_mut(piece)
            .for_each(|piece| reader.read_exact(piece).unwrap());
        assert_eq!(reader.read(&mut [0]).unwrap(), 0);
    }

    fn seal<S: Suite>(&mut self, cipher: &Chunked<S>) {
        cipher
            .seal_into(b"", &self.message, &mut self.wire)
            .unwrap();
    }

    fn open<S: Suite>(&mut self, cipher: &Chunked<S>) {
        cipher
            .open_into(b"", &self.wire, &mut self.message)
            .unwrap();
    }

    /// What a slice does as a source, which no reader can avoid. As a sink it takes about as long.
    fn copy(&self, buffer: &mut [u8]) {
        let mut source = &self.wire[..];
        while source.read(black_box(&mut *buffer)).unwrap() > 0 {}
    }

    /// The AEAD alone, on each chunk, straight from one buffer to the other.
    fn bare<A: AeadInOut<TagSize = U16>>(&mut self, aead: &A, seals: bool) {
        let nonce = &Nonce::<A>::default();
        let sealed = self.wire.chunks_mut(SEALED_CHUNK_LEN);
        for (message, sealed) in self.message.chunks_mut(CHUNK_LEN).zip(sealed) {
            let (ciphertext, tag) = sealed.split_last_chunk_mut::<16>().unwrap();
            if seals {
                let buffer = InOutBuf::new(message, ciphertext).unwrap();
                *tag = aead
                    .encrypt_inout_detached(nonce, b"", buffer)
                    .unwrap()
                    .into();
            } else {
                let buffer = InOutBuf::new(ciphertext, message).unwrap();
                aead.decrypt_inout_detached(nonce, b"", buffer, (&*tag).into())
                    .unwrap();
            }
        }
    }
}

/// Each stream includes its derivation and its allocations.
fn streams<S: Suite, A: AeadInOut<TagSize = U16> + KeyInit>() -> [bool; 2] {
    let (cipher, aead) = (
        Chunked::<S>::new(&Default::default()),
        A::new(&Default::default()),
    );
    let (mut ours, mut bare) = (Buffers::new(STREAM), Buffers::new(STREAM));
    [("Writer", true), ("Reader", false)].map(|(route, seals)| {
        let [alone, copy, long, short] = fastest(|job| match (job, seals) {
            (0, _) => bare.bare(&aead, seals),
            (1, _) => bare.copy(&mut [0; SEALED_CHUNK_LEN]),
            (_, true) => ours.write(&cipher, PIECES[job - 2]),
            (_, false) => ours.read(&cipher, PIECES[job - 2]),
        });
        let name = format!("{} {route}, times the AEAD", name::<S>());
        let met = report(&name, long / alone, TIME_LIMIT);
        let (speed, copy, short) = (STREAM as f64 / long / 1e9, copy / alone, short / alone);
        println!("    {speed:.1} GB/s; the slice's own copy is {copy:.2} of that; {short:.2} in short pieces");
        met
    })
}

/// The target holds where two copies of the work, on a thread each, gain as much.
fn threads<S: Suite>() -> Vec<bool> {
    type Route<S> = fn(&mut Buffers, &Chunked<S>);
    let routes: [(&str, Route<S>); 4] = [
        ("seal_into", Buffers::seal),
        ("open_into", Buffers::open),
        ("Writer", |buffers, cipher| buffers.write(cipher, 1 << 20)),
        ("Reader", |buffers, cipher| buffers.read(cipher, 1 << 20)),
    ];
    let cipher = &Chunked::<S>::new(&Default::default());
    let (parallel, pool) = (
        cipher.parallel(),
        rayon::ThreadPoolBuilder::new()
            .num_threads(2)
            .build()
            .unwrap(),
    );
    let (mut first, mut second) = (Buffers::new(64 << 20), Buffers::new(64 << 20));
    let check = |(route, run): (&str, Route<S>)| {
        let [one, two, two_copies] = fastest(|job| match job {
            0 => run(&mut first, cipher),
            1 => pool.install(|| run(&mut first, &parallel)),
            _ => _ = pool.join(|| run(&mut first, cipher), || run(&mut second, cipher)),
        });
        let (gain, possible) = (one / two, 2.0 * one / two_copies);
        let verdict = match (gain >= THREAD_GAIN, possible >= THREAD_GAIN) {
            (true, _) => "met",
            (false, true) => "MISSED",
            (false, false) => "void",
        };
        let name = format!("{} {route}, gain of two threads", name::<S>());
        println!(
            "{name:48} {verdict:6} {gain:6.2}  target {THREAD_GAIN}; two copies gain {possible:.2}"
        );
        verdict != "MISSED"
    };
    routes.map(check).into()
}

/// The fewest seconds that `run` took for each job, which take turns.
fn fastest<const JOBS: usize>(mut run: impl FnMut(usize)) -> [f64; JOBS] {
    let (mut best, start) = ([f64::MAX; JOBS], Instant::now());
    while start.elapsed() < DURATION {
        for (job, best) in best.iter_mut().enumerate() {
            let start = Instant::now();
            run(black_box(job));
            *best = best.min(start.elapsed().as_secs_f64());
        }
    }
    best
}

fn name<S: Suite>() -> String {
    let shown = format!("{:?}", Chunked::<S>::new(&Default::default()));
    shown.split(' ').next().unwrap_or_default().into()
}
