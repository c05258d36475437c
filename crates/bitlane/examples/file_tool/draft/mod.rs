//! A file that gets its name only when it is complete.
//!
//! `Draft::publish` fails if the name is taken. The system checks that in the same call that gives the
//! name, so nothing can come between. A draft that is dropped leaves nothing.

#[cfg_attr(target_os = "linux", path = "unnamed.rs")]
#[cfg_attr(not(target_os = "linux"), path = "named.rs")]
mod system;

pub use system::Draft;
