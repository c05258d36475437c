//! Nothing allocates, apart from the `Aead` methods that return a `Vec`, COLM's adapters, and
//! COLM's `encrypt_in_place` on long messages.

use bitlane::aead::arrayvec::ArrayVec;
use bitlane_tests::adapter::View;
use bitlane_tests::adapter::aead::{Aead, Api, Header};
use bitlane_tests::adapter::batch::Call;
use bitlane_tests::adapter::mac::{Check, Mac, Route};
use bitlane_tests::{Input, Shape};

use crate::harness::each_backend;
use crate::heap::allocations;
use crate::types::batches::each_key_set;

#[test]
fn nothing_allocates() {
    each_backend(|algorithm, backend| {
        for len in [1, 53] {
            let mut input = match algorithm.shape {
                Shape::Cipher { .. } => algorithm.input(0, len),
                Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => {
                    algorithm.input(len * len, 2 * len * len)
                }
            };
            let before = allocations();
            let keyed = algorithm.keyed(&input.key, backend).duplicate();
            match keyed.view() {
                View::Cipher(cipher) => {
                    let blocks = &mut input.message[..];
                    for &call in cipher.calls() {
                        cipher.encrypt_data(call, &input.nonce, blocks.into());
                        cipher.decrypt_data(call, &input.nonce, blocks.into());
                    }
                }
                View::Aead(aead) => seal_open_and_refuse(aead, &input),
                View::Mac(mac) => tag_and_verify(mac, &input),
                View::Sectors(disk) => {
                    let (len, data) = (input.message.len(), &mut input.message);
                    disk.encrypt_sector(1, data).unwrap();
                    disk.decrypt_sector(1, data).unwrap();
                    disk.encrypt_sectors(1, len, data).unwrap();
                    disk.decrypt_sectors(1, len, data).unwrap();
                }
            }
            drop(keyed);
            // The adapter's two boxes also show that the counter counts.
            assert_eq!(allocations() - before, 2);
        }
    });
}

fn seal_open_and_refuse(aead: &dyn Aead, input: &Input) {
    let (api, header) = (Api::AeadInOut, Header(&input.nonce, &input.ad));
    let mut buffer = ArrayVec::<u8, 8192>::try_from(&input.message[..]).unwrap();
    aead.seal_attached(api, header, &mut buffer).unwrap();
    aead.open_attached(api, header, &mut buffer).unwrap();
    aead.open_attached(api, header, &mut buffer).unwrap_err();
}

fn tag_and_verify(mac: &dyn Mac, input: &Input) {
    let (pieces, tag) = ([&input.message[..]], &mut [0; 16][..mac.tag_len()]);
    mac.verify(Check::Verify, &pieces, tag).unwrap_err();
    mac.tag_into(Route::AfterReset, &pieces, tag);
    mac.verify(Check::Verify, &pieces, tag).unwrap();
}

#[test]
fn no_batch_allocates() {
    each_key_set(|batched, keys| {
        let mut frames = batched.frames(keys.len(), &[(20, 150); 33]);
        // The last call refuses every frame.
        for call in [Call::Encrypt, Call::Decrypt, Call::Decrypt] {
            (batched.watch)(call, keys, &mut frames, &mut |call| {
                let before = allocations();
                call();
                assert_eq!(allocations(), before);
            });
        }
    });
}
