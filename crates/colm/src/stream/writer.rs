//! Sealing as `std::io::Write`.

use super::{LONGEST_SEGMENT, Queue, Sealer};
use bitlane_support::impl_zeroize_on_drop;
use core::fmt;
use std::io::{self, ErrorKind, Write};

/// Seals all that is written to it, and passes the wire bytes to `W`.
///
/// **Call [`Self::finish`] at the end.** Dropping the writer does not, so a stream that was given up
/// halfway never opens. It has its own 16 KiB buffer.
///
/// ```
/// use bitlane_colm::{Colm127, KeyInit, Reader, Writer};
/// use std::io::{Read, Write};
///
/// let cipher = Colm127::new(&[7; 16].into());
/// let nonce = 1u64.to_be_bytes().into();
///
/// let mut writer = Writer::new(cipher.sealer(&nonce, b""), Vec::new());
/// writeln!(writer, "a line of a log")?;
/// let wire = writer.finish()?;
///
/// let mut text = String::new();
/// Reader::new(cipher.opener(&nonce, b""), wire.as_slice()).read_to_string(&mut text)?;
/// assert_eq!(text, "a line of a log\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone)]
pub struct Writer<W> {
    inner: W,
    sealer: Sealer,
    wire: Queue<{ 8 * LONGEST_SEGMENT }>,
    finished: bool,
}

impl_zeroize_on_drop!([W] Writer<W>);

impl<W: Write> Writer<W> {
    /// A writer that continues the stream of `sealer`.
    pub fn new(sealer: Sealer, inner: W) -> Self {
        Self {
            inner,
            sealer,
            wire: Queue::default(),
            finished: false,
        }
    }

    /// The writer that takes the wire bytes.
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    /// Ends the message, flushes, and returns the inner writer.
    ///
    /// # Errors
    ///
    /// Those of the inner writer. To be able to try again, call [`Self::try_finish`] first.
    pub fn finish(mut self) -> io::Result<W> {
        self.try_finish()?;
        Ok(self.inner)
    }

    /// Ends the message and flushes. Any later write is an error.
    ///
    /// # Errors
    ///
    /// Those of the inner writer, after which this can be called again.
    pub fn try_finish(&mut self) -> io::Result<()> {
        if !self.finished {
            self.make_room(0)?;
            let written = self.sealer.finish_in_place(self.wire.room())?;
            self.wire.push(written);
            self.finished = true;
        }
        self.flush()
    }

    /// Empties the buffer, unless `len` more bytes of the message would about fit.
    fn make_room(&mut self, len: usize) -> io::Result<()> {
        if self.wire.room().len() < len + Sealer::MIN_OUTPUT {
            self.drain()?;
        }
        Ok(())
    }

    fn drain(&mut self) -> io::Result<()> {
        while self.wire.len() > 0 {
            match uninterrupted(|| self.inner.write(self.wire.waiting()))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                written => self.wire.pop(written),
            }
        }
        Ok(())
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        if self.finished {
            return Err(io::Error::other("the stream is finished"));
        }
        // The inner writer goes first, since an error must mean that nothing was taken.
        self.make_room(message.len())?;
        let progress = self.sealer.update(message, self.wire.room())?;
        self.wire.push(progress.written);
        Ok(progress.read)
    }

    /// Passes on all that can be sealed so far, which is all but the latest 16 bytes at most.
    fn flush(&mut self) -> io::Result<()> {
        self.drain()?;
        uninterrupted(|| self.inner.flush())
    }
}

impl<W> fmt::Debug for Writer<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Writer").finish_non_exhaustive()
    }
}

/// Repeats `call` while it is interrupted.
pub(super) fn uninterrupted<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}
