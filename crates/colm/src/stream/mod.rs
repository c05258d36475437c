//! Messages that arrive in pieces.

#[cfg(feature = "std")]
mod boxed;
mod opener;
#[cfg(feature = "std")]
mod reader;
mod sealer;
#[cfg(feature = "std")]
mod writer;

pub use opener::Opener;
#[cfg(feature = "std")]
pub use reader::Reader;
pub use sealer::Sealer;
#[cfg(feature = "std")]
pub use writer::Writer;

use crate::mode::LIMIT;
use bitlane_simd::guard::Stack;
use bitlane_support::secret::wipe;
use core::fmt;

/// How deep a stream's calls may go.
const STACK: Stack = crate::key::STACK.beneath(Stack {
    vectors: 1024,
    integers: 512,
    small_core: 2048 - crate::key::STACK.small_core,
});

/// The longest segment on the wire: 127 blocks and a tag.
const LONGEST_SEGMENT: usize = 2048;

/// How far one call of `update` got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "the call may have left some of its input"]
pub struct Progress {
    /// The bytes taken from the start of the input. Pass the others again.
    pub read: usize,
    /// The bytes written to the start of the output.
    pub written: usize,
}

/// Why a stream could not continue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StreamError {
    /// A segment is not authentic: the stream was changed, truncated or extended there, or the key, nonce
    /// or associated data is wrong. Every later call fails in the same way.
    Rejected {
        /// The number of that segment, from zero. All before it have been returned.
        segment: u64,
    },
    /// The output has no room for the next step. Nothing was read or written, so the call can be
    /// repeated.
    OutputTooSmall,
    /// The message would reach 2^61 bytes. Nothing was read or written.
    TooLong,
    /// The latest input was refused, so the message may lack its end. It can be finished once later
    /// input has been taken.
    Incomplete,
    /// The stream has been finished, and takes no further call.
    Finished,
}

impl fmt::Display for StreamError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Rejected { segment } => write!(f, "segment {segment} is not authentic"),
            Self::OutputTooSmall => f.write_str("the output is too small"),
            Self::TooLong => f.write_str("the message is too long"),
            Self::Incomplete => f.write_str("the latest input was not taken"),
            Self::Finished => f.write_str("the stream is finished"),
        }
    }
}

impl core::error::Error for StreamError {}

impl From<StreamError> for aead::Error {
    fn from(_: StreamError) -> Self {
        Self
    }
}

#[cfg(feature = "std")]
impl From<StreamError> for std::io::Error {
    fn from(error: StreamError) -> Self {
        let kind = match error {
            StreamError::Rejected { .. } => std::io::ErrorKind::InvalidData,
            StreamError::OutputTooSmall | StreamError::TooLong => std::io::ErrorKind::InvalidInput,
            StreamError::Incomplete | StreamError::Finished => std::io::ErrorKind::Other,
        };
        Self::new(kind, error)
    }
}

/// Refuses to let a message of `len` bytes grow by `more` to the limit.
fn check_growth(len: u64, more: usize) -> Result<(), StreamError> {
    if more as u64 >= LIMIT - len {
        return Err(StreamError::TooLong);
    }
    Ok(())
}

/// Bytes that wait to be processed or handed on.
#[derive(Clone)]
struct Queue<B: AsRef<[u8]> + AsMut<[u8]>> {
    bytes: B,
    start: usize,
    end: usize,
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Drop for Queue<B> {
    /// The `Secret` around a queue does not reach bytes that are in a box.
    fn drop(&mut self) {
        wipe(self.bytes.as_mut());
    }
}

impl<B: AsRef<[u8]> + AsMut<[u8]>> Queue<B> {
    fn empty(bytes: B) -> Self {
        let (start, end) = (0, 0);
        Self { bytes, start, end }
    }

    fn waiting(&self) -> &[u8] {
        &self.bytes.as_ref()[self.start..self.end]
    }

    fn len(&self) -> usize {
        self.end - self.start
    }

    fn room(&mut self) -> &mut [u8] {
        &mut self.bytes.as_mut()[self.end..]
    }

    /// Counts the first `len` bytes of [`Self::room`] as waiting.
    fn push(&mut self, len: usize) {
        self.end += len;
    }

    /// Drops the first `len` waiting bytes. Their room is free again once none are left.
    fn pop(&mut self, len: usize) {
        self.start += len;
        if self.start == self.end {
            (self.start, self.end) = (0, 0);
        }
    }

    /// Moves bytes from the start of `input` until `len` are waiting.
    fn top_up(&mut self, input: &mut &[u8], len: usize) {
        let (taken, rest) = input.split_at(input.len().min(len - self.len()));
        self.room()[..taken.len()].copy_from_slice(taken);
        self.push(taken.len());
        *input = rest;
    }
}
