//! Buffers that end where memory does.

#![cfg(unix)]

mod beyond_traits;
// qemu 7.2, which runs the other targets, keeps a record for every page of a mapping.
#[cfg(target_arch = "x86_64")]
mod limits;
mod mapping;

use bitlane_tests::adapter::aead::{Api, Header};
use bitlane_tests::adapter::{Data, View, mac, sectors};
use bitlane_tests::{Input, Shape, run::coverage};

use crate::harness::{assert_bytes, each_backend, with_lengths};
use mapping::Mapping;

#[test]
fn no_call_reaches_outside_its_buffers() {
    let mut pages = [(); 4].map(|()| Mapping::fenced());
    each_backend(|algorithm, backend| {
        let keyed = algorithm.keyed(&algorithm.input(0, 0).key, backend);
        let longest = match algorithm.shape {
            Shape::Cipher { .. } => 65,
            Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => 16 * 33,
        };
        for len in 0..=longest {
            let input = algorithm.input(len, len);
            let expected = keyed.encrypt(&input);
            for at_end in [true, false] {
                with_lengths(&input, || {
                    check(keyed.view(), &input, &expected, &mut pages, at_end)
                });
            }
        }
        coverage::record("pages", algorithm, backend);
    });
}

fn check(view: View, input: &Input, expected: &[u8], pages: &mut [Mapping; 4], at_end: bool) {
    let [nonce, ad, source, output] = pages;
    let (nonce, ad) = (
        &*nonce.place(&input.nonce, at_end),
        &*ad.place(&input.ad, at_end),
    );
    let source = source.place(&input.message, at_end);
    let buffer = output.place(&input.message, at_end);
    let apart = Data {
        source: Some(source),
        buffer,
    };
    match view {
        View::Cipher(cipher) => {
            let call = cipher.calls()[0];
            cipher.encrypt_data(call, nonce, apart);
            assert_bytes(buffer, expected);
            if cipher
                .decrypt_data(call, nonce, (&mut *buffer).into())
                .is_some()
            {
                assert_bytes(buffer, &input.message);
            }
        }
        View::Aead(aead) => {
            let (api, header) = (Api::AeadInOut, Header(nonce, ad));
            let (tag, body) = aead.tag_and_body(expected.len()).unwrap();
            let mut actual = vec![0; tag.len()];
            aead.seal_detached(api, header, apart, &mut actual).unwrap();
            assert_bytes(&actual, &expected[tag]);
            assert_bytes(buffer, &expected[body]);
            aead.open_detached(api, header, (&mut *buffer).into(), &actual)
                .unwrap();
            assert_bytes(buffer, &input.message);
        }
        View::Mac(mac) => mac.verify(mac::Check::ALL[0], &[source], expected).unwrap(),
        View::Sectors(disk) => {
            disk.encrypt_sector(sectors::number(input), buffer).unwrap();
            assert_bytes(buffer, expected);
            disk.decrypt_sectors(sectors::number(input), buffer.len(), buffer)
                .unwrap();
            assert_bytes(buffer, &input.message);
        }
    }
}
