//! Constant-time AES for x86_64, aarch64 and everything else.
