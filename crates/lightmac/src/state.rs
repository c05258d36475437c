//! The mode: a message in progress, its length limit, and its end.

use crate::chunks::Chunks;
use crate::{Engine, MessageTooLong};
use bitlane_support::secret::Zero;
use cipher::{Block, typenum::Unsigned};

/// A message so far, under a counter of `S` bytes.
#[derive(Clone)]
pub struct State<E: Engine, const S: usize> {
    /// The XOR of the encryptions of the absorbed chunks.
    sum: E::BlockRoom,
    /// How many chunks that is.
    absorbed: u64,
    /// What has come since: less than a batch.
    pending: E::BatchRoom,
    pending_len: usize,
    too_long: bool,
}

impl<E: Engine, const S: usize> State<E, S> {
    /// The message bytes in a chunk.
    const RATE: usize = E::BlockSize::USIZE - S;
    const BATCH_LEN: usize = E::BATCH_CHUNKS * Self::RATE;
    /// Counting starts at 1 and must not wrap, or chunks with one count could trade places.
    const MAX_CHUNKS: u64 = u64::MAX >> (64 - 8 * S);

    pub fn new() -> Self {
        const {
            assert!(1 <= S && S <= 8, "the counter has 1 to 8 bytes");
            assert!(S <= Self::RATE, "the counter takes at most half a block");
            assert!(
                E::BlockSize::USIZE <= size_of::<E::BlockRoom>(),
                "the cipher's blocks are too large"
            );
        }
        Self {
            sum: Zero::ZERO,
            absorbed: 0,
            pending: Zero::ZERO,
            pending_len: 0,
            too_long: false,
        }
    }

    pub fn update(&mut self, key: &E, mut data: &[u8]) -> Result<(), MessageTooLong> {
        let len = self.pending_len + data.len();
        self.too_long |= (len / Self::RATE) as u64 > Self::MAX_CHUNKS - self.absorbed;
        self.check_length()?;

        if len >= Self::BATCH_LEN {
            if self.pending_len > 0 {
                let (missing, rest) = data.split_at(Self::BATCH_LEN - self.pending_len);
                self.hold(missing);
                self.absorb_pending(key, Self::BATCH_LEN);
                data = rest;
            }
            let (batches, rest) = data.split_at(data.len() - data.len() % Self::BATCH_LEN);
            Self::absorb(key, batches, &mut self.absorbed, &mut self.sum);
            data = rest;
        }
        self.hold(data);
        Ok(())
    }

    /// The tag. The state is then of no further use.
    pub fn finish(&mut self, chunk_key: &E, tag_key: &E) -> Result<Block<E>, MessageTooLong> {
        self.check_length()?;
        let len = self.pending_len;
        let whole = len - len % Self::RATE;
        self.absorb_pending(chunk_key, whole);

        let rest = &self.pending.as_ref()[whole..len];
        let sum = Self::block(&mut self.sum);
        for (byte, padded) in sum.iter_mut().zip(rest.iter().chain(&[0x80])) {
            *byte ^= padded;
        }
        tag_key.encrypt(core::slice::from_mut(sum));
        Ok(sum.clone())
    }

    fn check_length(&self) -> Result<(), MessageTooLong> {
        if self.too_long {
            Err(MessageTooLong)
        } else {
            Ok(())
        }
    }

    fn hold(&mut self, data: &[u8]) {
        if !data.is_empty() {
            self.pending.as_mut()[self.pending_len..][..data.len()].copy_from_slice(data);
            self.pending_len += data.len();
        }
    }

    fn absorb_pending(&mut self, key: &E, len: usize) {
        let bytes = &self.pending.as_ref()[..len];
        Self::absorb(key, bytes, &mut self.absorbed, &mut self.sum);
        self.pending_len = 0;
    }

    fn absorb(key: &E, bytes: &[u8], absorbed: &mut u64, sum: &mut E::BlockRoom) {
        if !bytes.is_empty() {
            key.absorb::<S>(Chunks::new(*absorbed, bytes), Self::block(sum));
            *absorbed += (bytes.len() / Self::RATE) as u64;
        }
    }

    fn block(room: &mut E::BlockRoom) -> &mut Block<E> {
        &mut Block::<E>::slice_as_chunks_mut(room.as_mut()).0[0]
    }
}

#[cfg(all(test, feature = "aes", feature = "gift"))]
mod tests;
