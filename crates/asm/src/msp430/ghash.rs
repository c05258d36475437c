//! GHASH.
