//! LightMAC. With a counter of s bytes, each chunk Mᵢ of the message is s bytes short of a block:
//!
//! ```text
//! M   = M₁ ‖ … ‖ M_q ‖ rest        the rest is shorter than a chunk, and may be empty
//! V   = E(K₁, ⟨1⟩ ‖ M₁) ^ … ^ E(K₁, ⟨q⟩ ‖ M_q) ^ (rest ‖ 80 ‖ 00 …)
//! tag = E(K₂, V)
//! ```
//!
//! ⟨i⟩ is i in s bytes, big-endian, so q must be below 256ˢ.

use bitlane_simd::{Portable, SMALL_CORE, outline};
use bitlane_support::secret::Zero;
use bitlane_support::verdict::{declassify, tags_match};
use cipher::{Block, BlockSizeUser, typenum::Unsigned};
use core::fmt;

/// The block cipher E under one key.
///
/// This stands in for the seam's `Encrypt128`, since LightMAC also takes other sizes of block.
pub trait KeyedCipher: BlockSizeUser + Sized {
    /// Bytes enough for a block.
    type BlockBuffer: Zero + AsRef<[u8]> + AsMut<[u8]>;
    /// Bytes enough for [`Self::BATCH_CHUNKS`] chunks.
    type BatchBuffer: Zero + AsRef<[u8]> + AsMut<[u8]>;
    /// Small updates are collected until there are this many chunks to encrypt together.
    const BATCH_CHUNKS: usize;

    /// Encrypts one block.
    fn encrypt(&self, block: &mut Block<Self>);

    /// XORs the encryption of each block into `v`. It may overwrite the blocks.
    fn add_encryptions(&self, blocks: &mut [Block<Self>], v: &mut Block<Self>);

    /// Does what [`absorb`] does. A cipher may have a faster way.
    fn absorb<const S: usize>(&self, before: u64, chunks: &[u8], v: &mut Block<Self>) {
        absorb::<Self, S>(self, before, chunks, v);
    }
}

/// XORs `E(K₁, ⟨i⟩ ‖ Mᵢ)` into `v` for each of the whole `chunks`. The first has `i = before + 1`.
pub fn absorb<E: KeyedCipher, const S: usize>(
    k1: &E,
    before: u64,
    chunks: &[u8],
    v: &mut Block<E>,
) {
    // A large buffer spreads the cost of a call over more blocks, but takes longer to set to zero.
    if SMALL_CORE || chunks.len() <= 512 {
        outline!(Portable, callee_stack: 2048, {
            absorb_through::<E, S>(&mut [0; if SMALL_CORE { 256 } else { 512 }], k1, before, chunks, v);
        });
    } else {
        outline!(Portable, callee_stack: 2048, absorb_through::<E, S>(&mut [0; 4096], k1, before, chunks, v));
    }
}

/// [`absorb`], with as many blocks to a call of the cipher as fit `buffer`.
fn absorb_through<E: KeyedCipher, const S: usize>(
    buffer: &mut [u8],
    k1: &E,
    before: u64,
    chunks: &[u8],
    v: &mut Block<E>,
) {
    let (rate, mut i) = (State::<E, S>::RATE, before);
    let buffer = Block::<E>::slice_as_chunks_mut(buffer).0;
    for group in chunks.chunks(buffer.len() * rate) {
        let blocks = &mut buffer[..group.len() / rate];
        for (block, chunk) in blocks.iter_mut().zip(group.chunks_exact(rate)) {
            i += 1;
            block[..S].copy_from_slice(&i.to_be_bytes()[8 - S..]);
            block[S..].copy_from_slice(chunk);
        }
        k1.add_encryptions(blocks, v);
    }
}

/// A message so far, under a counter of `S` bytes.
#[derive(Clone)]
pub struct State<E: KeyedCipher, const S: usize> {
    /// The XOR of the encryptions of the absorbed chunks.
    v: E::BlockBuffer,
    /// How many chunks that is.
    absorbed: u64,
    /// The bytes that have come since, which are less than a batch.
    pending: E::BatchBuffer,
    pending_len: usize,
    /// Whether an update has been refused. The message then has no tag.
    too_long: bool,
}

impl<E: KeyedCipher, const S: usize> State<E, S> {
    /// The message bytes in a chunk.
    const RATE: usize = E::BlockSize::USIZE - S;
    const BATCH_LEN: usize = E::BATCH_CHUNKS * Self::RATE;
    /// Counting starts at 1 and must not wrap, or two chunks with one count could trade places.
    const MAX_CHUNKS: u64 = u64::MAX >> (64 - 8 * S);

    /// The empty message.
    pub fn new() -> Self {
        const {
            assert!(1 <= S && S <= 8, "the counter has 1 to 8 bytes");
            assert!(S <= Self::RATE, "the counter takes at most half a block");
            assert!(
                E::BlockSize::USIZE <= size_of::<E::BlockBuffer>(),
                "the cipher's blocks are too large"
            );
        }
        Self {
            v: Zero::ZERO,
            absorbed: 0,
            pending: Zero::ZERO,
            pending_len: 0,
            too_long: false,
        }
    }

    /// Appends `data`. Every whole chunk goes through E, so none has to wait for the message's end.
    pub fn update(&mut self, k1: &E, mut data: &[u8]) -> Result<(), MessageTooLong> {
        let len = self.pending_len + data.len();
        self.too_long |= (len / Self::RATE) as u64 > Self::MAX_CHUNKS - self.absorbed;
        self.check_length()?;

        if len >= Self::BATCH_LEN {
            if self.pending_len > 0 {
                let (missing, rest) = data.split_at(Self::BATCH_LEN - self.pending_len);
                self.hold(missing);
                self.absorb_pending(k1, Self::BATCH_LEN);
                data = rest;
            }
            let (batches, rest) = data.split_at(data.len() - data.len() % Self::BATCH_LEN);
            Self::absorb(k1, batches, &mut self.absorbed, &mut self.v);
            data = rest;
        }
        self.hold(data);
        Ok(())
    }

    /// The tag. The state is then of no further use.
    pub fn finish(&mut self, k1: &E, k2: &E) -> Result<Block<E>, MessageTooLong> {
        self.check_length()?;
        let len = self.pending_len;
        let whole = len - len % Self::RATE;
        self.absorb_pending(k1, whole);

        let rest = &self.pending.as_ref()[whole..len];
        let v = Self::block(&mut self.v);
        for (byte, padded) in v.iter_mut().zip(rest.iter().chain(&[0x80])) {
            *byte ^= padded;
        }
        k2.encrypt(v);
        Ok(v.clone())
    }

    fn check_length(&self) -> Result<(), MessageTooLong> {
        if self.too_long {
            Err(MessageTooLong)
        } else {
            Ok(())
        }
    }

    /// Appends `data` to the pending bytes.
    fn hold(&mut self, data: &[u8]) {
        if !data.is_empty() {
            self.pending.as_mut()[self.pending_len..][..data.len()].copy_from_slice(data);
            self.pending_len += data.len();
        }
    }

    /// Absorbs the first `len` pending bytes, which are whole chunks. None is pending afterwards.
    fn absorb_pending(&mut self, k1: &E, len: usize) {
        let chunks = &self.pending.as_ref()[..len];
        Self::absorb(k1, chunks, &mut self.absorbed, &mut self.v);
        self.pending_len = 0;
    }

    fn absorb(k1: &E, chunks: &[u8], absorbed: &mut u64, v: &mut E::BlockBuffer) {
        if !chunks.is_empty() {
            k1.absorb::<S>(*absorbed, chunks, Self::block(v));
            *absorbed += (chunks.len() / Self::RATE) as u64;
        }
    }

    fn block(buffer: &mut E::BlockBuffer) -> &mut Block<E> {
        &mut Block::<E>::slice_as_chunks_mut(buffer.as_mut()).0[0]
    }
}

/// The bytes of a tag that were sent.
#[derive(Clone, Copy)]
pub enum Sent {
    All,
    First,
    Last,
}

/// Whether `received` is the part of `tag` that was `sent`. An empty part is never accepted.
///
/// The time that this takes depends only on the lengths.
#[inline]
pub fn verify(tag: &[u8], received: &[u8], sent: Sent) -> bool {
    let Some(dropped) = tag.len().checked_sub(received.len()) else {
        return false;
    };
    let expected = match sent {
        Sent::All if dropped > 0 => return false,
        Sent::All | Sent::First => &tag[..received.len()],
        Sent::Last => &tag[dropped..],
    };
    !received.is_empty() && declassify(tags_match(expected, received))
}

/// A message has reached the [length limit](crate::LightMac#length-limit).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MessageTooLong;

impl fmt::Display for MessageTooLong {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the message is too long for LightMAC's counter")
    }
}

impl core::error::Error for MessageTooLong {}

#[cfg(all(test, feature = "aes", feature = "gift"))]
mod tests;
