//! What must hold of an input, whether the suite or a fuzzer chose it.

mod batch;
pub mod colm;
mod refusal;
mod routes;
mod sectors;

use std::fmt::Display;

use bitlane::Backend;

pub use self::batch::assert_batch;
pub use self::refusal::assert_refused;
pub use self::routes::{assert_every_route, assert_usual_route, untouched};
pub use self::sectors::assert_sectors;
use crate::run::expected::is_checked;
use crate::{Algorithm, Input};

/// Runs `check`, and says what it was about if it panics.
pub fn about<R>(subject: impl Display, check: impl FnOnce() -> R) -> R {
    struct Note<D: Display>(D);
    impl<D: Display> Drop for Note<D> {
        fn drop(&mut self) {
            if std::thread::panicking() {
                eprintln!("  while checking {}", self.0);
            }
        }
    }
    let _note = Note(subject);
    check()
}

/// The algorithm's backends on this processor, less those that this run leaves to another.
pub fn checked_backends(algorithm: &Algorithm) -> impl Iterator<Item = Backend> {
    algorithm.backends().filter(|&backend| is_checked(backend))
}

/// Like `assert_eq!`, without printing megabytes.
#[track_caller]
pub fn assert_bytes(actual: &[u8], expected: &[u8]) {
    if actual != expected {
        let at = actual
            .iter()
            .zip(expected)
            .take_while(|(a, b)| a == b)
            .count();
        let show = |bytes: &[u8]| {
            let excerpt = &bytes[at..bytes.len().min(at + 16)];
            format!("{excerpt:02x?} (of {} bytes)", bytes.len())
        };
        panic!(
            "from byte {at}: got {}, expected {}",
            show(actual),
            show(expected)
        );
    }
}

/// Runs `check`, and gives the input's lengths if it panics.
pub fn with_lengths<R>(input: &Input, check: impl FnOnce() -> R) -> R {
    let (ad, message) = (input.ad.len(), input.message.len());
    about(
        format_args!("{ad} bytes of associated data, {message} of message"),
        check,
    )
}
