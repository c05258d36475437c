//! Key objects that are made `From` others, on each backend of those.

use bitlane::aead::consts::U12;
use bitlane::aes::*;
use bitlane::camellia::{Camellia128, Camellia256};
use bitlane::gcm::{Aes128Gcm, Aes192Gcm, Aes256Gcm, Camellia128Gcm, Camellia256Gcm, Gcm};
use bitlane::gcm_siv::{Aes128GcmSiv, Aes256GcmSiv};
use bitlane::{Backend, BackendInit};
use bitlane_tests::adapter::{Adapter, Authenticated, Block, DecryptOnly, Keyed};
use bitlane_tests::{Algorithm, Remains, noise};

use crate::harness::{about, assert_bytes, checked_backends, named};

/// What `convert` makes of an `S` is the algorithm `name` under the same key, and is wiped.
fn check<S: BackendInit, A: Adapter>(name: &str, convert: fn(S) -> A::Inner) {
    let (source, target) = (Algorithm::find::<S>(), named(name)[0]);
    let converted =
        |key: &[u8], backend| convert(S::with_backend(key.try_into().unwrap(), backend).unwrap());
    for backend in checked_backends(source) {
        about(format_args!("{name} from {source} on {backend}"), || {
            assert_like(source, target, backend, &|key| {
                A::boxed(converted(key, backend))
            });
            Remains::assert_wiped(target.key_len, |seed| {
                Remains::of(converted(
                    &target.input_from(0, 0, noise(seed)).key,
                    backend,
                ))
            });
        });
    }
}

fn assert_like(
    source: &Algorithm,
    target: &Algorithm,
    backend: Backend,
    keyed: &dyn Fn(&[u8]) -> Box<dyn Keyed>,
) {
    for len in [1, 37, 700] {
        let input = target.input(21, len);
        let (keyed, expected) = (keyed(&input.key), (target.reference)(&input));
        assert_bytes(&keyed.encrypt(&input), &expected);
        if let Some(message) = keyed.decrypt(&input, &expected) {
            assert_bytes(&message, &input.message);
        }

        // A mode may have more backends than its cipher, or need more of the processor.
        if source.family.backends == target.family.backends && !target.family.carryless {
            assert_eq!(keyed.backend(), backend);
        } else {
            assert_eq!(
                keyed.backend() == Backend::Portable,
                backend == Backend::Portable
            );
        }
    }
}

#[test]
fn from_a_key_that_only_encrypts() {
    macro_rules! check {
        ($name:literal, $enc:ty => $both:ty, $dec:ty) => {
            check::<$enc, Block<$both>>($name, |enc| enc.into());
            check::<$enc, Block<$both>>($name, |enc| (&enc).into());
            check::<$enc, DecryptOnly<$dec>>(concat!($name, "-dec"), |enc| enc.into());
            check::<$enc, DecryptOnly<$dec>>(concat!($name, "-dec"), |enc| (&enc).into());
        };
    }
    check!("aes128", Aes128Enc => Aes128, Aes128Dec);
    check!("aes192", Aes192Enc => Aes192, Aes192Dec);
    check!("aes256", Aes256Enc => Aes256, Aes256Dec);
}

#[test]
fn a_mode_from_its_cipher() {
    check::<Aes128, Authenticated<Aes128Gcm>>("aes128-gcm", From::from);
    check::<Aes192, Authenticated<Aes192Gcm>>("aes192-gcm", From::from);
    check::<Aes256, Authenticated<Aes256Gcm>>("aes256-gcm", From::from);
    check::<Aes256Enc, Authenticated<Gcm<Aes256Enc, U12>>>("aes256-gcm", From::from);
    check::<Camellia128, Authenticated<Camellia128Gcm>>("camellia128-gcm", From::from);
    check::<Camellia256, Authenticated<Camellia256Gcm>>("camellia256-gcm", From::from);
    check::<Aes128, Authenticated<Aes128GcmSiv>>("aes128-gcm-siv", From::from);
    check::<Aes256, Authenticated<Aes256GcmSiv>>("aes256-gcm-siv", From::from);
}
