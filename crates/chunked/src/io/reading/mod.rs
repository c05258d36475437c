//! Gathering chunks from a source, and handing out their bytes.

mod intake;
mod seeking;

use super::{Wiped, zeros};
use crate::guard::guarded;
use crate::key::RootKey;
use crate::mode::{CHUNK_LEN, HEADER_LEN, SEALED_CHUNK_LEN};
use crate::threads::Threads;
use crate::{Error, Opener};
use alloc::boxed::Box;
use bitlane_simd::guard::wipe_registers;
use bitlane_support::secret::Secret;
use core::ops::Range;
use intake::Intake;
use std::io::{self, Read};

pub struct Reading {
    stage: Stage,
    intake: Intake,
    /// Room for a batch of chunks.
    message: Wiped,
    /// The part of the message that is in that buffer. The opener goes on from its end.
    buffered: Range<u64>,
    /// The offset in the message of the next byte to hand out. After a seek it may be past `buffered`.
    position: u64,
    /// The chunks that have opened since the start, or since a seek moved the source.
    run_len: usize,
    /// The length of the message, once its last chunk has opened.
    verified_len: Option<u64>,
}

#[allow(clippy::large_enum_variant, reason = "it is in a box already")]
enum Stage {
    Header {
        root: Secret<RootKey>,
        context: Wiped,
    },
    Refused(Error),
    Chunks(Opener),
}

impl Reading {
    /// In a box of its own, so that moving a reader copies no secret.
    pub fn new(root: &RootKey, context: &[u8], threads: Threads) -> Box<Secret<Self>> {
        let (context, batch) = (Wiped(context.into()), threads.batch());
        guarded(|| {
            Box::new(Secret::new(Self {
                stage: Stage::Header {
                    root: Secret::new(RootKey { threads, ..*root }),
                    context,
                },
                intake: Intake::new(batch * SEALED_CHUNK_LEN, threads),
                message: Wiped(zeros(batch * CHUNK_LEN)),
                buffered: 0..0,
                position: 0,
                run_len: 0,
                verified_len: None,
            }))
        })
    }

    /// Reads and checks the header, unless that has been done. The outer error is the source's or the
    /// header's. The inner result is the opener's status, which a seek can reset.
    pub fn start(&mut self, source: &mut dyn Read) -> io::Result<Result<(), Error>> {
        if let Stage::Header { .. } = self.stage {
            let len = self.intake.fill(source, HEADER_LEN, HEADER_LEN)?;
            let stage = &mut self.stage;
            self.intake
                .take(source, len, |header| guarded(|| stage.take_header(header)));
        }
        Ok(self.stage.opener()?.status())
    }

    pub fn read(&mut self, source: &mut dyn Read, output: &mut [u8]) -> io::Result<usize> {
        let room = output.len() / CHUNK_LEN;
        while !output.is_empty() && self.needs_chunks(source)? {
            let chunks = self.chunks_to_open(room);
            if chunks <= room && self.position == self.buffered.end {
                // Whole chunks need no copy.
                let len = self.open_next(source, chunks, Some(output))?;
                self.position += len as u64;
                if len > 0 {
                    return Ok(len);
                }
            } else {
                self.open_next(source, chunks, None)?;
            }
        }
        let len = self.available().read(output)?;
        wipe_registers();
        self.consume(len);
        Ok(len)
    }

    pub fn fill_buf(&mut self, source: &mut dyn Read) -> io::Result<&[u8]> {
        while self.needs_chunks(source)? {
            self.open_next(source, self.chunks_to_open(0), None)?;
        }
        Ok(self.available())
    }

    pub fn consume(&mut self, len: usize) {
        self.position += len.min(self.available().len()) as u64;
    }

    pub fn position(&self) -> u64 {
        self.position
    }

    /// The verified bytes from the position on.
    fn available(&self) -> &[u8] {
        let index = |offset| (offset - self.buffered.start) as usize;
        match self.buffered.contains(&self.position) {
            true => &self.message.0[index(self.position)..index(self.buffered.end)],
            false => &[],
        }
    }

    /// False if bytes are available, or at the verified end. Only this lets a read return nothing.
    fn needs_chunks(&mut self, source: &mut dyn Read) -> io::Result<bool> {
        if !self.available().is_empty() {
            return Ok(false);
        }
        let is_lost = self.intake.is_displaced() || self.position < self.buffered.end;
        match self.start(source)? {
            Ok(()) | Err(Error::Finished) if is_lost => Err(Error::LostPosition.into()),
            Ok(()) => Ok(true),
            Err(Error::Finished) => Ok(false),
            Err(error) => Err(error.into()),
        }
    }

    /// The `wanted` chunks or the `run_len`, whichever is more, but at most a batch. So the steps of a
    /// long read double, and a short range opens few chunks.
    fn chunks_to_open(&self, wanted: usize) -> usize {
        let batch = self.message.0.len() / CHUNK_LEN;
        wanted.max(self.run_len).clamp(1, batch)
    }

    /// Opens up to so many chunks, into `output` or else the buffer, and says how many bytes were
    /// authentic. The opener's status must be `Ok`, and afterwards holds any fault.
    fn open_next(
        &mut self,
        source: &mut dyn Read,
        chunks: usize,
        output: Option<&mut [u8]>,
    ) -> io::Result<usize> {
        let opener = self.stage.opener()?;
        let held = self
            .intake
            .fill(source, SEALED_CHUNK_LEN, chunks * SEALED_CHUNK_LEN)?;
        let (wire_len, is_end) = match held / SEALED_CHUNK_LEN {
            0 => (held, true),
            whole => (whole.min(chunks) * SEALED_CHUNK_LEN, false),
        };

        // The buffer counts as empty from here on, in case the source panics while the pool overwrites it.
        let (start, is_buffered) = (self.buffered.end, output.is_none());
        self.buffered = start..start;
        let output = output.unwrap_or(&mut self.message.0);
        let open = |wire: &[u8]| opener.advance(wire, output, is_end);
        let (len, result) = self.intake.take(source, wire_len, open);

        let end = start + len as u64;
        self.buffered = if is_buffered { start..end } else { end..end };
        self.run_len = self.run_len.saturating_add(len / CHUNK_LEN);
        if is_end && result.is_ok() {
            self.verified_len = Some(end);
        }
        Ok(len)
    }
}

impl Stage {
    fn take_header(&mut self, header: &[u8]) {
        if let Self::Header { root, context } = self {
            let header = header.try_into().map_err(|_| Error::CutShort);
            let opener = header.and_then(|header| Opener::new(root, &context.0, header));
            *self = opener.map_or_else(Self::Refused, Self::Chunks);
        }
    }

    fn opener(&mut self) -> Result<&mut Opener, Error> {
        match self {
            Self::Header { .. } => unreachable!("`start` comes first"),
            Self::Refused(error) => Err(*error),
            Self::Chunks(opener) => Ok(opener),
        }
    }
}
