//! The traits of `tokio::io`.

use super::{bridge::Polled, reading::Reading, writing::Writing};
use crate::key::RootKey;
use crate::threads::Threads;
use crate::{CHUNK_LEN, Sealer};
use alloc::boxed::Box;
use bitlane_support::secret::Secret;
use core::task::{Context, Poll, ready};
use core::{future::poll_fn, pin::Pin};
use std::io::{self, SeekFrom};
use tokio::io::{AsyncBufRead, AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

/// A [`Writer`](crate::Writer) for tokio, with the same rules. **End it with [`Self::finish`] or
/// with `shutdown`.** Needs the feature `tokio`.
///
/// A `write` that is cancelled has taken nothing, and can be repeated. Until one succeeds the stream
/// refuses to end, so a `write_all` that timed out cannot be mistaken for the whole message.
///
/// **After a cancelled `write_all`, drop the writer.** It has taken an unknown part, and the writer
/// cannot tell whether the next write continues from there. `write_all_buf` keeps its place, and can be
/// repeated.
///
/// The example needs `tokio` among your own dependencies, with its feature `io-util`.
///
/// ```
#[doc = crate::example::import!("ChunkedDeoxys256")]
/// use tokio::io::{AsyncReadExt, AsyncWriteExt};
///
/// async fn there_and_back(cipher: &ChunkedDeoxys256) -> std::io::Result<String> {
///     let mut writer = cipher.async_writer(b"orders.csv", Vec::new())?;
///     writer.write_all(b"attack at dawn").await?;
///     let file = writer.finish().await?;
///
///     let mut text = String::new();
///     let mut reader = cipher.async_reader(b"orders.csv", file.as_slice());
///     reader.read_to_string(&mut text).await?;
///     Ok(text)
/// }
/// ```
pub struct AsyncWriter<W> {
    sink: Polled<W>,
    state: Box<Secret<Writing>>,
    ending: Ending,
}

/// What a shutdown has yet to end. A sink may refuse to be flushed or shut down twice.
#[derive(PartialEq)]
enum Ending {
    Stream,
    Sink,
    Nothing,
}

impl<W: AsyncWrite + Unpin> AsyncWriter<W> {
    /// A writer that continues the stream of `sealer`, such as one with a salt from your own generator.
    pub fn new(mut sealer: Sealer, sink: W) -> Self {
        *sealer.threads() = Threads::One;
        Self {
            sink: Polled::new(sink),
            state: Writing::new(sealer),
            ending: Ending::Stream,
        }
    }

    /// The sink.
    pub fn get_ref(&self) -> &W {
        &self.sink.stream
    }

    /// Ends the stream, shuts the sink down, and returns it. Cancelling this drops the writer, so to be
    /// able to go on, await `shutdown` first.
    ///
    /// # Errors
    ///
    /// Those of the sink, and [a lost write](crate::Writer#failed-writes).
    pub async fn finish(mut self) -> io::Result<W> {
        poll_fn(|context| Pin::new(&mut self).poll_shutdown(context)).await?;
        Ok(self.sink.stream)
    }
}

impl<W: AsyncWrite + Unpin> AsyncWrite for AsyncWriter<W> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        message: &[u8],
    ) -> Poll<io::Result<usize>> {
        let Self { sink, state, .. } = self.get_mut();
        sink.poll(context, |sink| state.write(sink, message))
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { sink, state, .. } = self.get_mut();
        sink.poll(context, |sink| state.flush(sink))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        if this.ending == Ending::Stream {
            ready!(this.sink.poll(context, |sink| this.state.finish(sink)))?;
            this.ending = Ending::Sink;
        }
        if this.ending == Ending::Sink {
            ready!(Pin::new(&mut this.sink.stream).poll_shutdown(context))?;
            this.ending = Ending::Nothing;
        }
        Poll::Ready(Ok(()))
    }
}

/// A [`Reader`](crate::Reader) for tokio, with the same rules. [`AsyncWriter`] has an example.
/// Needs the feature `tokio`.
///
/// A `read` that is cancelled loses nothing. A seek that is cancelled after it has started still
/// takes effect, before the next read.
pub struct AsyncReader<R> {
    source: Polled<R>,
    state: Box<Secret<Reading>>,
    seek: Option<PendingSeek<R>>,
}

struct PendingSeek<R> {
    from: SeekFrom,
    /// `poll_complete`, so that reads can call it without knowing that `R` can seek.
    complete: PollComplete<AsyncReader<R>>,
}

type PollComplete<T> = fn(Pin<&mut T>, &mut Context<'_>) -> Poll<io::Result<u64>>;

impl<R: AsyncRead + Unpin> AsyncReader<R> {
    pub(crate) fn new(root: &RootKey, context: &[u8], source: R) -> Self {
        Self {
            source: Polled::new(source),
            state: Reading::new(root, context, Threads::One),
            seek: None,
        }
    }

    /// The source.
    pub fn get_ref(&self) -> &R {
        &self.source.stream
    }

    /// Returns the source. Bytes that were read from it but not yet returned are lost.
    pub fn into_inner(self) -> R {
        self.source.stream
    }

    fn poll_pending_seek(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        match self.seek {
            Some(PendingSeek { complete, .. }) => complete(Pin::new(self), context).map_ok(drop),
            None => Poll::Ready(Ok(())),
        }
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for AsyncReader<R> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        output: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let this = self.get_mut();
        ready!(this.poll_pending_seek(context))?;
        // One read gives at most a chunk, so no more needs to be initialised.
        let room = output.initialize_unfilled_to(output.remaining().min(CHUNK_LEN));
        let read = this
            .source
            .poll(context, |source| this.state.read(source, room));
        read.map_ok(|len| output.advance(len))
    }
}

impl<R: AsyncRead + Unpin> AsyncBufRead for AsyncReader<R> {
    fn poll_fill_buf(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let this = self.get_mut();
        ready!(this.poll_pending_seek(context))?;
        let Self { source, state, .. } = this;
        source.poll(context, |source| state.fill_buf(source))
    }

    fn consume(self: Pin<&mut Self>, len: usize) {
        self.get_mut().state.consume(len);
    }
}

impl<R: AsyncRead + AsyncSeek + Unpin> AsyncSeek for AsyncReader<R> {
    fn start_seek(self: Pin<&mut Self>, from: SeekFrom) -> io::Result<()> {
        let this = self.get_mut();
        if this.seek.is_some() {
            return Err(io::Error::other("another seek has not completed"));
        }
        let complete = Self::poll_complete;
        this.seek = Some(PendingSeek { from, complete });
        Ok(())
    }

    fn poll_complete(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<u64>> {
        let this = self.get_mut();
        let Some(PendingSeek { from, .. }) = this.seek else {
            return Poll::Ready(Ok(this.state.position()));
        };
        let result = ready!(
            this.source
                .poll(context, |source| this.state.seek(source, from))
        );
        this.seek = None;
        Poll::Ready(result)
    }
}

opaque!(AsyncWriter<W>, AsyncReader<R>);
