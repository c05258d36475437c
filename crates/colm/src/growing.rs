//! Sealing a message with intermediate tags in a buffer that then has to grow.
//!
//! A buffer that grows may move, and leave its old contents in freed memory. So it must hold only
//! ciphertext by then, although it has no room yet for the tags.
//!
//! The *head* is the most body blocks whose wire, tags included, fits in the place of the whole
//! message. The *tail* is the rest of the wire.

use crate::key::{ColmKey, STACK};
use crate::position::Position;
use aead::{Buffer, Error, Result};
use bitlane_simd::{Block, Cursors, SMALL_CORE, guard, guard::Stack};
use bitlane_support::secret::wipe;

/// The bytes of the wire that may wait on the stack. For COLM127, 640 cover messages of 64 KiB.
const ON_STACK: usize = if SMALL_CORE { 128 } else { 640 };

/// All that sealing takes, but for the buffer.
pub struct InPlace<'a> {
    pub key: &'a ColmKey,
    pub tau: usize,
    pub nonce: &'a [u8; 8],
    pub ad: &'a [u8],
}

impl InPlace<'_> {
    /// Turns the message in `buffer` into its wire of `wire_len` bytes, or fails and leaves it as it was.
    pub fn seal(&self, buffer: &mut dyn Buffer, wire_len: usize) -> Result<()> {
        const FRAMES: Stack = Stack {
            vectors: 1024,
            integers: 0,
            // This call goes deeper than any other, most of all when the buffer is full.
            small_core: 1792 - STACK.small_core,
        };
        guard!(STACK.beneath(FRAMES), self.by_length(buffer, wire_len))
    }

    /// Takes the quickest way that there is memory for.
    #[inline(always)]
    fn by_length(&self, buffer: &mut dyn Buffer, wire_len: usize) -> Result<()> {
        let start = Position::start(self.tau);
        let head_blocks = start.blocks_within(buffer.len() / 16);
        let tail_len = wire_len - 16 * start.wire_blocks(head_blocks);
        if let Some(tail) = [0; ON_STACK].get_mut(..tail_len) {
            return self.with_tail_aside(buffer, head_blocks, tail);
        }
        #[cfg(feature = "alloc")]
        {
            // Not `vec!`, which aborts without memory.
            let mut tail = alloc::vec::Vec::new();
            if tail.try_reserve_exact(tail_len).is_ok() {
                tail.extend(core::iter::repeat_n(0, tail_len));
                return self.with_tail_aside(buffer, head_blocks, &mut tail);
            }
        }
        self.in_constant_memory(buffer, wire_len)
    }

    /// Seals a head of `blocks` in the buffer and the rest in `tail`, which is then appended.
    fn with_tail_aside(
        &self,
        buffer: &mut dyn Buffer,
        blocks: usize,
        tail: &mut [u8],
    ) -> Result<()> {
        let (key, bytes) = (self.key, buffer.as_mut());
        let (len, head_len, tag_start) = (bytes.len(), 16 * blocks, tail.len() - 16);
        let head_wire_len = 16 * Position::start(self.tau).wire_blocks(blocks);

        // Each part moves up by the room for its tags, so that writing never overtakes reading.
        let head_input = head_wire_len - head_len..head_wire_len;
        let tail_input = tag_start - (len - head_len)..tag_start;
        tail[tail_input.clone()].copy_from_slice(&bytes[head_len..]);
        bytes.copy_within(..head_len, head_input.start);

        let state = &mut key.start(self.tau, self.nonce, self.ad);
        let data = &mut Cursors::within(bytes, head_input, 0..head_wire_len);
        key.seal_body(state, data, blocks);
        let data = &mut Cursors::within(tail, tail_input, 0..tag_start);
        let mut tag = Block::default();
        key.seal_rest(state, data, &mut tag);
        tail[tag_start..].copy_from_slice(&tag);

        let (fits, excess) = tail.split_at(len - head_wire_len);
        bytes[head_wire_len..].copy_from_slice(fits);
        if buffer.extend_from_slice(excess).is_ok() {
            return Ok(());
        }

        // There is no room. The wire is our own, so opening it needs no verdict.
        buffer.truncate(len);
        let bytes = buffer.as_mut();
        let state = &mut key.start(self.tau, self.nonce, self.ad);
        let data = &mut Cursors::within(bytes, 0..head_wire_len, 0..head_len);
        key.open_body(state, data, blocks);
        let data = &mut Cursors::apart(&tail[..tag_start], &mut bytes[head_len..]);
        key.open_rest(state, data, &tag);
        wipe(tail);
        Err(Error)
    }

    /// Takes three passes: while the buffer grows, it holds the message sealed without intermediate
    /// tags. That is COLM0, whose other parameter block makes it as unrelated to the final wire as
    /// another nonce would.
    fn in_constant_memory(&self, buffer: &mut dyn Buffer, wire_len: usize) -> Result<()> {
        let Self { key, nonce, ad, .. } = *self;
        let len = buffer.len();
        let data = &mut Cursors::of(buffer.as_mut().into());
        let mut tag = Block::default();
        key.seal(0, nonce, ad, data, &mut tag);
        let grown = (len..wire_len)
            .step_by(ON_STACK)
            .try_for_each(|at| {
                buffer.extend_from_slice(&[0; ON_STACK][..ON_STACK.min(wire_len - at)])
            })
            .inspect_err(|_| buffer.truncate(len));
        let bytes = buffer.as_mut();
        let data = &mut Cursors::within(bytes, 0..len, 0..len);
        key.open(0, nonce, ad, data, &tag);
        wipe(&mut tag);
        grown?;

        let tag_start = wire_len - 16;
        bytes.copy_within(..len, tag_start - len);
        let data = &mut Cursors::within(bytes, tag_start - len..tag_start, 0..tag_start);
        key.seal(self.tau, nonce, ad, data, &mut tag);
        bytes[tag_start..].copy_from_slice(&tag);
        Ok(())
    }
}

/// The suite has an allocator, so it never reaches `in_constant_memory`.
#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use crate::{Colm, KeyInit};
    use std::vec::Vec;

    /// Grows up to a capacity, and only while it holds no block of `x`s.
    struct Watched(Vec<u8>, usize);

    impl AsRef<[u8]> for Watched {
        fn as_ref(&self) -> &[u8] {
            &self.0
        }
    }

    impl AsMut<[u8]> for Watched {
        fn as_mut(&mut self) -> &mut [u8] {
            &mut self.0
        }
    }

    impl Buffer for Watched {
        fn extend_from_slice(&mut self, bytes: &[u8]) -> Result<()> {
            assert!(!self.0.windows(8).any(|window| window == b"xxxxxxxx"));
            let fits = self.0.len() + bytes.len() <= self.1;
            fits.then(|| self.0.extend(bytes)).ok_or(Error)
        }

        fn truncate(&mut self, len: usize) {
            self.0.truncate(len);
        }
    }

    #[test]
    fn in_constant_memory_a_buffer_grows_without_plaintext_or_is_refused_unchanged() {
        let (cipher, nonce) = (Colm::<1>::new(&[1; 16].into()), [2; 8]);
        let message: Vec<u8> = (0..1001).map(|i| b'x' + u8::from(i % 37 == 0)).collect();
        let mut wire = [0; Colm::<1>::wire_len(1001).unwrap()];
        let sealed = cipher.seal_into(&nonce.into(), b"ad", &message, &mut wire);
        assert_eq!(sealed, Ok(wire.len()));

        let sealing = InPlace {
            key: &cipher.0.key,
            tau: 1,
            nonce: &nonce,
            ad: b"ad",
        };
        for (capacity, expected) in [(wire.len(), &wire[..]), (wire.len() - 1, &message)] {
            let mut buffer = Watched(message.clone(), capacity);
            let result = sealing.in_constant_memory(&mut buffer, wire.len());
            assert_eq!(result.is_ok(), capacity == wire.len());
            assert_eq!(buffer.0, expected);
        }
    }
}
