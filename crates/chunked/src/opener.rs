//! The state of opening, without I/O. Every route opens through it.

use crate::Error;
use crate::guard::{guarded, guarded_secret};
use crate::key::RootKey;
use crate::mode::{self, CHUNK_LEN, Derived, HEADER_LEN, Header, SEALED_CHUNK_LEN, StreamKey};
use crate::threads::Threads;
use bitlane_support::secret::{Secret, wipe};
use core::fmt;

/// Opens the chunks of one stream between your buffers, with no I/O and no allocation.
///
/// [`Self::update`] and [`Self::finish`] take them in order, and repeat any error on every later call.
/// **The message is complete only once `finish` has succeeded.**
///
/// [`Self::open_chunk`] takes them in any order. It only borrows the opener, so any number of threads
/// can share one, as with rayon's `into_par_iter` on this range:
///
/// ```
#[doc = crate::example::import!("{CHUNK_LEN, ChunkedDeoxys256, Error, KeyInit, SEALED_CHUNK_LEN}")]
#[doc = crate::example::import!("{chunk_count, chunk_offset}")]
///
/// let cipher = ChunkedDeoxys256::new(&[7; 32].into());
/// let wire = cipher.seal(b"", &[1; 50_000])?;
///
/// let opener = cipher.opener(b"", wire.first_chunk().ok_or(Error::CutShort)?)?;
/// // This count includes the last chunk, so a stream that was cut cannot pass.
/// let count = chunk_count(wire.len() as u64).ok_or(Error::CutShort)?;
/// let lengths = (0..count).map(|chunk| {
///     let rest = &wire[chunk_offset(chunk).unwrap() as usize..];
///     let sealed = &rest[..rest.len().min(SEALED_CHUNK_LEN)];
///     Ok(opener.open_chunk(chunk, sealed, &mut [0; CHUNK_LEN])?.bytes.len())
/// });
/// assert_eq!(lengths.sum::<Result<usize, Error>>()?, 50_000);
/// # Ok::<(), Error>(())
/// ```
pub struct Opener(Secret<Opening>);

struct Opening {
    key: StreamKey,
    /// The number of the next chunk in order.
    next: u64,
    /// What every call in order now gives, if it is an error.
    status: Result<(), Error>,
    threads: Threads,
}

/// An authentic chunk of a message. `Debug` shows no plaintext.
pub struct Chunk<'a> {
    /// Its part of the message.
    pub bytes: &'a [u8],
    /// Whether the message ends here. Nothing else shows that a stream is complete.
    pub is_last: bool,
}

impl Opener {
    pub(crate) fn new(root: &RootKey, context: &[u8], header: &Header) -> Result<Self, Error> {
        let derived = Derived::new(root, context, mode::salt(header));
        derived.check(header)?;
        Ok(Self(guarded_secret(|| Opening {
            key: derived.stream_key(root),
            next: 0,
            status: Ok(()),
            threads: root.threads,
        })))
    }

    /// Opens the next multiple of [`SEALED_CHUNK_LEN`] bytes into the start of `message`, and returns
    /// the length there, which is less than that of `wire`.
    ///
    /// # Errors
    ///
    /// [`Error::NotWholeChunks`], and those of [`Self::finish`].
    pub fn update(&mut self, wire: &[u8], message: &mut [u8]) -> Result<usize, Error> {
        self.all_or_nothing(wire, message, false)
    }

    /// Opens all the rest of the stream, and verifies its end. In all else it is like [`Self::update`].
    ///
    /// # Errors
    ///
    /// [`Error::CutShort`] and [`Error::Damaged`] leave zeros in this call's part of the message.
    /// [`Error::OutputTooSmall`], [`Error::TooLong`] and [`Error::Finished`] write nothing.
    pub fn finish(&mut self, wire: &[u8], message: &mut [u8]) -> Result<usize, Error> {
        self.all_or_nothing(wire, message, true)
    }

    /// Opens the chunk of this number into the start of `message`. On the wire it runs from its
    /// [`chunk_offset`](crate::chunk_offset) for [`SEALED_CHUNK_LEN`] bytes, or to the end.
    ///
    /// # Errors
    ///
    /// Those of [`Self::update`], but they do not affect other calls.
    pub fn open_chunk<'a>(
        &self,
        chunk: u64,
        wire: &[u8],
        message: &'a mut [u8],
    ) -> Result<Chunk<'a>, Error> {
        if wire.len() > SEALED_CHUNK_LEN {
            return Err(Error::NotWholeChunks);
        }
        let is_last = wire.len() < SEALED_CHUNK_LEN;
        let len = self.0.open(chunk, wire, message, is_last)?;
        let bytes = &message[..len];
        Ok(Chunk { bytes, is_last })
    }

    fn all_or_nothing(
        &mut self,
        wire: &[u8],
        message: &mut [u8],
        is_end: bool,
    ) -> Result<usize, Error> {
        self.0.status?;
        let (len, result) = self.advance(wire, message, is_end);
        result
            .map(|()| len)
            .inspect_err(|_| wipe(&mut message[..len]))
    }

    /// Opens the next chunks, up to the first fault, and returns how many bytes are authentic. The
    /// status must be `Ok`.
    pub(crate) fn advance(
        &mut self,
        wire: &[u8],
        message: &mut [u8],
        is_end: bool,
    ) -> (usize, Result<(), Error>) {
        let state = &mut *self.0;
        match state.open(state.next, wire, message, is_end) {
            Ok(len) => {
                state.next += (len / CHUNK_LEN) as u64;
                state.status = if is_end { Err(Error::Finished) } else { Ok(()) };
                (len, Ok(()))
            }
            Err(error) => {
                state.status = Err(error);
                (authentic_len(state.next, wire, error), Err(error))
            }
        }
    }
}

impl Opening {
    /// Opens chunks from `first` on. A fault leaves the authentic chunks before it, and then zeros.
    fn open(
        &self,
        first: u64,
        wire: &[u8],
        message: &mut [u8],
        is_end: bool,
    ) -> Result<usize, Error> {
        let whole = wire.len() / SEALED_CHUNK_LEN;
        let (sealed, last) = wire.split_at(whole * SEALED_CHUNK_LEN);
        if !is_end && !last.is_empty() {
            return Err(Error::NotWholeChunks);
        }
        let next = mode::chunk_after(first, whole)?;
        let len = mode::opened_len(wire.len());
        let message = message.get_mut(..len).ok_or(Error::OutputTooSmall)?;

        let (opened, rest) = message.split_at_mut(whole * CHUNK_LEN);
        let (input, output) = ((sealed, SEALED_CHUNK_LEN), (opened, CHUNK_LEN));
        let mut result = self
            .threads
            .each_chunk(input, output, &|index, wire, message| {
                self.key.open_chunk(first + index, wire, message)
            });
        if is_end {
            result = result.and_then(|()| self.key.open_chunk(next, last, rest));
        }
        result
            .map(|()| len)
            .inspect_err(|&error| wipe(&mut message[authentic_len(first, wire, error)..]))
    }
}

/// The bytes of the message that were verified before `wire`, from chunk `first` on, gave `error`.
fn authentic_len(first: u64, wire: &[u8], error: Error) -> usize {
    match error {
        Error::Damaged { chunk, .. } => (chunk - first) as usize * CHUNK_LEN,
        Error::CutShort => wire.len() / SEALED_CHUNK_LEN * CHUNK_LEN,
        _ => 0,
    }
}

/// Opens a header and all that follows it.
pub fn open_whole(
    root: &RootKey,
    context: &[u8],
    wire: &[u8],
    message: &mut [u8],
) -> Result<usize, Error> {
    let (header, chunks) = wire
        .split_first_chunk::<HEADER_LEN>()
        .ok_or(Error::CutShort)?;
    let message = message.get_mut(..mode::opened_len(chunks.len()));
    let message = message.ok_or(Error::OutputTooSmall)?;
    guarded(|| {
        let mut opener = Opener::new(root, context, header).inspect_err(|_| wipe(message))?;
        opener.finish(chunks, message)
    })
}

#[cfg(feature = "std")]
impl Opener {
    pub(crate) fn status(&self) -> Result<(), Error> {
        self.0.status
    }

    /// Goes on from `chunk`, whatever has failed or ended before.
    pub(crate) fn restart_at(&mut self, chunk: u64) {
        (self.0.next, self.0.status) = (chunk, Ok(()));
    }
}

opaque!(Opener);

impl fmt::Debug for Chunk<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Chunk");
        fields
            .field("is_last", &self.is_last)
            .finish_non_exhaustive()
    }
}
