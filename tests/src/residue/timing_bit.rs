//! Arm's bit for data-independent timing. Calls that leave clean registers have gone through the guard,
//! so it is enough to watch the guard itself.

use bitlane::aead::{AeadInOut, KeyInit};
use bitlane::{deoxys::DeoxysII128, with_data_independent_timing};
use bitlane_simd::{guard, guard::Stack};

/// Panics unless the guard sets the bit, and leaves it as it was. The processor must have it.
pub fn assert_guard_sets_it() {
    let call = || {
        let cipher = DeoxysII128::new(&[1; 16].into());
        cipher
            .encrypt_in_place(&[2; 15].into(), b"", &mut vec![3; 40])
            .unwrap();
        assert!(guard!(Stack::ANY, is_set()));
    };
    call();
    assert!(!is_set());
    with_data_independent_timing(|| {
        call();
        assert!(is_set());
    });
    assert!(!is_set());
}

fn is_set() -> bool {
    assert!(std::arch::is_aarch64_feature_detected!("dit"));
    let state: u64;
    // SAFETY: the processor has the register, which is DIT.
    unsafe { core::arch::asm!("mrs {}, s3_3_c4_c2_5", out(reg) state) };
    state != 0
}
