//! Messages too long for the quick suite. `cargo xtask long` runs these, with the peers optimised.

use bitlane_tests::{Shape, run::coverage};

use crate::bytes::peers::independent;
use crate::harness::{assert_usual_route, checked_backends, each_algorithm};

/// Against another author's code where there is any, and otherwise against the naive reference.
#[test]
#[ignore = "takes minutes"]
fn ten_mebibytes_on_every_backend() {
    each_algorithm(|algorithm| {
        let input = match algorithm.shape {
            Shape::Cipher { block, .. } => algorithm.input(0, (10 << 20) / block + 3),
            Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => {
                algorithm.input(70_001, (10 << 20) + 37)
            }
        };
        let encrypt = independent(algorithm.name).unwrap_or(algorithm.reference);
        assert_usual_route(algorithm, &input, &encrypt(&input));
        for backend in checked_backends(algorithm) {
            coverage::record("long", algorithm, backend);
        }
    });
}

/// Past every length that 32 bits can hold, for each mode that has a peer, on its default backend.
#[test]
#[ignore = "takes minutes, and 11 GiB of memory"]
#[cfg(target_pointer_width = "64")]
fn five_gibibytes() {
    use bitlane_tests::adapter::View;
    use bitlane_tests::adapter::aead::{Api, Header};
    use bitlane_tests::{Input, noise};

    use crate::harness::{about, assert_bytes, named};

    let mut message = Vec::with_capacity((5 << 30) + 100);
    message.resize((5 << 30) + 37, 0);
    noise(5)(&mut message);
    let mut input = Input {
        message,
        ..Input::default()
    };

    for name in [
        "aes128-gcm",
        "aes128-gcm-siv",
        "aes128-ocb",
        "camellia128-gcm",
        "chacha20-poly1305",
        "deoxys-i-128",
        "deoxys-ii-128",
        "morus1280-128",
    ] {
        let algorithm = named(name)[0];
        input = Input {
            message: input.message,
            ..algorithm.input(21, 0)
        };
        let theirs = independent(name).unwrap()(&input);

        let keyed = (algorithm.new)(&input.key);
        let View::Aead(aead) = keyed.view() else {
            unreachable!()
        };
        let (header, buffer) = (Header(&input.nonce, &input.ad), &mut input.message);
        about(algorithm, || {
            aead.seal_attached(Api::AeadInOut, header, buffer).unwrap();
            assert_bytes(buffer, &theirs);
            aead.open_attached(Api::AeadInOut, header, buffer).unwrap();

            let (mut fill, mut expected) = (noise(5), vec![0; 1 << 20]);
            for piece in buffer.chunks(expected.len()) {
                fill(&mut expected);
                assert_bytes(piece, &expected[..piece.len()]);
            }
            assert_eq!(buffer.len(), (5 << 30) + 37);
        });
    }
}
