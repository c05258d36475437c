//! A source or sink of tokio's as one of `std::io`'s, for the length of one poll.

use core::pin::Pin;
use core::task::{Context, Poll};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use tokio::io::{AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

/// It gives `WouldBlock` where the inner stream is pending.
pub struct Bridge<'a, 'b, T> {
    inner: &'a mut Polled<T>,
    context: &'a mut Context<'b>,
    is_pending: bool,
}

/// A source or sink, with what must be remembered between polls.
pub struct Polled<T> {
    pub stream: T,
    is_seeking: bool,
}

impl<T: Unpin> Polled<T> {
    pub fn new(stream: T) -> Self {
        let is_seeking = false;
        Self { stream, is_seeking }
    }

    /// Runs `call`, which must return at the first `WouldBlock`, and be repeated when the task wakes.
    pub fn poll<U>(
        &mut self,
        context: &mut Context<'_>,
        call: impl FnOnce(&mut Bridge<'_, '_, T>) -> io::Result<U>,
    ) -> Poll<io::Result<U>> {
        let mut bridge = Bridge {
            inner: self,
            context,
            is_pending: false,
        };
        let result = call(&mut bridge);
        // Not by the error's kind: a `WouldBlock` of the stream's own has arranged no waking.
        match bridge.is_pending {
            true => Poll::Pending,
            false => Poll::Ready(result),
        }
    }
}

impl<T: Unpin> Bridge<'_, '_, T> {
    fn once<U>(
        &mut self,
        poll: impl FnOnce(Pin<&mut T>, &mut Context<'_>) -> Poll<io::Result<U>>,
    ) -> io::Result<U> {
        match poll(Pin::new(&mut self.inner.stream), self.context) {
            Poll::Ready(result) => result,
            Poll::Pending => {
                self.is_pending = true;
                Err(ErrorKind::WouldBlock.into())
            }
        }
    }
}

impl<T: AsyncRead + Unpin> Read for Bridge<'_, '_, T> {
    fn read(&mut self, output: &mut [u8]) -> io::Result<usize> {
        let mut output = ReadBuf::new(output);
        self.once(|stream, context| stream.poll_read(context, &mut output))?;
        Ok(output.filled().len())
    }
}

impl<T: AsyncWrite + Unpin> Write for Bridge<'_, '_, T> {
    fn write(&mut self, input: &[u8]) -> io::Result<usize> {
        self.once(|stream, context| stream.poll_write(context, input))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.once(T::poll_flush)
    }
}

impl<T: AsyncSeek + Unpin> Seek for Bridge<'_, '_, T> {
    /// After a seek that was pending, the next call must be the same.
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        if !self.inner.is_seeking {
            // A file refuses to seek while a read that was cancelled is still under way.
            self.once(T::poll_complete)?;
            Pin::new(&mut self.inner.stream).start_seek(from)?;
        }
        let result = self.once(T::poll_complete);
        self.inner.is_seeking = self.is_pending;
        result
    }
}
