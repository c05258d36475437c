//! What COLM has beyond the traits: any interval, lengths, slices and streams.

mod adapters;
mod intervals;
mod streams;

use bitlane::colm::{Colm, Nonce};
use bitlane::{Backend, BackendInit};
use bitlane_tests::{Input, noise, reference};

/// A message under a key on one backend, and its wire by the naive reference.
struct Case<const TAU: usize> {
    cipher: Colm<TAU>,
    nonce: Nonce,
    ad: Vec<u8>,
    message: Vec<u8>,
    wire: Vec<u8>,
}

/// A message of `len` bytes, on each backend that COLM has here.
fn cases<const TAU: usize>(len: usize) -> Vec<Case<TAU>> {
    let mut input = Input::default();
    let mut fill = noise((TAU << 24 | len) as u64);
    for (field, len) in input.fields().into_iter().zip([16, 8, len % 23, len]) {
        field.resize(len, 0);
        fill(field);
    }
    let wire = reference::colm::seal::<TAU>(&input);
    let key = input.key[..].try_into().unwrap();
    let case = |cipher| Case {
        cipher,
        nonce: input.nonce[..].try_into().unwrap(),
        ad: input.ad.clone(),
        message: input.message.clone(),
        wire: wire.clone(),
    };
    let ciphers = Backend::available().filter_map(|backend| Colm::with_backend(key, backend));
    ciphers.map(case).collect()
}

/// The same on the fastest backend alone, for checks of code that no backend has a part in.
fn case<const TAU: usize>(len: usize) -> Case<TAU> {
    cases(len).pop().unwrap()
}

fn is_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}
