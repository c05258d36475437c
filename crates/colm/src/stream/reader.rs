//! Opening as `std::io::Read`.

use super::writer::uninterrupted;
use super::{LONGEST_SEGMENT, Opener, Queue, boxed::Boxed};
use alloc::{boxed::Box, vec};
use bitlane_support::zeroize::ZeroizeOnDrop;
use core::fmt;
use std::io::{self, Read};

/// Reads sealed bytes from `R`, and returns the message as its segments verify. Needs the feature `std`.
///
/// A read returns zero only at the verified end of the message. A stream that was changed, truncated or
/// extended gives an error of the kind `InvalidData`, on that read and every later one, and
/// [`get_ref`](io::Error::get_ref) on that error is a [`StreamError`](crate::StreamError). An error
/// of the inner reader loses nothing, and the read can be repeated.
///
/// It allocates 21 KiB for its key and buffers, and reads `R` to its end. See
/// [`Writer`](crate::Writer) for an example.
#[derive(Clone)]
pub struct Reader<R> {
    inner: R,
    /// In a box of its own, so that moving the reader copies no secret.
    state: Boxed<Reading>,
}

/// The queues' bytes are boxed apart, since a debug build copies this across the stack several times.
#[derive(Clone)]
struct Reading {
    opener: Opener,
    wire: Queue<Box<[u8]>>,
    /// A verified segment, for reads too small to take one whole.
    message: Queue<Box<[u8]>>,
    finished: bool,
}

impl<R> ZeroizeOnDrop for Reader<R> {}

impl<R: Read> Reader<R> {
    /// A reader that continues the stream of `opener`.
    pub fn new(opener: Opener, inner: R) -> Self {
        let state = Reading::boxed(&opener);
        Self { inner, state }
    }

    /// The reader that gives the sealed bytes.
    pub fn get_ref(&self) -> &R {
        &self.inner
    }

    /// Returns the inner reader. Bytes that were read from it but not yet returned are lost.
    pub fn into_inner(self) -> R {
        self.inner
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        self.state.0.read(&mut self.inner, output)
    }
}

impl Reading {
    /// Copies `opener`, since a move would leave the caller's value as it is, whereas a drop wipes it.
    fn boxed(opener: &Opener) -> Boxed<Self> {
        let wire = Queue::empty(vec![0; 8 * LONGEST_SEGMENT].into());
        let message = Queue::empty(vec![0; Opener::MIN_OUTPUT].into());
        Boxed::new(|| Self {
            opener: opener.clone(),
            wire,
            message,
            finished: false,
        })
    }

    /// Reads more of the wire, or at its end opens the last segment.
    fn refill(&mut self, inner: &mut dyn Read) -> io::Result<()> {
        self.opener.status()?;
        match uninterrupted(|| inner.read(self.wire.room()))? {
            0 => {
                let written = self.opener.finish(self.message.room())?;
                self.message.push(written);
                self.finished = true;
            }
            read => self.wire.push(read),
        }
        Ok(())
    }

    fn read(&mut self, inner: &mut dyn Read, output: &mut [u8]) -> io::Result<usize> {
        while self.message.len() == 0 && !self.finished && !output.is_empty() {
            if self.wire.len() == 0 {
                self.refill(inner)?;
            } else if output.len() < Opener::MIN_OUTPUT {
                let progress = self
                    .opener
                    .update(self.wire.waiting(), self.message.room())?;
                self.wire.pop(progress.read);
                self.message.push(progress.written);
            } else {
                let progress = self.opener.update(self.wire.waiting(), output)?;
                self.wire.pop(progress.read);
                if progress.written > 0 {
                    return Ok(progress.written);
                }
            }
        }
        let read = self.message.waiting().read(output)?;
        self.message.pop(read);
        Ok(read)
    }
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}
