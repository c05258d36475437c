//! Buffers longer than an algorithm's limit.

use bitlane::aead::{Buffer, Result};
use bitlane_tests::adapter::View;
use bitlane_tests::adapter::aead::{Aead, Api, Header};

use super::Mapping;
use crate::harness::{assert_bytes, checked_backends, named};

#[test]
fn a_message_past_the_limit_is_refused_unwritten() {
    let (gcm, chacha) = ((1 << 36) - 32, (1 << 38) - 64);
    for (name, limit) in [
        ("aes128-gcm", gcm),
        ("camellia128-gcm", gcm),
        ("aes128-gcm-siv", 1 << 36),
        ("chacha20-poly1305", chacha),
        ("xchacha20-poly1305", chacha),
    ] {
        let algorithm = named(name)[0];
        for backend in checked_backends(algorithm) {
            let input = algorithm.input(0, 0);
            let keyed = algorithm.keyed(&input.key, backend);
            let View::Aead(aead) = keyed.view() else {
                unreachable!()
            };
            assert_too_long(aead, Header(&input.nonce, b""), limit + 1);
        }
    }
}

#[test]
fn associated_data_past_the_limit_is_refused() {
    let algorithm = named("aes128-gcm-siv")[0];
    let (input, ad) = (algorithm.input(0, 40), Mapping::read_only((1 << 36) + 1));
    let keyed = (algorithm.new)(&input.key);
    let View::Aead(aead) = keyed.view() else {
        unreachable!()
    };
    for api in Api::ALL {
        let (header, mut buffer) = (Header(&input.nonce, ad.0), input.message.clone());
        assert!(aead.seal_attached(api, header, &mut buffer).is_err());
        assert!(aead.open_attached(api, header, &mut buffer).is_err());
        assert_bytes(&buffer, &input.message);
    }
}

fn assert_too_long(aead: &dyn Aead, header: Header, len: usize) {
    /// A buffer whose length must not change.
    struct Fixed<'a>(&'a mut [u8]);
    impl AsRef<[u8]> for Fixed<'_> {
        fn as_ref(&self) -> &[u8] {
            self.0
        }
    }
    impl AsMut<[u8]> for Fixed<'_> {
        fn as_mut(&mut self) -> &mut [u8] {
            self.0
        }
    }
    impl Buffer for Fixed<'_> {
        fn extend_from_slice(&mut self, _: &[u8]) -> Result<()> {
            panic!("extended")
        }
        fn truncate(&mut self, _: usize) {
            panic!("truncated")
        }
    }

    let mut tag = vec![0; aead.tag().1];
    let wire = Mapping::read_only(len + tag.len());
    for api in Api::ALL {
        let message = &mut wire.0[..len];
        assert!(
            aead.seal_detached(api, header, (&mut *message).into(), &mut tag)
                .is_err()
        );
        assert!(
            aead.open_detached(api, header, (&mut *message).into(), &tag)
                .is_err()
        );
        assert!(
            aead.seal_attached(api, header, &mut Fixed(message))
                .is_err()
        );
        assert!(aead.open_attached(api, header, &mut Fixed(wire.0)).is_err());
    }
}
