#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    bitlane_tests::fuzz::opening(data);
});
