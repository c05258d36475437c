//! Gathering writes into chunks, and passing those to a sink.

use super::{Wiped, uninterrupted, would_block, zeros};
use crate::mode::{self, CHUNK_LEN, HEADER_LEN};
use crate::{Error, Sealer};
use alloc::boxed::Box;
use bitlane_simd::guard::wipe_registers;
use bitlane_support::secret::Secret;
use core::ops::Range;
use std::io::{self, ErrorKind, Write};

pub struct Writing {
    sealer: Sealer,
    /// Room for a batch of chunks, of which `held` bytes are not yet sealed.
    message: Wiped,
    held: usize,
    outbox: Outbox,
    /// Whether the latest write would have blocked, so that the message lacks a part until it is repeated.
    is_owed_a_write: bool,
    is_broken: bool,
}

impl Writing {
    /// In a box of its own, so that moving a writer copies no secret.
    pub fn new(mut sealer: Sealer) -> Box<Secret<Self>> {
        let threads = *sealer.threads();
        let batch_len = threads.batch() * CHUNK_LEN;
        let batch = || Batch {
            wire: zeros(HEADER_LEN + mode::sealed_len(batch_len, false)),
            unsent: 0..0,
        };
        let (older, newer) = (batch(), threads.overlaps().then(batch));
        Box::new(Secret::new(Self {
            sealer,
            message: Wiped(zeros(batch_len)),
            held: 0,
            outbox: Outbox { older, newer },
            is_owed_a_write: false,
            is_broken: false,
        }))
    }

    pub fn write(&mut self, sink: &mut dyn Write, input: &[u8]) -> io::Result<usize> {
        self.breaking_on_error(|this| {
            this.sealer.status()?;
            if input.is_empty() {
                return Ok(0);
            }
            // The sink goes first, since `WouldBlock` must mean that nothing was taken.
            this.is_owed_a_write = true;
            this.outbox.make_room(sink)?;
            this.is_owed_a_write = false;
            this.take(sink, input)
        })
    }

    /// Even `WouldBlock` breaks the writer here, since the caller is not told how much was taken.
    pub fn write_all(&mut self, sink: &mut dyn Write, mut input: &[u8]) -> io::Result<()> {
        while !input.is_empty() {
            let written = self.write(sink, input);
            self.is_broken |= written.is_err();
            input = &input[written?..];
        }
        Ok(())
    }

    pub fn flush(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        self.breaking_on_error(|this| {
            if !this.is_finished() {
                this.outbox.make_room(sink)?;
                this.seal_whole_chunks(sink)?;
            }
            this.outbox.send_all(sink)?;
            uninterrupted(|| sink.flush())
        })
    }

    pub fn finish(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        if self.is_owed_a_write {
            return Err(Error::LostWrite.into());
        }
        self.breaking_on_error(|this| {
            if this.is_finished() {
                return Ok(());
            }
            this.outbox.make_room(sink)?;
            let rest = &this.message.0[..this.held];
            this.outbox
                .seal(sink, &mut this.sealer, Sealer::finish, rest)
        })?;
        self.flush(sink)
    }

    fn is_finished(&self) -> bool {
        self.sealer.status() == Err(Error::Finished)
    }

    /// Runs `call`. A panic, or any error but `WouldBlock`, makes every later call fail.
    fn breaking_on_error<T>(
        &mut self,
        call: impl FnOnce(&mut Self) -> io::Result<T>,
    ) -> io::Result<T> {
        if self.is_broken {
            return Err(Error::LostWrite.into());
        }
        self.is_broken = true;
        let result = call(self);
        self.is_broken = result.is_err() && !would_block(&result);
        result
    }

    /// Takes the start of `input`, and says how much. The outbox must have room.
    fn take(&mut self, sink: &mut dyn Write, input: &[u8]) -> io::Result<usize> {
        let batch_len = self.message.0.len();
        let input = &input[..input.len().min(batch_len - self.held)];
        if input.len() == batch_len {
            // A whole batch needs no copy.
            self.outbox
                .seal(sink, &mut self.sealer, Sealer::update, input)?;
        } else {
            self.message.0[self.held..][..input.len()].copy_from_slice(input);
            wipe_registers();
            self.held += input.len();
            if self.held == batch_len {
                self.seal_whole_chunks(sink)?;
            }
        }
        Ok(input.len())
    }

    /// The outbox must have room.
    fn seal_whole_chunks(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        let len = self.held - self.held % CHUNK_LEN;
        self.outbox.seal(
            sink,
            &mut self.sealer,
            Sealer::update,
            &self.message.0[..len],
        )?;
        self.message.0.copy_within(len..self.held, 0);
        wipe_registers();
        self.held -= len;
        Ok(())
    }
}

/// Sealed batches on their way to the sink.
struct Outbox {
    older: Batch,
    /// Only with a pool.
    newer: Option<Batch>,
}

struct Batch {
    wire: Box<[u8]>,
    unsent: Range<usize>,
}

/// [`Sealer::update`] or [`Sealer::finish`].
type Seal = fn(&mut Sealer, &[u8], &mut [u8]) -> Result<usize, Error>;

impl Outbox {
    fn make_room(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        self.older.send(sink)
    }

    fn send_all(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        self.older.send(sink)?;
        self.newer.as_mut().map_or(Ok(()), |newer| newer.send(sink))
    }

    /// Seals into the room that was made, and meanwhile sends any other batch. It never gives `WouldBlock`.
    fn seal(
        &mut self,
        sink: &mut dyn Write,
        sealer: &mut Sealer,
        seal: Seal,
        message: &[u8],
    ) -> io::Result<()> {
        let (free, threads, mut sent) = (&mut self.older, *sealer.threads(), Ok(()));
        assert!(free.unsent.is_empty(), "no room was made");
        let mut work = || seal(sealer, message, &mut free.wire).map(|len| free.unsent = 0..len);
        let Some(other) = &mut self.newer else {
            return Ok(work()?);
        };
        threads.beside(work, || sent = other.send(sink))?;
        core::mem::swap(free, other);
        if would_block(&sent) { Ok(()) } else { sent }
    }
}

impl Batch {
    fn send(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        while !self.unsent.is_empty() {
            match uninterrupted(|| sink.write(&self.wire[self.unsent.clone()]))? {
                0 => return Err(ErrorKind::WriteZero.into()),
                sent => self.unsent.start += sent,
            }
        }
        Ok(())
    }
}
