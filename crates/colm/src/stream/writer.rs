//! Sealing as `std::io::Write`.

use super::{LONGEST_SEGMENT, Queue, Sealer, boxed::Boxed};
use alloc::{boxed::Box, vec};
use bitlane_support::zeroize::ZeroizeOnDrop;
use core::fmt;
use std::io::{self, ErrorKind, Write};

/// Seals all that is written to it, and passes the sealed bytes to `W`. Needs the feature `std`.
///
/// **Call [`Self::finish`] at the end.** Dropping the writer does not, so a stream that was
/// abandoned never opens. It allocates 17 KiB for its key and buffer.
///
/// ```
#[doc = crate::example::import!("{Colm127, KeyInit, Reader, Writer}")]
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
///
/// # Failed writes
///
/// Finishing after a lost write would give a stream that is authentic but short. So once `write` or
/// `flush` has failed, every later call fails too. `WouldBlock` is the exception, and the call can be
/// repeated. After a `write` that would block, finishing fails until a later one has succeeded.
#[derive(Clone)]
pub struct Writer<W> {
    inner: W,
    /// In a box of its own, so that moving the writer copies no secret.
    state: Boxed<Writing>,
}

#[derive(Clone)]
struct Writing {
    sealer: Sealer,
    /// Boxed apart, since a debug build copies this struct across the stack several times.
    wire: Queue<Box<[u8]>>,
    /// Whether a write or a flush has failed for good.
    broken: bool,
}

impl<W> ZeroizeOnDrop for Writer<W> {}

impl<W: Write> Writer<W> {
    /// A writer that continues the stream of `sealer`.
    pub fn new(sealer: Sealer, inner: W) -> Self {
        let state = Writing::boxed(&sealer);
        Self { inner, state }
    }

    /// The writer that takes the sealed bytes.
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    /// Ends the message, flushes, and returns the inner writer.
    ///
    /// # Errors
    ///
    /// Those of [`Self::try_finish`]. To be able to try again, call that first.
    pub fn finish(mut self) -> io::Result<W> {
        self.try_finish()?;
        Ok(self.inner)
    }

    /// Ends the message and flushes. Any later write is an error.
    ///
    /// # Errors
    ///
    /// Those of the inner writer, after which this can be called again. Also if the message may be
    /// incomplete, because [a write has failed](Self#failed-writes).
    pub fn try_finish(&mut self) -> io::Result<()> {
        self.state.0.finish(&mut self.inner)
    }
}

impl<W: Write> Write for Writer<W> {
    fn write(&mut self, message: &[u8]) -> io::Result<usize> {
        self.state.0.write(&mut self.inner, message)
    }

    /// Passes on all that can be sealed so far, which is all but the latest 16 bytes at most.
    ///
    /// **That does not make it readable.** A [`Reader`](crate::Reader) returns nothing of a segment
    /// (2032 bytes for COLM127) until the segment is complete and a byte after it has arrived, or the
    /// stream is finished. So one stream cannot carry a request and then wait for its reply: seal each
    /// as a message of its own.
    fn flush(&mut self) -> io::Result<()> {
        let inner = &mut self.inner;
        self.state.0.breaking_on_error(|state| state.flush(inner))
    }
}

impl Writing {
    /// Copies `sealer`, since a move would leave the caller's value as it is, whereas a drop wipes it.
    fn boxed(sealer: &Sealer) -> Boxed<Self> {
        let wire = Queue::empty(vec![0; 8 * LONGEST_SEGMENT].into());
        let broken = false;
        Boxed::new(|| Self {
            sealer: sealer.clone(),
            wire,
            broken,
        })
    }

    fn write(&mut self, inner: &mut dyn Write, message: &[u8]) -> io::Result<usize> {
        self.sealer.check_unfinished()?;
        self.breaking_on_error(|this| {
            if message.is_empty() {
                return Ok(0);
            }
            // The inner writer goes first, since an error must mean that nothing was taken.
            this.make_room(inner, message.len())
                .inspect_err(|_| this.sealer.mark_incomplete())?;
            let progress = this.sealer.update(message, this.wire.room())?;
            this.wire.push(progress.written);
            Ok(progress.read)
        })
    }

    fn finish(&mut self, inner: &mut dyn Write) -> io::Result<()> {
        self.check_unbroken()?;
        if self.sealer.check_unfinished().is_ok() {
            self.make_room(inner, 0)?;
            let written = self.sealer.finish(self.wire.room())?;
            self.wire.push(written);
        }
        self.flush(inner)
    }

    fn flush(&mut self, inner: &mut dyn Write) -> io::Result<()> {
        self.drain(inner)?;
        uninterrupted(|| inner.flush())
    }

    /// Runs `call`. A panic, or any error but `WouldBlock`, leaves the writer broken.
    fn breaking_on_error<T>(
        &mut self,
        call: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> io::Result<T> {
        self.check_unbroken()?;
        self.broken = true;
        let result = call(self);
        self.broken = matches!(&result, Err(error) if error.kind() != ErrorKind::WouldBlock);
        result
    }

    fn check_unbroken(&self) -> io::Result<()> {
        if self.broken {
            return Err(io::Error::other("an earlier write to this stream failed"));
        }
        Ok(())
    }

    /// Empties the buffer, unless it has room for `len` bytes and for one more step of the sealer.
    /// Intermediate tags are not counted, so the sealer may still take fewer than `len`.
    fn make_room(&mut self, inner: &mut dyn Write, len: usize) -> io::Result<()> {
        if self.wire.room().len() < len + Sealer::MIN_OUTPUT {
            self.drain(inner)?;
        }
        Ok(())
    }

    fn drain(&mut self, inner: &mut dyn Write) -> io::Result<()> {
        while self.wire.len() > 0 {
            match uninterrupted(|| inner.write(self.wire.waiting()))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                written => self.wire.pop(written),
            }
        }
        Ok(())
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
