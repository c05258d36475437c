//! Times `encrypt_in_place` beside RustCrypto's, and fails if a target is missed.

use std::hint::black_box;

use bitlane::aead::{AeadInOut, Key, KeyInit, Nonce};
use bitlane::{Backend, BackendInit};
use bitlane_wasm::{print, seconds};

/// The length at which the targets hold.
const LONG: usize = 16 << 10;
const LENGTHS: [usize; 3] = [64, 1500, LONG];

/// A sample seals about this many bytes, which is long beside a call to the clock.
const SAMPLE_BYTES: usize = 16 << 10;
/// Long enough for the engine to have optimised the code, which it does while that runs.
const SECONDS_PER_ROW: f64 = 0.6;

/// What a target compares the fastest backend with.
#[derive(Clone, Copy, Debug)]
enum Yardstick {
    Portable,
    RustCrypto,
}

fn main() {
    use Yardstick::{Portable, RustCrypto};
    use bitlane::{chacha20poly1305::ChaCha20Poly1305, deoxys::DeoxysII128, gcm::Aes128Gcm};

    bitlane_wasm::start();
    let targets = match cfg!(target_feature = "simd128") {
        true => [(0.6, RustCrypto), (0.6, RustCrypto), (0.5, Portable)],
        false => [(1.0, RustCrypto); 3],
    };
    let fastest = Backend::available().last().unwrap();
    print(&format!("MB/s of {fastest}, portable and RustCrypto"));
    let met = [
        race::<Aes128Gcm, aes_gcm::Aes128Gcm>("AES-128-GCM", targets[0]),
        race::<ChaCha20Poly1305, chacha20poly1305::ChaCha20Poly1305>(
            "ChaCha20-Poly1305",
            targets[1],
        ),
        race::<DeoxysII128, deoxys::DeoxysII128>("Deoxys-II-128", targets[2]),
    ];
    assert!(!met.contains(&false), "a target was missed");
}

/// Prints a row for each length, and says whether the time is at most `limit` of the yardstick's.
fn race<Ours, Theirs>(name: &str, (limit, yardstick): (f64, Yardstick)) -> bool
where
    Ours: AeadInOut + BackendInit,
    Theirs: AeadInOut + KeyInit,
{
    let key = black_box(Key::<Ours>::default());
    let fastest = Ours::new(&key);
    let portable = Ours::with_backend(&key, Backend::Portable).unwrap();
    let peer = Theirs::new(&black_box(Key::<Theirs>::default()));

    let mut met = true;
    for len in LENGTHS {
        // The samples alternate, so that all meet the same neighbours, and the fastest of each counts.
        let (mut speeds, end) = ([0_f64; 3], seconds() + SECONDS_PER_ROW);
        while seconds() < end {
            let samples = [
                sample(&fastest, len),
                sample(&portable, len),
                sample(&peer, len),
            ];
            speeds = std::array::from_fn(|i| speeds[i].max(samples[i]));
        }
        let [fastest, portable, peer] = speeds;
        let mut row = format!("{name:18}{len:6} B{fastest:6.0}{portable:6.0}{peer:6.0}");
        if len == LONG {
            let ratio = match yardstick {
                Yardstick::Portable => portable / fastest,
                Yardstick::RustCrypto => peer / fastest,
            };
            met = ratio <= limit;
            row += &format!("   {ratio:.2} of the time of {yardstick:?}; the target is {limit}");
        }
        print(&row);
    }
    met
}

/// The speed of a few seals of `len` bytes, in MB/s.
#[inline(never)]
fn sample<A: AeadInOut>(aead: &A, len: usize) -> f64 {
    let (nonce, calls) = (Nonce::<A>::default(), SAMPLE_BYTES / len);
    let mut buffer = vec![0; len + 16];
    let start = seconds();
    for _ in 0..calls {
        buffer.truncate(len);
        aead.encrypt_in_place(black_box(&nonce), &[], black_box(&mut buffer))
            .unwrap();
    }
    (calls * len) as f64 / (seconds() - start) / 1e6
}
