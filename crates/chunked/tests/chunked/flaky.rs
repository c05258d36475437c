//! A file in memory that follows a script of mishaps, through the traits of both `std` and tokio.

use std::io::{self, Cursor, ErrorKind, Read, Seek, SeekFrom, Write};
use std::pin::Pin;
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

/// What one call does.
#[derive(Clone, Copy, Debug)]
pub enum Call {
    AtMost(usize),
    /// Under tokio's traits, `WouldBlock` is `Pending`.
    Fails(ErrorKind),
    Panics,
}

pub const WHOLE: Call = Call::AtMost(usize::MAX);
pub const BLOCKS: Call = Call::Fails(ErrorKind::WouldBlock);
pub const INTERRUPTED: Call = Call::Fails(ErrorKind::Interrupted);

pub struct Flaky {
    pub file: Cursor<Vec<u8>>,
    /// It repeats.
    script: Vec<Call>,
    pub calls: usize,
    pub bytes_read: usize,
    pub shutdowns: usize,
    seek: Option<SeekFrom>,
}

impl Flaky {
    pub fn new(contents: Vec<u8>, script: &[Call]) -> Self {
        Self {
            file: Cursor::new(contents),
            script: script.to_vec(),
            calls: 0,
            bytes_read: 0,
            shutdowns: 0,
            seek: None,
        }
    }

    /// How many of `len` bytes this call transfers.
    fn allow(&mut self, len: usize) -> io::Result<usize> {
        self.calls += 1;
        match self.script[(self.calls - 1) % self.script.len()] {
            Call::AtMost(most) => Ok(len.min(most)),
            Call::Fails(kind) => Err(kind.into()),
            Call::Panics => panic!("as the script says"),
        }
    }
}

impl Read for Flaky {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let len = self.allow(output.len())?;
        let len = self.file.read(&mut output[..len])?;
        self.bytes_read += len;
        Ok(len)
    }
}

impl Write for Flaky {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        let len = self.allow(input.len())?;
        self.file.write(&input[..len])
    }

    fn flush(&mut self) -> io::Result<()> {
        self.allow(0).map(drop)
    }
}

impl Seek for Flaky {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        self.allow(0)?;
        self.file.seek(from)
    }
}

fn polled<T>(result: io::Result<T>, context: &Context<'_>) -> Poll<io::Result<T>> {
    match result {
        Err(error) if error.kind() == ErrorKind::WouldBlock => {
            context.waker().wake_by_ref();
            Poll::Pending
        }
        result => Poll::Ready(result),
    }
}

impl AsyncRead for Flaky {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        output: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        assert!(self.seek.is_none(), "a read during a seek");
        polled(self.read(output.initialize_unfilled()), context).map_ok(|len| output.advance(len))
    }
}

impl AsyncWrite for Flaky {
    fn poll_write(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        input: &[u8],
    ) -> Poll<io::Result<usize>> {
        polled(self.write(input), context)
    }

    fn poll_flush(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        polled(self.flush(), context)
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        polled(self.flush(), context).map_ok(|()| self.shutdowns += 1)
    }
}

impl AsyncSeek for Flaky {
    fn start_seek(mut self: Pin<&mut Self>, from: SeekFrom) -> io::Result<()> {
        assert!(self.seek.replace(from).is_none(), "a seek during a seek");
        Ok(())
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<u64>> {
        let Some(from) = self.seek else {
            return Poll::Ready(Ok(self.file.position()));
        };
        let result = polled(Seek::seek(&mut *self, from), context);
        self.seek = self.seek.filter(|_| result.is_pending());
        result
    }
}

/// Repeats `call` while it would block.
pub fn persist<T>(mut call: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    loop {
        match call() {
            Err(error) if error.kind() == ErrorKind::WouldBlock => {}
            result => return result,
        }
    }
}
