//! After a drop, nothing in an object depends on a secret. LightMAC's own tests add its resets,
//! and `freed.rs` the adapters, whose secrets are boxed.

use bitlane::colm::{Colm127, Sealer};
use bitlane::digest::{Key, Mac};
use bitlane::lightmac::{LightMacAes128, LightMacAes128S32, LightMacGift128};
use bitlane::{Backend, BackendInit};
use bitlane_tests::{Algorithm, COUNTER_MODES, Remains, noise, run::coverage};

use crate::harness::{about, checked_backends, each_backend, named};

fn secret(seed: u64, len: usize) -> Vec<u8> {
    let mut bytes = vec![0; len];
    noise(seed)(&mut bytes);
    bytes
}

fn keyed<T: BackendInit>(seed: u64, backend: Backend) -> T {
    let key = Key::<T>::try_from(&secret(seed, T::key_size())[..]).unwrap();
    T::with_backend(&key, backend).unwrap()
}

#[test]
fn keys_and_their_tables() {
    each_backend(|algorithm, backend| {
        Remains::assert_wiped(algorithm.key_len, |seed| {
            (algorithm.remains)(&secret(seed, algorithm.key_len), backend)
        });
        coverage::record("wiping", algorithm, backend);
    });
}

#[test]
fn counter_modes_inside_a_block() {
    for mode in COUNTER_MODES {
        let cipher = mode.algorithm();
        for backend in checked_backends(cipher) {
            Remains::assert_wiped(cipher.key_len + 15, |seed| {
                let (key, iv) = (secret(seed, cipher.key_len), vec![7; mode.iv_len]);
                let mut stream = (mode.start)(&key, &iv, backend);
                stream.apply_keystream(&mut [0]);
                stream.remains()
            });
        }
    }
}

#[test]
fn macs_inside_a_message() {
    fn check<T: Mac + BackendInit>() {
        for backend in checked_backends(Algorithm::find::<T>()) {
            Remains::assert_wiped(32 + 16 + 63, |seed| {
                let mac = keyed::<T>(seed, backend).chain_update(secret(!seed, 1663));
                Remains::of(mac)
            });
        }
    }
    check::<LightMacAes128>();
    check::<LightMacAes128S32>();
    check::<LightMacGift128>();
}

#[test]
fn colm_streams_inside_a_message() {
    let nonce = [1; 8].into();
    let sealer = |cipher: &Colm127, message: &[u8]| {
        let mut sealer = cipher.sealer(&nonce, b"header");
        _ = sealer.update(message, &mut [0; 6000]).unwrap();
        sealer
    };
    type Case<'a> = &'a dyn Fn(Colm127, &[u8], &[u8]) -> Remains;
    let cases: [(&str, Case); 2] = [
        ("Sealer", &|cipher, message, _| {
            Remains::of::<Sealer>(sealer(&cipher, message))
        }),
        ("Opener", &|cipher, _, wire| {
            let mut opener = cipher.opener(&nonce, b"header");
            _ = opener.update(wire, &mut [0; 6000]).unwrap();
            Remains::of(opener)
        }),
    ];
    for backend in checked_backends(named("colm127")[0]) {
        for (name, case) in cases {
            about(format_args!("{name} on {backend}"), || {
                Remains::assert_wiped(16 + 4 * 16, |seed| {
                    let (cipher, message) = (keyed::<Colm127>(seed, backend), secret(!seed, 5005));
                    let mut wire = vec![0; Colm127::wire_len(message.len()).unwrap()];
                    cipher
                        .seal_into(&nonce, b"header", &message, &mut wire)
                        .unwrap();
                    case(cipher, &message, &wire)
                });
            });
        }
    }
}

#[test]
#[should_panic = "still depend on a secret"]
fn one_forgotten_block_is_found() {
    Remains::assert_wiped(16, |seed| {
        let forgotten: [u8; 16] = secret(seed, 16).try_into().unwrap();
        Remains::of((keyed::<Colm127>(seed, Backend::Portable), forgotten))
    });
}

#[test]
#[should_panic = "still depend on a secret"]
fn padding_outside_a_wiped_part_is_found() {
    #[repr(C)]
    struct Padded(Colm127, u8);
    Remains::assert_wiped(16, |seed| {
        Remains::of(std::hint::black_box(Padded(
            keyed(seed, Backend::Portable),
            0,
        )))
    });
}
