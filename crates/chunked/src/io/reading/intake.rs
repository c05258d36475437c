//! The bytes that a source has given, and where in it they lie. Nothing here is verified.

use crate::io::uninterrupted;
use alloc::{boxed::Box, vec};
use std::io::{self, Read, Seek, SeekFrom};

pub struct Intake {
    /// Its first `len` bytes have been read but not opened.
    buffer: Box<[u8]>,
    len: usize,
    /// All that has been read. Only the first seek uses it, to find `origin`.
    total_read: u64,
    /// The offsets in the source of the header and of the end, once a seek has asked for them.
    origin: Option<u64>,
    end: Option<u64>,
    is_displaced: bool,
}

impl Intake {
    pub fn new(capacity: usize) -> Self {
        Self {
            buffer: vec![0; capacity].into(),
            len: 0,
            total_read: 0,
            origin: None,
            end: None,
            is_displaced: false,
        }
    }

    /// Reads until it holds from `least` to `most` bytes, and returns them. Fewer mean that the source has ended.
    pub fn fill(&mut self, source: &mut dyn Read, least: usize, most: usize) -> io::Result<&[u8]> {
        while self.len < least {
            let len = uninterrupted(|| source.read(&mut self.buffer[self.len..most]))?;
            if len == 0 {
                break;
            }
            self.len += len;
            self.total_read += len as u64;
        }
        Ok(&self.buffer[..self.len])
    }

    /// Forgets up to so many bytes from the start.
    pub fn discard(&mut self, len: usize) {
        let len = len.min(self.len);
        self.buffer.copy_within(len..self.len, 0);
        self.len -= len;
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
        (self.len, self.is_displaced) = (0, false);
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
