//! Why a call failed.

use core::fmt;

/// Why a call failed.
///
/// Readers and writers wrap it in an `io::Error`, from which `Error::from_io` recovers it. A stream
/// that does not open has the kind `InvalidData` there, even if it was truncated, since much code takes
/// `UnexpectedEof` for the end of its records.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The stream was sealed under another key, context or suite, or its header is damaged.
    WrongKeyOrContext,
    /// The stream ends before its last chunk.
    CutShort,
    /// A chunk is not authentic.
    Damaged {
        /// Its number, from 0.
        chunk: u64,
        /// Whether it is shorter than a whole chunk, so that the stream ends with it. The stream may then
        /// also have been cut or extended. An extension that fills the last chunk looks like damage.
        is_last: bool,
    },
    /// The message would have 2^52 bytes or more.
    TooLong,
    /// The random generator gave no salt.
    NoRandomness,
    /// The output has no room for the result.
    OutputTooSmall,
    /// `update` was given a part of a chunk, or `open_chunk` more than one.
    NotWholeChunks,
    /// The stream has already ended.
    Finished,
    /// An earlier write failed or was abandoned, so the message may lack a part.
    LostWrite,
    /// An earlier seek failed, so there is no place to read from until another succeeds.
    LostPosition,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = match *self {
            Self::WrongKeyOrContext => "wrong key, context or suite, or a damaged header",
            Self::CutShort => "the stream was cut short",
            Self::Damaged { chunk, is_last } => {
                write!(f, "chunk {chunk} is not authentic: ")?;
                match is_last {
                    true => "it is damaged, or the stream was cut short or extended",
                    false => "it is damaged",
                }
            }
            Self::TooLong => "a stream may have at most 2^38 chunks",
            Self::NoRandomness => "the random generator failed",
            Self::OutputTooSmall => "the output is too small",
            Self::NotWholeChunks => "the input does not end where a chunk does",
            Self::Finished => "the stream has already ended",
            Self::LostWrite => "an earlier write to this stream did not succeed",
            Self::LostPosition => "an earlier seek in this stream did not succeed",
        };
        f.write_str(text)
    }
}

impl core::error::Error for Error {}

#[cfg(feature = "std")]
impl Error {
    /// The cause of a reader's or a writer's error, or `None` if it came from the source or the
    /// sink. Needs the feature `std`.
    ///
    /// ```
    #[doc = crate::example::import!("{ChunkedDeoxys256, Error, KeyInit}")]
    ///
    /// let cipher = ChunkedDeoxys256::new(&[7; 32].into());
    /// let error = cipher.reader(b"", b"too short".as_slice()).unwrap_err();
    /// assert_eq!(Error::from_io(&error), Some(Error::CutShort));
    /// ```
    pub fn from_io(error: &std::io::Error) -> Option<Self> {
        error.get_ref()?.downcast_ref().copied()
    }
}

#[cfg(feature = "std")]
impl From<Error> for std::io::Error {
    fn from(error: Error) -> Self {
        use std::io::ErrorKind::{FileTooLarge, InvalidData, Other};
        let kind = match error {
            Error::WrongKeyOrContext | Error::CutShort | Error::Damaged { .. } => InvalidData,
            Error::TooLong => FileTooLarge,
            _ => Other,
        };
        Self::new(kind, error)
    }
}
