#![no_main]

#[allow(dead_code, reason = "the crate's other tests use the rest")]
#[path = "../../crates/chunked/tests/chunked"]
mod tests {
    pub mod fixtures;
    pub mod flaky;
    pub mod model;
}

use tests::{fixtures, flaky};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    tests::model::check(data);
});
