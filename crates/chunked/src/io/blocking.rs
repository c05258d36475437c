//! The traits of `std::io`.

use super::{reading::Reading, would_block, writing::Writing};
use crate::Sealer;
use crate::key::RootKey;
use alloc::boxed::Box;
use bitlane_support::secret::Secret;
use std::io::{self, BufRead, Read, Seek, SeekFrom, Write};

/// Seals all that is written to it into a sink. [`Chunked::writer`](crate::Chunked::writer) makes
/// one. Needs the feature `std`.
///
/// **Call [`Self::finish`] at the end.** Dropping the writer does not, so reading a stream that was
/// abandoned ends in an error. It allocates 34 KiB, and needs no `BufWriter` around it.
/// [The overview](crate) has an example.
///
/// # Failed writes
///
/// Finishing after a lost write would give a stream that is authentic but short. So once any call has
/// failed, every later one gives [`Error::LostWrite`](crate::Error::LostWrite). `WouldBlock` is the
/// exception, and the call can be repeated. After a `write` that would block, finishing fails until a
/// later one has succeeded.
///
/// `write_all`, `write!` and `io::copy` do not say how much they wrote before an error, so for them even
/// `WouldBlock` is a lost write. Over a sink that may block or time out, call `write`.
pub struct Writer<W> {
    sink: W,
    state: Box<Secret<Writing>>,
}

impl<W: Write> Writer<W> {
    /// A writer that continues the stream of `sealer`, such as one with a salt from your own generator.
    pub fn new(sealer: Sealer, sink: W) -> Self {
        let state = Writing::new(sealer);
        Self { sink, state }
    }

    /// The sink.
    pub fn get_ref(&self) -> &W {
        &self.sink
    }

    /// Ends the stream, flushes, and returns the sink.
    ///
    /// # Errors
    ///
    /// Those of [`Self::try_finish`]. Over a sink that may block, repeat that call first.
    pub fn finish(mut self) -> io::Result<W> {
        self.try_finish()?;
        Ok(self.sink)
    }

    /// Ends the stream and flushes. Any later write is an error.
    ///
    /// # Errors
    ///
    /// Those of the sink, and [a lost write](Self#failed-writes). After `WouldBlock`, call this again.
    pub fn try_finish(&mut self) -> io::Result<()> {
        self.state.finish(&mut self.sink)
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        self.state.write(&mut self.sink, message)
    }

    fn write_all(&mut self, message: &[u8]) -> io::Result<()> {
        self.state.write_all(&mut self.sink, message)
    }

    /// Passes on every whole chunk. **Up to 16 KiB stay in the buffer**, since a shorter chunk would
    /// end the stream. So one stream cannot carry a request and then wait for its reply.
    fn flush(&mut self) -> io::Result<()> {
        self.state.flush(&mut self.sink)
    }
}

/// Returns the verified bytes of a stream. [`Chunked::reader`](crate::Chunked::reader) makes one.
/// Needs the feature `std`.
///
/// A read returns zero only at the verified end. If the stream was changed, truncated or extended,
/// reads return the chunks before the fault, and from then on an [`Error`](crate::Error). An error of
/// the source loses nothing, and the read can be repeated. It allocates 34 KiB, and needs no
/// `BufReader`. [The overview](crate) has an example.
///
/// # Seeking
///
/// Offsets are those of the message. A read opens only the chunks that it touches, so you can seek
/// past damage, and reading a range verifies nothing else. A seek from the end, or a read past it, first
/// opens the last chunk: `seek(SeekFrom::End(0))` gives the authentic length. After a seek has failed,
/// reads may fail until another succeeds.
pub struct Reader<R> {
    source: R,
    state: Box<Secret<Reading>>,
}

impl<R: Read> Reader<R> {
    pub(crate) fn new(root: &RootKey, context: &[u8], mut source: R) -> io::Result<Self> {
        let mut state = Reading::new(root, context, root.threads);
        let started = state.start(&mut source);
        if !would_block(&started) {
            started??;
        }
        Ok(Self { source, state })
    }

    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source
    }

    /// Returns the source. Bytes that were read from it but not yet returned are lost.
    pub fn into_inner(self) -> R {
        self.source
    }
}

impl<R: Read> Read for Reader<R> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        self.state.read(&mut self.source, output)
    }
}

impl<R: Read> BufRead for Reader<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.state.fill_buf(&mut self.source)
    }

    fn consume(&mut self, len: usize) {
        self.state.consume(len);
    }
}

impl<R: Read + Seek> Seek for Reader<R> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        self.state.seek(&mut self.source, from)
    }

    fn stream_position(&mut self) -> io::Result<u64> {
        Ok(self.state.position())
    }
}

opaque!(Writer<W>, Reader<R>);
