//! The state of sealing, without I/O. Every route seals through it.

use crate::Error;
use crate::guard::guarded_secret;
use crate::key::RootKey;
use crate::mode::{self, CHUNK_LEN, Derived, Header, SEALED_CHUNK_LEN, Salt, StreamKey};
use crate::threads::Threads;
use bitlane_support::secret::Secret;

/// Seals one stream between your buffers, with no I/O and no allocation.
///
/// The stream is the outputs of its calls, in order. It numbers the chunks itself, and cannot be
/// cloned, so no number is used twice. After any error every call fails, since the message may lack
/// a part. Without [`Self::finish`] opening the stream ends in an error.
///
/// It holds the stream's key, and moving it may leave a copy on the stack, as with any key.
///
/// ```
#[doc = crate::example::import!("{CHUNK_LEN, ChunkedDeoxys256, KeyInit, wire_len}")]
///
/// let cipher = ChunkedDeoxys256::new(&[7; 32].into());
/// let mut sealer = cipher.sealer(b"")?;
/// let mut wire = [0; wire_len(CHUNK_LEN as u64 + 3).unwrap() as usize];
///
/// let written = sealer.update(&[1; CHUNK_LEN], &mut wire)?;
/// sealer.finish(b"end", &mut wire[written..])?;
/// assert!(cipher.open(b"", &wire)?.ends_with(b"end"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// Cloning one does not compile:
///
/// ```compile_fail,E0277
#[doc = crate::example::import!("Sealer")]
/// fn twin(sealer: &Sealer) -> Sealer {
///     Sealer::clone(sealer)
/// }
/// ```
pub struct Sealer(Secret<Sealing>);

struct Sealing {
    key: StreamKey,
    /// Until it goes out, before the first chunk.
    header: Option<Header>,
    /// The number of the next chunk. It only grows.
    next: u64,
    /// What every call now gives, if it is an error.
    status: Result<(), Error>,
    threads: Threads,
}

impl Sealer {
    pub(crate) fn new(root: &RootKey, context: &[u8], salt: &Salt) -> Self {
        let derived = Derived::new(root, context, salt);
        Self(guarded_secret(|| Sealing {
            key: derived.stream_key(root),
            header: Some(derived.header(salt)),
            next: 0,
            status: Ok(()),
            threads: root.threads,
        }))
    }

    /// Seals a multiple of [`CHUNK_LEN`] bytes into the start of `wire`, and returns the length there.
    /// The first call also writes the header. The [`wire_len`](crate::wire_len) of `message` is always
    /// room enough.
    ///
    /// # Errors
    ///
    /// [`Error::NotWholeChunks`], and those of [`Self::finish`].
    pub fn update(&mut self, message: &[u8], wire: &mut [u8]) -> Result<usize, Error> {
        self.advance(message, wire, false)
    }

    /// Seals the rest of the message, of any length, and ends the stream. In all else it is like
    /// [`Self::update`].
    ///
    /// # Errors
    ///
    /// [`Error::OutputTooSmall`] and [`Error::TooLong`]; [`Error::LostWrite`] after any error; and
    /// [`Error::Finished`] after the end. Nothing is written then.
    pub fn finish(&mut self, message: &[u8], wire: &mut [u8]) -> Result<usize, Error> {
        self.advance(message, wire, true)
    }

    fn advance(&mut self, message: &[u8], wire: &mut [u8], is_end: bool) -> Result<usize, Error> {
        let state = &mut *self.0;
        state.status?;
        // Until this call succeeds, so that not even a panic lets a number be used again.
        state.status = Err(Error::LostWrite);

        let whole = message.len() / CHUNK_LEN;
        let (message, rest) = message.split_at(whole * CHUNK_LEN);
        if !is_end && !rest.is_empty() {
            return Err(Error::NotWholeChunks);
        }
        let (first, next) = (state.next, mode::chunk_after(state.next, whole)?);
        let header = state.header.as_ref().map_or(&[][..], |header| header);
        let len = header.len() + mode::sealed_len(message.len() + rest.len(), is_end);
        let wire = wire.get_mut(..len).ok_or(Error::OutputTooSmall)?;

        let (start, wire) = wire.split_at_mut(header.len());
        start.copy_from_slice(header);
        let (wire, last) = wire.split_at_mut(whole * SEALED_CHUNK_LEN);
        let (input, output) = ((message, CHUNK_LEN), (wire, SEALED_CHUNK_LEN));
        state
            .threads
            .each_chunk(input, output, &|index, message, wire| {
                state.key.seal_chunk(first + index, message, wire);
                Ok(())
            })?;
        if is_end {
            state.key.seal_chunk(next, rest, last);
        }

        (state.header, state.next) = (None, next);
        state.status = if is_end { Err(Error::Finished) } else { Ok(()) };
        Ok(len)
    }
}

#[cfg(feature = "std")]
impl Sealer {
    pub(crate) fn status(&self) -> Result<(), Error> {
        self.0.status
    }

    pub(crate) fn threads(&mut self) -> &mut Threads {
        &mut self.0.threads
    }
}

opaque!(Sealer);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::mode::{HEADER_LEN, MAX_CHUNKS};
    use crate::{Cobblestone128, KeyInit};

    /// No test outside can count this far.
    #[test]
    fn sealing_stops_at_the_limit_where_opening_does() {
        let cipher = Cobblestone128::new(&[7; 16].into());
        let at_the_limit = || {
            let mut sealer = cipher.sealer(b"").unwrap();
            sealer.0.next = MAX_CHUNKS - 1;
            sealer
        };
        let (mut message, mut wire) = ([1; CHUNK_LEN], [0; 2 * SEALED_CHUNK_LEN]);

        assert_eq!(
            at_the_limit().update(&message, &mut wire),
            Err(Error::TooLong)
        );
        assert_eq!(
            at_the_limit().finish(&message, &mut wire),
            Err(Error::TooLong)
        );
        assert_eq!(wire, [0; 2 * SEALED_CHUNK_LEN]);

        let len = at_the_limit().finish(&message[1..], &mut wire).unwrap();
        let opener = cipher.opener(b"", wire.first_chunk().unwrap()).unwrap();
        let mut open = |chunk, end| {
            let opened = opener.open_chunk(chunk, &wire[HEADER_LEN..end], &mut message);
            opened.map(|chunk| chunk.bytes.len())
        };
        assert_eq!(open(MAX_CHUNKS - 1, len), Ok(CHUNK_LEN - 1));
        assert_eq!(open(MAX_CHUNKS - 1, len + 1), Err(Error::TooLong));
        assert_eq!(open(MAX_CHUNKS, len), Err(Error::TooLong));
        assert_eq!(open(u64::MAX, len + 1), Err(Error::TooLong));
        // Each byte of the number reaches the nonce.
        for byte in 0..5 {
            assert!(open((MAX_CHUNKS - 1) ^ (1 << (8 * byte)), len).is_err());
        }
    }
}
