//! Arithmetic on bytes.
