//! Whether the CPU has a list of features. Only the operating system can tell.

cfg_if::cfg_if! {
    // `cpufeatures` detects nothing on these systems, but all of them have the standard library.
    if #[cfg(any(windows, target_os = "freebsd", target_os = "openbsd"))] {
        pub(crate) extern crate std;

        macro_rules! has_features {
            // The compiler's `aes` includes PMULL, for which the standard library has a name of its own.
            ("aes") => {{
                use $crate::arch::detection::std::arch::is_aarch64_feature_detected;
                is_aarch64_feature_detected!("aes") && is_aarch64_feature_detected!("pmull")
            }};
            ($feature:tt) => {
                $crate::arch::detection::std::arch::is_aarch64_feature_detected!($feature)
            };
        }
    } else {
        macro_rules! has_features {
            ($($feature:tt),+) => {{
                cpufeatures::new!(cpu, $($feature),+);
                cpu::get()
            }};
        }
    }
}

pub(crate) use has_features;
