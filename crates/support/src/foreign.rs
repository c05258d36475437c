//! The trait crates that our public crates re-export.
//!
//! When rustdoc copies a crate into the facade as a module, it also copies every crate that the first
//! re-exports. With `typenum` behind the traits, that is some 7000 pages for each module. But it copies
//! a module only where it first meets it, and it meets a crate's own modules before its re-exports. So
//! each public crate has a hidden module `__foreign` with these, and the copies are hidden with it.

#[cfg(feature = "aead")]
pub use aead;
#[cfg(feature = "aead-05")]
pub use aead_05;
pub use cipher;
#[cfg(feature = "cipher-04")]
pub use cipher_04;
