//! Makes each block of Rust in the manual a doctest. `tests/ecosystem/manual.rs` checks that no page
//! with such a block is left out.

#![cfg(doctest)]

#[doc = include_str!("../../../README.md")]
struct Readme;

#[doc = include_str!("../../../docs/backends.md")]
struct Backends;

#[doc = include_str!("../../../docs/ecosystem.md")]
struct Ecosystem;

#[doc = include_str!("../../../docs/files.md")]
struct Files;

#[doc = include_str!("../../../docs/security.md")]
struct Security;
