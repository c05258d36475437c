//! Opening arbitrary bytes: only the genuine ones are accepted, and the others leave zeros.

use super::{Choices, input};
use crate::adapter::{View, aead::Route, mac::Check};
use crate::assertions::{about, assert_bytes, assert_refused, checked_backends};
use crate::{ALGORITHMS, Algorithm, Shape};

/// Starts from a genuine wire or tag, since near misses get further than noise does.
pub fn opening(data: &[u8]) -> Option<&'static Algorithm> {
    let mut choices = Choices::new(data);
    let verifies =
        |algorithm: &&Algorithm| matches!(algorithm.shape, Shape::Aead { .. } | Shape::Mac { .. });
    let algorithm = *choices.one_of(&ALGORITHMS.iter().filter(verifies).collect::<Vec<_>>());
    let sent = input(algorithm, &mut choices);
    let genuine = (algorithm.new)(&sent.key).encrypt(&sent);

    let (mut received, mut wire) = (sent.clone(), genuine.clone());
    choices.tamper(&mut wire);
    match algorithm.shape {
        Shape::Mac { .. } => choices.tamper(&mut received.message),
        _ => choices.tamper(&mut received.ad),
    }
    let is_genuine = wire == genuine && received.ad == sent.ad && received.message == sent.message;

    for backend in checked_backends(algorithm) {
        let keyed = algorithm.keyed(&sent.key, backend);
        about(format_args!("{algorithm} on {backend}"), || {
            match keyed.view() {
                View::Aead(_) if is_genuine => {
                    assert_bytes(&keyed.decrypt(&sent, &wire).unwrap(), &sent.message)
                }
                View::Aead(aead) => {
                    for route in Route::ALL {
                        assert_refused(aead, route, &received, &wire);
                    }
                }
                View::Mac(mac) => {
                    for check in [Check::Slice, Check::SliceReset] {
                        assert_eq!(
                            mac.verify(check, &[&received.message], &wire).is_ok(),
                            is_genuine
                        );
                    }
                }
                View::Cipher(_) | View::Sectors(_) => unreachable!(),
            }
        });
    }
    Some(algorithm)
}
