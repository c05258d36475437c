//! Seeking. It moves the source to the start of a chunk, and leaves the opening to the next read.
//!
//! The source's length is only a hint of where the last chunk is. A seek past the end goes to that
//! chunk, so a read there reports the end of the file only once the chunk has opened.

use super::Reading;
use crate::Error;
use crate::mode::{self, CHUNK_LEN, HEADER_LEN, MAX_CHUNKS, SEALED_CHUNK_LEN};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom};

pub trait Seekable: Read + Seek {}

impl<S: Read + Seek> Seekable for S {}

impl Reading {
    /// After `WouldBlock`, the same call repeats the source's call that blocked, and none before it.
    pub fn seek(&mut self, source: &mut dyn Seekable, from: SeekFrom) -> io::Result<u64> {
        let target = match from {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
            SeekFrom::End(offset) => self.message_len(source)?.checked_add_signed(offset),
        };
        // Finding the end has moved the source, so a seek that is refused must move it back.
        self.go_to(source, target.unwrap_or(self.position))?;
        let refusal = || io::Error::new(ErrorKind::InvalidInput, "a seek before 0 or past 2^64");
        target.ok_or_else(refusal)
    }

    fn go_to(&mut self, source: &mut dyn Seekable, target: u64) -> io::Result<()> {
        let chunk = target / CHUNK_LEN as u64;
        let comes_next = match self.start(source)? {
            Ok(()) => chunk == self.next_chunk(),
            Err(Error::Finished) => target >= self.buffered.end,
            Err(_) => false,
        };
        if self.intake.is_displaced() || !(comes_next || self.buffered.contains(&target)) {
            let last = self.last_chunk(source)?;
            self.restart_at(source, chunk.min(last))?;
        }
        self.position = target;
        Ok(())
    }

    /// The authentic length, for which the last chunk must open.
    fn message_len(&mut self, source: &mut dyn Seekable) -> io::Result<u64> {
        if self.verified_len.is_none() {
            let is_opening = self.start(source)?.is_ok();
            let last = self.last_chunk(source)?;
            if self.intake.is_displaced() || !is_opening || self.next_chunk() < last {
                self.restart_at(source, last)?;
            }
        }
        loop {
            if let Some(len) = self.verified_len {
                return Ok(len);
            }
            self.start(source)??;
            self.open_next(source, 1, None)?;
        }
    }

    fn next_chunk(&self) -> u64 {
        self.buffered.end / CHUNK_LEN as u64
    }

    /// The first chunk that the source does not hold whole.
    fn last_chunk(&mut self, source: &mut dyn Seekable) -> io::Result<u64> {
        let chunks_len = self
            .intake
            .wire_len(source)?
            .saturating_sub(HEADER_LEN as u64);
        Ok((chunks_len / SEALED_CHUNK_LEN as u64).min(MAX_CHUNKS - 1))
    }

    fn restart_at(&mut self, source: &mut dyn Seekable, chunk: u64) -> io::Result<()> {
        let offset = mode::chunk_offset(chunk).ok_or(Error::TooLong)?;
        self.intake.move_to(source, offset)?;
        self.stage.opener()?.restart_at(chunk);
        let start = chunk * CHUNK_LEN as u64;
        (self.buffered, self.run_len) = (start..start, 0);
        Ok(())
    }
}
