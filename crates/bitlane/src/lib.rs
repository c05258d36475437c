//! Fast, constant-time symmetric ciphers behind RustCrypto's traits.
