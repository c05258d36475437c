//! After a drop, nothing in an object depends on a secret. LightMAC's own tests add its resets.

use std::io::{Read, Write};

use bitlane::colm::{Colm127, Reader, Sealer, Writer};
use bitlane::digest::{Key, Mac};
use bitlane::lightmac::{LightMacAes128, LightMacAes128S32, LightMacGift128};
use bitlane::{Backend, BackendInit};
use bitlane_tests::{Algorithm, COUNTER_MODES, Remains, coverage, noise};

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
        // Of several keys, each has its own padding, and so has the object around them.
        let keys = algorithm.family.keys;
        let structs = keys + usize::from(keys > 1);
        Remains::assert_wiped(algorithm.key_len, structs, |seed| {
            (algorithm.remains)(&secret(seed, algorithm.key_len), backend)
        });
        coverage::record("wiping", algorithm, backend);
    });
}

#[test]
fn counter_modes_inside_a_block() {
    for mode in COUNTER_MODES {
        let cipher = named(mode.name)[0];
        for backend in checked_backends(cipher) {
            Remains::assert_wiped(cipher.key_len + 15, 2, |seed| {
                let mut stream = (mode.start)(&secret(seed, cipher.key_len), &[7; 16], backend);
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
            // More bytes wait for their batch than could pass for padding.
            Remains::assert_wiped(32 + 16 + 63, 3, |seed| {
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
    let cases: [(&str, Case); 4] = [
        ("Sealer", &|cipher, message, _| {
            Remains::of::<Sealer>(sealer(&cipher, message))
        }),
        ("Opener", &|cipher, _, wire| {
            let mut opener = cipher.opener(&nonce, b"header");
            _ = opener.update(wire, &mut [0; 6000]).unwrap();
            Remains::of(opener)
        }),
        ("Writer", &|cipher, message, _| {
            let mut writer = Writer::new(sealer(&cipher, b""), std::io::sink());
            writer.write_all(message).unwrap();
            Remains::of(writer)
        }),
        ("Reader", &|cipher, _, wire| {
            // Left with nothing to read, so that it holds no address which differs from run to run.
            let mut reader = Reader::new(cipher.opener(&nonce, b"header"), Drained(Some(wire)));
            reader.read_exact(&mut [0; 5]).unwrap();
            Remains::of(reader)
        }),
    ];
    for backend in checked_backends(named("colm127")[0]) {
        for (name, case) in cases {
            about(format_args!("{name} on {backend}"), || {
                Remains::assert_wiped(16 + 4 * 16, 5, |seed| {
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

/// Gives all its bytes in one read, and then forgets where they were.
struct Drained<'a>(Option<&'a [u8]>);

impl Read for Drained<'_> {
    fn read(&mut self, output: &mut [u8]) -> std::io::Result<usize> {
        self.0.take().unwrap_or_default().read(output)
    }
}

#[test]
#[should_panic = "still depend on a secret"]
fn one_forgotten_block_is_found() {
    Remains::assert_wiped(16, 9, |seed| {
        let forgotten: [u8; 16] = secret(seed, 16).try_into().unwrap();
        Remains::of((keyed::<Colm127>(seed, Backend::Portable), forgotten))
    });
}
