//! Gathering writes into chunks, and passing those to a sink.

use super::{Wiped, uninterrupted, would_block};
use crate::mode::{self, CHUNK_LEN, HEADER_LEN};
use crate::{Error, Sealer};
use alloc::{boxed::Box, vec};
use bitlane_simd::guard::wipe_registers;
use bitlane_support::secret::Secret;
use core::ops::Range;
use std::io::{self, ErrorKind, Write};

pub struct Writing {
    sealer: Sealer,
    /// Room for a batch of chunks, of which `held` bytes are not yet sealed. It is never left full.
    message: Wiped,
    held: usize,
    /// Room for a sealed batch, of which the sink has yet to take `unsent`.
    wire: Box<[u8]>,
    unsent: Range<usize>,
    /// Whether the latest write took nothing, so that the message lacks a part until it is repeated.
    is_owed_a_write: bool,
    is_broken: bool,
}

impl Writing {
    /// In a box of its own, so that moving a writer copies no secret.
    pub fn new(mut sealer: Sealer) -> Box<Secret<Self>> {
        let batch_len = sealer.threads().batch() * CHUNK_LEN;
        Box::new(Secret::new(Self {
            sealer,
            message: Wiped::new(batch_len),
            held: 0,
            wire: vec![0; HEADER_LEN + mode::sealed_len(batch_len, false)].into(),
            unsent: 0..0,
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
            // The sink goes first, since an error must mean that nothing was taken.
            this.is_owed_a_write = true;
            this.send(sink)?;
            this.is_owed_a_write = false;
            Ok(this.take(input)?)
        })
    }

    pub fn flush(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        self.breaking_on_error(|this| {
            this.send(sink)?;
            if !this.is_finished() {
                this.seal_whole_chunks()?;
                this.send(sink)?;
            }
            uninterrupted(|| sink.flush())
        })
    }

    pub fn finish(&mut self, sink: &mut dyn Write) -> io::Result<()> {
        if self.is_owed_a_write {
            return Err(Error::LostWrite.into());
        }
        self.breaking_on_error(|this| {
            this.send(sink)?;
            if !this.is_finished() {
                let rest = &this.message.0[..this.held];
                this.unsent = 0..this.sealer.finish(rest, &mut this.wire)?;
            }
            Ok(())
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

    /// Takes the start of `input`, and says how much. Nothing may be unsent.
    fn take(&mut self, input: &[u8]) -> Result<usize, Error> {
        let batch_len = self.message.0.len();
        let input = &input[..input.len().min(batch_len - self.held)];
        if input.len() == batch_len {
            // A whole batch needs no copy.
            self.unsent = 0..self.sealer.update(input, &mut self.wire)?;
        } else {
            self.message.0[self.held..][..input.len()].copy_from_slice(input);
            wipe_registers();
            self.held += input.len();
            if self.held == batch_len {
                self.seal_whole_chunks()?;
            }
        }
        Ok(input.len())
    }

    /// Nothing may be unsent.
    fn seal_whole_chunks(&mut self) -> Result<(), Error> {
        let len = self.held - self.held % CHUNK_LEN;
        self.unsent = 0..self.sealer.update(&self.message.0[..len], &mut self.wire)?;
        self.message.0.copy_within(len..self.held, 0);
        wipe_registers();
        self.held -= len;
        Ok(())
    }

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
