//! The bodies of the fuzz targets. Each reads its choices from arbitrary bytes, and panics at a fault.
//! They are here and not in `fuzz/` so that the suite can replay a finding on any processor.

mod choices;
mod opening;
mod sequences;

pub use choices::Choices;
pub use opening::opening;
pub use sequences::sequences;

use crate::assertions::{about, assert_every_route, checked_backends};
use crate::{ALGORITHMS, Algorithm, Input, Shape};

/// The body of a target. It returns the algorithm that it ran, if the catalog has it.
pub type Target = fn(&[u8]) -> Option<&'static Algorithm>;

/// Every target, by name.
pub const TARGETS: [(&str, Target); 3] = [
    ("reference", reference),
    ("opening", opening),
    ("sequences", sequences),
];

/// Every route on every backend gives the bytes of the naive reference.
pub fn reference(data: &[u8]) -> Option<&'static Algorithm> {
    let mut choices = Choices::new(data);
    let algorithm = choices.one_of(ALGORITHMS);
    compare(algorithm, choices);
    Some(algorithm)
}

/// [`reference`], for one algorithm.
pub fn compare(algorithm: &Algorithm, mut choices: Choices) {
    if checked_backends(algorithm).next().is_some() {
        let offset = choices.below(64);
        let input = input(algorithm, &mut choices);
        let expected = (algorithm.reference)(&input);
        about(algorithm, || {
            assert_every_route(algorithm, &input, &expected, offset)
        });
    }
}

/// Long enough for two of COLM's segments, or four of the widest batches.
fn input(algorithm: &Algorithm, choices: &mut Choices) -> Input {
    let ad_len = choices.length(12);
    let len = match algorithm.shape {
        Shape::Cipher { .. } => choices.length(8),
        Shape::Aead { .. } | Shape::Mac { .. } | Shape::Sector => choices.length(13),
    };
    algorithm.input_from(ad_len, len, |field| choices.fill(field))
}
