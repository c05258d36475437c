//! The bytes that a source has given, and where in it they lie. Nothing here is verified.

use crate::io::{uninterrupted, would_block, zeros};
use crate::threads::Threads;
use alloc::boxed::Box;
use std::io::{self, Read, Seek, SeekFrom};

pub struct Intake {
    /// Its first `len` bytes have been read but not taken.
    buffer: Box<[u8]>,
    len: usize,
    threads: Threads,
    /// With a pool, room to read ahead while a full buffer opens, and any error that this met.
    spare: Option<Box<[u8]>>,
    error_ahead: Option<io::Error>,
    /// All that has been read. Only the first seek uses it, to find `origin`.
    total_read: u64,
    /// The offsets in the source of the header and of the end, once a seek has asked for them.
    origin: Option<u64>,
    end: Option<u64>,
    is_displaced: bool,
}

impl Intake {
    pub fn new(capacity: usize, threads: Threads) -> Self {
        Self {
            buffer: zeros(capacity),
            len: 0,
            threads,
            spare: threads.overlaps().then(|| zeros(capacity)),
            error_ahead: None,
            total_read: 0,
            origin: None,
            end: None,
            is_displaced: false,
        }
    }

    /// Reads, not past `most`, until it holds `least` bytes, and says how many it holds. Fewer mean that
    /// the source has ended.
    pub fn fill(&mut self, source: &mut dyn Read, least: usize, most: usize) -> io::Result<usize> {
        self.error_ahead.take().map_or(Ok(()), Err)?;
        while self.len < least {
            match uninterrupted(|| source.read(&mut self.buffer[self.len..most]))? {
                0 => break,
                len => self.count(len),
            }
        }
        Ok(self.len)
    }

    /// Gives `work` the first `len` bytes, and forgets them.
    ///
    /// It reads ahead only after the source has filled the whole buffer, as a file does and a pipe does not.
    pub fn take<T: Send>(
        &mut self,
        source: &mut dyn Read,
        len: usize,
        work: impl FnOnce(&[u8]) -> T + Send,
    ) -> T {
        let (wire, mut ahead) = (&self.buffer[..len], Ok(0));
        let Some(spare) = self.spare.as_mut().filter(|spare| spare.len() == len) else {
            let value = work(wire);
            self.buffer.copy_within(len..self.len, 0);
            self.len -= len;
            return value;
        };
        let value = self.threads.beside(
            || work(wire),
            || ahead = uninterrupted(|| source.read(spare)),
        );
        core::mem::swap(&mut self.buffer, spare);
        self.len = 0;
        match ahead {
            // By the time that it could be reported, it may no longer be true.
            _ if would_block(&ahead) => {}
            Ok(len) => self.count(len),
            Err(error) => self.error_ahead = Some(error),
        }
        value
    }

    fn count(&mut self, len: usize) {
        self.len += len;
        self.total_read += len as u64;
    }

    /// Whether the source may have moved away from the bytes that come next. Only [`Self::move_to`] ends that.
    pub fn is_displaced(&self) -> bool {
        self.is_displaced
    }

    /// The length of the wire, as it was when first asked for.
    pub fn wire_len(&mut self, source: &mut dyn Seek) -> io::Result<u64> {
        let origin = self.origin(source)?;
        let end = match self.end {
            Some(end) => end,
            None => {
                self.is_displaced = true;
                *self
                    .end
                    .insert(uninterrupted(|| source.seek(SeekFrom::End(0)))?)
            }
        };
        Ok(end.saturating_sub(origin))
    }

    /// Goes on from an offset in the wire.
    pub fn move_to(&mut self, source: &mut dyn Seek, offset: u64) -> io::Result<()> {
        let target = SeekFrom::Start(self.origin(source)?.saturating_add(offset));
        self.is_displaced = true;
        uninterrupted(|| source.seek(target))?;
        (self.len, self.error_ahead, self.is_displaced) = (0, None, false);
        Ok(())
    }

    fn origin(&mut self, source: &mut dyn Seek) -> io::Result<u64> {
        if let Some(origin) = self.origin {
            return Ok(origin);
        }
        let position = uninterrupted(|| source.stream_position())?;
        // Some devices take any seek and stay at 0.
        let origin = position.checked_sub(self.total_read);
        Ok(*self
            .origin
            .insert(origin.ok_or(io::ErrorKind::NotSeekable)?))
    }
}
