//! Streams over sources and sinks.
//!
//! `writing` and `reading` put buffers around a `Sealer` and an `Opener`. They are not generic, and any
//! of their calls can be repeated after `WouldBlock`. `blocking` and `asynchronous` only forward to them.

#[cfg(feature = "tokio")]
mod asynchronous;
mod blocking;
#[cfg(feature = "tokio")]
mod bridge;
mod reading;
mod writing;

#[cfg(feature = "tokio")]
pub use asynchronous::{AsyncReader, AsyncWriter};
pub use blocking::{Reader, Writer};

use alloc::{boxed::Box, vec};
use bitlane_support::secret::wipe;
use std::io::{self, ErrorKind};

fn zeros(len: usize) -> Box<[u8]> {
    vec![0; len].into()
}

/// A buffer that never grows or moves, and is wiped when dropped.
struct Wiped(Box<[u8]>);

impl Drop for Wiped {
    fn drop(&mut self) {
        wipe(&mut self.0);
    }
}

/// Repeats `call` while it is interrupted.
fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

fn would_block<T>(result: &io::Result<T>) -> bool {
    matches!(result, Err(error) if error.kind() == ErrorKind::WouldBlock)
}
