//! The format, c2sp.org/chunked-encryption in version 1:
//!
//! ```text
//! info = "c2sp.org/chunked-encryption@v1+" || name of the AEAD || 00 || salt || context
//! chunk key || base nonce || commitment = HKDF-Expand-SHA-512(key, info)
//!
//! chunk k = AEAD(chunk key, base nonce ^ k, bytes 16384 k .. 16384 (k + 1) of the message)
//! wire    = salt || commitment || chunk 0 || chunk 1 || ...
//! ```
//!
//! A *whole* chunk holds 16,384 bytes. The *last* chunk holds fewer, perhaps none, and nothing else marks
//! the end. The tag covers a chunk's length, so neither kind can be made into the other.

use crate::Error;
use crate::guard::{guarded, guarded_secret};
use crate::key::RootKey;
use crate::suite::KeyedAead;
use aead::inout::InOutBuf;
use bitlane_support::secret::Secret;
use bitlane_support::verdict::{declassify, tags_match};
use hkdf::Hkdf;
use sha2::Sha512;

const LABEL: &[u8] = b"c2sp.org/chunked-encryption@v1+";
const SALT_LEN: usize = 24;
const COMMITMENT_LEN: usize = 32;
const TAG_LEN: usize = 16;
const LONGEST_KEY: usize = 32;
const LONGEST_NONCE: usize = 15;

/// The most chunks of a stream, counting the last.
pub const MAX_CHUNKS: u64 = 1 << 38;

/// The bytes before the first chunk: the salt and the commitment.
pub const HEADER_LEN: usize = SALT_LEN + COMMITMENT_LEN;

/// The bytes of the message in each chunk but the last, which has fewer.
pub const CHUNK_LEN: usize = 16384;

/// The bytes on the wire of each chunk but the last, which has fewer.
pub const SEALED_CHUNK_LEN: usize = CHUNK_LEN + TAG_LEN;

pub type Salt = [u8; SALT_LEN];
pub type Header = [u8; HEADER_LEN];

/// The length of a sealed message, or `None` if it would be too long.
///
/// ```
#[doc = crate::example::import!("{message_len, wire_len}")]
///
/// const WIRE_LEN: u64 = wire_len(20_000).unwrap();
/// assert_eq!(WIRE_LEN, 56 + 20_000 + 2 * 16);
/// assert_eq!(message_len(WIRE_LEN), Some(20_000));
/// ```
pub const fn wire_len(message_len: u64) -> Option<u64> {
    let (last, rest) = (
        message_len / CHUNK_LEN as u64,
        message_len % CHUNK_LEN as u64,
    );
    match chunk_offset(last) {
        Some(offset) => Some(offset + rest + TAG_LEN as u64),
        None => None,
    }
}

/// The length of the message in a wire of this length, or `None` if no stream has that length.
///
/// **This verifies nothing**: a wire that was cut may have a possible length too. Use it to size a
/// buffer. A reader's `seek(SeekFrom::End(0))` gives the authentic length.
pub const fn message_len(wire_len: u64) -> Option<u64> {
    match chunk_count(wire_len) {
        Some(chunks) => Some(wire_len - HEADER_LEN as u64 - chunks * TAG_LEN as u64),
        None => None,
    }
}

/// The chunks in a wire of this length, counting the last, or `None` if no stream has that length.
/// Like [`message_len`], this verifies nothing.
pub const fn chunk_count(wire_len: u64) -> Option<u64> {
    let Some(body_len) = wire_len.checked_sub(HEADER_LEN as u64) else {
        return None;
    };
    let (whole, rest) = (
        body_len / SEALED_CHUNK_LEN as u64,
        body_len % SEALED_CHUNK_LEN as u64,
    );
    match whole < MAX_CHUNKS && rest >= TAG_LEN as u64 {
        true => Some(whole + 1),
        false => None,
    }
}

/// Where a chunk starts on the wire, or `None` if no stream has a chunk of that number.
pub const fn chunk_offset(chunk: u64) -> Option<u64> {
    match chunk < MAX_CHUNKS {
        true => Some(HEADER_LEN as u64 + chunk * SEALED_CHUNK_LEN as u64),
        false => None,
    }
}

/// The length of the chunks that hold `len` bytes, with or without a last chunk.
pub fn sealed_len(len: usize, with_last: bool) -> usize {
    len + (len / CHUNK_LEN + usize::from(with_last)) * TAG_LEN
}

/// The bytes of the message that `len` bytes of chunks hold.
pub fn opened_len(len: usize) -> usize {
    len / SEALED_CHUNK_LEN * CHUNK_LEN + (len % SEALED_CHUNK_LEN).saturating_sub(TAG_LEN)
}

/// The number of the chunk after `whole` chunks from `first` on. There must be one, to end the stream.
pub fn chunk_after(first: u64, whole: usize) -> Result<u64, Error> {
    let next = first.saturating_add(whole as u64);
    (next < MAX_CHUNKS).then_some(next).ok_or(Error::TooLong)
}

/// `chunk key || base nonce || commitment`, for one salt and context.
pub struct Derived {
    bytes: [u8; LONGEST_KEY + LONGEST_NONCE + COMMITMENT_LEN],
    key_len: usize,
    nonce_len: usize,
}

impl Derived {
    pub fn new(root: &RootKey, context: &[u8], salt: &Salt) -> Secret<Self> {
        let (key_len, nonce_len) = (root.suite.key_len, root.suite.nonce_len);
        let info = [LABEL, root.suite.name, &[0], salt, context];
        guarded_secret(|| {
            let mut bytes = [0; _];
            Hkdf::<Sha512>::from_prk(&root.padded)
                .expect("the key is as long as a hash")
                .expand_multi_info(&info, &mut bytes[..key_len + nonce_len + COMMITMENT_LEN])
                .expect("HKDF gives up to 255 hashes");
            Self {
                bytes,
                key_len,
                nonce_len,
            }
        })
    }

    /// The header of a new stream with this salt.
    pub fn header(&self, salt: &Salt) -> Header {
        let mut header = [0; HEADER_LEN];
        header[..SALT_LEN].copy_from_slice(salt);
        header[SALT_LEN..].copy_from_slice(self.commitment());
        header
    }

    /// Checks the commitment in `header`. No chunk may be opened before this has succeeded.
    pub fn check(&self, header: &Header) -> Result<(), Error> {
        let commits = guarded(|| declassify(tags_match(self.commitment(), &header[SALT_LEN..])));
        commits.then_some(()).ok_or(Error::WrongKeyOrContext)
    }

    /// It returns a key by value, so call it only under the guard.
    pub fn stream_key(&self, root: &RootKey) -> StreamKey {
        let (chunk_key, rest) = self.bytes.split_at(self.key_len);
        let mut base_nonce = [0; 16];
        base_nonce[..self.nonce_len].copy_from_slice(&rest[..self.nonce_len]);
        StreamKey {
            aead: (root.suite.new_aead)(chunk_key, root.backend),
            base_nonce: u128::from_be_bytes(base_nonce),
            nonce_len: self.nonce_len,
        }
    }

    fn commitment(&self) -> &[u8] {
        &self.bytes[self.key_len + self.nonce_len..][..COMMITMENT_LEN]
    }
}

/// The salt that a header starts with.
pub fn salt(header: &Header) -> &Salt {
    header.first_chunk().expect("a header is longer")
}

/// What one stream's chunks are sealed under. Whoever holds it keeps it in a `Secret`.
pub struct StreamKey {
    aead: KeyedAead,
    /// In its highest `nonce_len` bytes.
    base_nonce: u128,
    nonce_len: usize,
}

impl StreamKey {
    /// Seals a chunk into `wire`, which is a tag longer than `message`. No number may be used twice.
    pub fn seal_chunk(&self, chunk: u64, message: &[u8], wire: &mut [u8]) {
        let (ciphertext, tag) = wire.split_last_chunk_mut().expect("it has a tag");
        let buffer = InOutBuf::new(message, ciphertext).expect("the lengths match");
        *tag = self
            .aead
            .get()
            .seal(&self.nonce(chunk)[..self.nonce_len], buffer);
    }

    /// Opens a chunk into `message`, which has its [`opened_len`]. A failure leaves zeros there.
    pub fn open_chunk(&self, chunk: u64, wire: &[u8], message: &mut [u8]) -> Result<(), Error> {
        let (ciphertext, tag) = wire.split_last_chunk().ok_or(Error::CutShort)?;
        let is_last = ciphertext.len() < CHUNK_LEN;
        let buffer = InOutBuf::new(ciphertext, message).expect("the lengths match");
        let opened = self
            .aead
            .get()
            .open(&self.nonce(chunk)[..self.nonce_len], buffer, tag);
        opened.map_err(|_| Error::Damaged { chunk, is_last })
    }

    /// `base nonce ^ chunk`, as a big-endian number in the first `nonce_len` bytes.
    fn nonce(&self, chunk: u64) -> Secret<[u8; 16]> {
        let chunk = u128::from(chunk) << (8 * (16 - self.nonce_len));
        Secret::new((self.base_nonce ^ chunk).to_be_bytes())
    }
}
