//! Whether the CPU has a list of features.

/// Asks CPUID once, unless the build's flags already promise the features.
#[cfg(not(target_env = "sgx"))]
macro_rules! has_features {
    ($($feature:tt),+) => {{
        cpufeatures::new!(cpu, $($feature),+);
        cpu::get()
    }};
}

/// An SGX enclave may not run CPUID, so the build's flags decide. They need not name what follows from
/// the hardware: every CPU with SGX has SSSE3 and SSE4.1. It has PCLMULQDQ if it has AES-NI, BMI2 if
/// it has AVX2, and IFMA if it has AVX-512.
#[cfg(target_env = "sgx")]
macro_rules! has_features {
    ("ssse3") => { true };
    ("sse4.1") => { true };
    ("pclmulqdq") => { cfg!(any(target_feature = "pclmulqdq", target_feature = "aes")) };
    ("bmi2") => { cfg!(target_feature = "avx2") };
    ("avx512ifma") => { cfg!(target_feature = "avx512f") };
    ($feature:tt) => { cfg!(target_feature = $feature) };
    ($($feature:tt),+) => { $($crate::arch::detection::has_features!($feature))&&+ };
}

pub(crate) use has_features;
