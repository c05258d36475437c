#![no_main]

libfuzzer_sys::fuzz_target!(|data: &[u8]| _ = bitlane_tests::fuzz::sequences(data));
