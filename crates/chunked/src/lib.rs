//! Encrypted files and streams of any size, with no nonce to handle. The code is unaudited.
//!
//! ```
#![doc = example::import!("{ChunkedDeoxys256, Generate, Key, KeyInit}")]
//! use std::io::{Cursor, Read, Seek, SeekFrom, Write};
//!
//! let cipher = ChunkedDeoxys256::new(&Key::<ChunkedDeoxys256>::generate());
//!
//! let mut writer = cipher.writer(b"orders.csv", Vec::new())?;
//! writer.write_all(b"attack at dawn")?;
//! let file = writer.finish()?;
//!
//! let mut reader = cipher.reader(b"orders.csv", Cursor::new(file))?;
//! reader.seek(SeekFrom::End(-4))?;
//! let mut text = String::new();
//! reader.read_to_string(&mut text)?;
//! assert_eq!(text, "dawn");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The *context*, here `orders.csv`, says what a stream is for. It is not stored, may be empty, and must
//! be the same when you open the stream. An attacker can swap two streams that have the same key and
//! context.
//!
//! | type | AEAD | key, in bytes | use it | if a salt repeats |
//! | --- | --- | --- | --- | --- |
//! | [`ChunkedDeoxys256`] | Deoxys-II-256 | 32 | by default | an attacker sees which chunks at equal positions are equal, and can swap such chunks |
//! | [`Cobblestone256`], [`Cobblestone128`] | AES-GCM | 32, 16 | for other languages, or for speed | **the XOR of the two messages shows, and both can be forged** |
//!
//! Each stream has a random salt. It repeats only if the random generator does, as in a virtual machine
//! that is restored from a snapshot. Salts come from the operating system with the feature `getrandom`,
//! or from your own generator through [`Chunked::sealer_with_rng`].
//!
//! | for | use | feature |
//! | --- | --- | --- |
//! | files and pipes | [`Chunked::writer`], [`Chunked::reader`] | `std` |
//! | files and pipes under tokio | `Chunked::async_writer`, `Chunked::async_reader` | `tokio` |
//! | whole messages | [`Chunked::seal`], [`Chunked::open`] | `alloc` |
//! | all cores | `Chunked::parallel` | `rayon` |
//! | your own buffers, I/O or threads | [`Chunked::seal_into`], [`Chunked::open_into`], [`Sealer`], [`Opener`] | |
//!
//! All of these read and write the same format.
//!
//! # Wire format
//!
//! The format is version 1 of c2sp.org/chunked-encryption. A 56-byte header comes first, and then each
//! 16 KiB of the message with a 16-byte tag. The last chunk is shorter, perhaps empty, and is the only
//! sign of the end. [`wire_len`] and [`message_len`] convert between the two lengths.
//!
//! # Security and limits
//!
//! - **The key must be uniformly random, never a password.**
//! - The header commits to the key and the context, so no stream opens under two keys or contexts.
//! - Every byte that a reader returns is authentic, and at its right position. But only the end shows
//!   that a stream is complete, so do not act on the whole message before then.
//! - The length of the message is not hidden.
//! - A message must be shorter than 2^52 bytes. With the Cobblestone suites, the format allows one key
//!   2^45 messages of 1 GiB, or 2^25 of 1 TiB. The library does not count them for you.
//! - Keys, derived keys and buffers of plaintext are wiped when dropped, and the stack after each call.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

/// Implements `ZeroizeOnDrop`, and a `Debug` that shows only the name, for types whose state is in a
/// `Secret`.
macro_rules! opaque {
    ($($name:ident $(<$inner:ident>)?),+) => {$(
        impl$(<$inner>)? bitlane_support::zeroize::ZeroizeOnDrop for $name$(<$inner>)? {}

        impl$(<$inner>)? core::fmt::Debug for $name$(<$inner>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    )+};
}

mod error;
mod guard;
#[cfg(feature = "std")]
mod io;
mod key;
mod mode;
mod opener;
mod sealer;
pub mod suite;
mod threads;

#[doc(no_inline)]
pub use aead::{self, Generate, Key, KeyInit, KeySizeUser, rand_core};
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::{Backend, BackendInit};
pub use error::Error;
#[cfg(feature = "tokio")]
pub use io::{AsyncReader, AsyncWriter};
#[cfg(feature = "std")]
pub use io::{Reader, Writer};
pub use mode::{CHUNK_LEN, HEADER_LEN, SEALED_CHUNK_LEN};
pub use mode::{chunk_count, chunk_offset, message_len, wire_len};
pub use opener::{Chunk, Opener};
pub use sealer::Sealer;
pub use suite::Suite;

#[cfg(feature = "alloc")]
use alloc::{vec, vec::Vec};
use bitlane_support::{impl_key_init, secret::Secret};
use key::SuiteKey;
use rand_core::TryCryptoRng;

// The path that the examples import from. `bitlane_support::example` explains the two forms.
#[cfg(doc)]
macro_rules! import_path(() => ("bitlane_chunked"););
#[cfg(not(doc))]
macro_rules! import_path(() => ("bitlane::chunked"););
use {bitlane_support::example, import_path};

/// Not part of the API. It keeps copies of other crates' pages out of the facade's docs.
#[doc(hidden)]
pub mod __foreign {
    pub use bitlane_support::foreign::*;
}

/// Streams under Deoxys-II-256, with a 32-byte key and a 16-byte tag for each chunk.
///
/// It keeps the contents secret even if a salt repeats. This suite is bitlane's own, and no other
/// library reads it.
///
#[doc = example::chunked!(ChunkedDeoxys256)]
pub type ChunkedDeoxys256 = Chunked<suite::DeoxysII256>;

/// Streams under AES-128-GCM, with a 16-byte key and a 16-byte tag for each chunk.
///
/// This is one of the format's standard suites.
///
#[doc = example::chunked!(Cobblestone128)]
pub type Cobblestone128 = Chunked<suite::Aes128Gcm>;

/// Streams under AES-256-GCM, with a 32-byte key and a 16-byte tag for each chunk.
///
/// This is one of the format's standard suites.
///
#[doc = example::chunked!(Cobblestone256)]
pub type Cobblestone256 = Chunked<suite::Aes256Gcm>;

/// A key for any number of streams: a [`ChunkedDeoxys256`], [`Cobblestone128`] or [`Cobblestone256`].
///
/// ```
#[doc = example::import!("{Cobblestone256, Error, Generate, Key, KeyInit}")]
///
/// let cipher = Cobblestone256::new(&Key::<Cobblestone256>::generate());
/// let wire = cipher.seal(b"Monday", b"attack at dawn")?;
///
/// assert_eq!(cipher.open(b"Monday", &wire)?, b"attack at dawn");
/// assert_eq!(cipher.open(b"Tuesday", &wire), Err(Error::WrongKeyOrContext));
/// # Ok::<(), Error>(())
/// ```
pub struct Chunked<S: Suite>(Secret<SuiteKey<S>>);

impl_key_init!([S: Suite] Chunked<S>, key: S::KeySize, name: |f| f.write_str(S::TYPE_NAME));

impl<S: Suite> Chunked<S> {
    /// A writer that seals into `sink`. **End it with [`Writer::finish`].** Needs the features
    /// `std` and `getrandom`.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`]. Nothing is written yet.
    #[cfg(all(feature = "std", feature = "getrandom"))]
    pub fn writer<W: std::io::Write>(&self, context: &[u8], sink: W) -> std::io::Result<Writer<W>> {
        guard::guarded(|| Ok(Writer::new(self.sealer(context)?, sink)))
    }

    /// A reader of the stream that runs from the current position of `source` to its end. Needs the
    /// feature `std`.
    ///
    /// # Errors
    ///
    /// This reads the header, and so gives [`Error::WrongKeyOrContext`], [`Error::CutShort`] and the
    /// errors of `source`. If that would block, the first read or seek continues with the header.
    #[cfg(feature = "std")]
    pub fn reader<R: std::io::Read>(
        &self,
        context: &[u8],
        source: R,
    ) -> std::io::Result<Reader<R>> {
        Reader::new(&self.0.root, context, source)
    }

    /// [`Self::writer`], for tokio. **End it with [`AsyncWriter::finish`] or with `shutdown`.**
    /// Needs the features `tokio` and `getrandom`.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`]. Nothing is written yet.
    #[cfg(all(feature = "tokio", feature = "getrandom"))]
    pub fn async_writer<W>(&self, context: &[u8], sink: W) -> std::io::Result<AsyncWriter<W>>
    where
        W: tokio::io::AsyncWrite + Unpin,
    {
        guard::guarded(|| Ok(AsyncWriter::new(self.sealer(context)?, sink)))
    }

    /// [`Self::reader`], for tokio. The first read or seek checks the header. Needs the feature
    /// `tokio`.
    #[cfg(feature = "tokio")]
    pub fn async_reader<R>(&self, context: &[u8], source: R) -> AsyncReader<R>
    where
        R: tokio::io::AsyncRead + Unpin,
    {
        AsyncReader::new(&self.0.root, context, source)
    }

    /// The same key, which now spreads long inputs over the threads of rayon's current pool. Needs
    /// the feature `rayon`.
    ///
    /// That holds for all methods but tokio's, which must not wait for a pool. A [`Writer`] or a
    /// [`Reader`] then takes 1.5 MiB of memory for each of up to 16 threads. A reader also decrypts
    /// ahead, by at most as many chunks as it has just read in a row. It reports damage only on
    /// reaching it.
    ///
    /// # Deadlocks
    ///
    /// A call waits for the pool, as any of rayon's does. So the pool's tasks must not wait for that
    /// call, as they would on a `Mutex` around the reader, or at the other end of the writer's pipe.
    /// In those cases use the key without `parallel`.
    #[cfg(feature = "rayon")]
    #[must_use]
    #[inline(never)]
    pub fn parallel(&self) -> Self {
        Self(self.0.on_threads(threads::Threads::Pool))
    }

    /// Seals a whole message. Needs the features `alloc` and `getrandom`.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`] and [`Error::TooLong`].
    #[cfg(all(feature = "alloc", feature = "getrandom"))]
    pub fn seal(&self, context: &[u8], message: &[u8]) -> Result<Vec<u8>, Error> {
        let mut wire = vec![0; HEADER_LEN + mode::sealed_len(message.len(), true)];
        self.seal_into(context, message, &mut wire)?;
        Ok(wire)
    }

    /// Opens a whole message. Needs the feature `alloc`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeyOrContext`], [`Error::CutShort`] or [`Error::Damaged`], for the first fault.
    #[cfg(feature = "alloc")]
    pub fn open(&self, context: &[u8], wire: &[u8]) -> Result<Vec<u8>, Error> {
        let mut message = vec![0; mode::opened_len(wire.len().saturating_sub(HEADER_LEN))];
        self.open_into(context, wire, &mut message)?;
        Ok(message)
    }

    /// Seals a whole message into the start of `wire`, and returns its [`wire_len`]. Needs the
    /// feature `getrandom`.
    ///
    /// # Errors
    ///
    /// Those of [`Self::seal`], and [`Error::OutputTooSmall`]. Nothing is written then.
    #[cfg(feature = "getrandom")]
    pub fn seal_into(
        &self,
        context: &[u8],
        message: &[u8],
        wire: &mut [u8],
    ) -> Result<usize, Error> {
        guard::guarded(|| self.sealer(context)?.finish(message, wire))
    }

    /// Opens a whole message into the start of `message`, and returns its [`message_len`].
    ///
    /// # Errors
    ///
    /// Those of [`Self::open`], which leave zeros in the message's place, and
    /// [`Error::OutputTooSmall`], which leaves it unchanged.
    pub fn open_into(
        &self,
        context: &[u8],
        wire: &[u8],
        message: &mut [u8],
    ) -> Result<usize, Error> {
        opener::open_whole(&self.0.root, context, wire, message)
    }

    /// Starts a stream, with a salt from the operating system. Needs the feature `getrandom`.
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    #[cfg(feature = "getrandom")]
    pub fn sealer(&self, context: &[u8]) -> Result<Sealer, Error> {
        let salt = Generate::try_generate().map_err(|_| Error::NoRandomness)?;
        Ok(Sealer::new(&self.0.root, context, &salt))
    }

    /// Starts a stream, with a salt of 24 bytes from `rng`. **Its output must never repeat.**
    ///
    /// # Errors
    ///
    /// [`Error::NoRandomness`].
    pub fn sealer_with_rng<R>(&self, context: &[u8], rng: &mut R) -> Result<Sealer, Error>
    where
        R: TryCryptoRng + ?Sized,
    {
        let salt = Generate::try_generate_from_rng(rng).map_err(|_| Error::NoRandomness)?;
        Ok(Sealer::new(&self.0.root, context, &salt))
    }

    /// Starts to open the stream that begins with `header`.
    ///
    /// # Errors
    ///
    /// [`Error::WrongKeyOrContext`].
    pub fn opener(&self, context: &[u8], header: &[u8; HEADER_LEN]) -> Result<Opener, Error> {
        Opener::new(&self.0.root, context, header)
    }
}
