//! Incremental sealing.

use super::{Progress, Queue, STACK, StreamError, check_growth};
use crate::Nonce;
use crate::key::ColmKey;
use crate::mode::State;
use bitlane_simd::{Cursors, guard, guard::Stack};
use bitlane_support::partial::body_blocks;
use bitlane_support::{secret::Secret, zeroize::ZeroizeOnDrop};
use core::fmt;

/// Seals a message piece by piece, in constant memory. Made by [`Colm::sealer`](crate::Colm::sealer).
///
/// However you split the message, the output is the same as from one call. It is complete only after
/// [`Self::finish`]: what a dropped sealer has written never opens.
///
/// ```
#[doc = crate::example::import!("{Colm127, KeyInit}")]
///
/// let cipher = Colm127::new(&[7; 16].into());
/// let nonce = 1u64.to_be_bytes().into();
/// let mut wire = [0; Colm127::wire_len(5000).unwrap()];
///
/// let mut sealer = cipher.sealer(&nonce, b"header");
/// let mut len = 0;
/// for piece in [b'x'; 5000].chunks(700) {
///     let progress = sealer.update(piece, &mut wire[len..])?;
///     assert_eq!(progress.read, piece.len(), "the output had room for it all");
///     len += progress.written;
/// }
/// len += sealer.finish(&mut wire[len..])?;
///
/// let mut message = [0; 5000];
/// cipher.open_into(&nonce, b"header", &wire[..len], &mut message)?;
/// assert_eq!(message, [b'x'; 5000]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Sealer(Secret<Sealing>);

#[derive(Clone)]
struct Sealing {
    key: ColmKey,
    state: State,
    /// The latest 1 to 16 bytes, which are the last piece unless more follow.
    held: Queue<[u8; 16]>,
    message_len: u64,
    /// Whether the latest input was refused.
    incomplete: bool,
    finished: bool,
}

bitlane_support::impl_clone!([] Sealer);

impl ZeroizeOnDrop for Sealer {}

impl Sealer {
    /// An output of this many bytes is never too small.
    pub const MIN_OUTPUT: usize = 32;

    #[inline(always)]
    pub(crate) fn new(key: &ColmKey, tau: usize, nonce: &Nonce, ad: &[u8]) -> Self {
        Self(Secret::build(|slot| {
            guard!(
                STACK.beneath(Stack::of::<Self>()),
                slot.write(Sealing {
                    key: key.clone(),
                    state: key.start(tau, &nonce.0, ad),
                    held: Queue::empty([0; _]),
                    message_len: 0,
                    incomplete: false,
                    finished: false,
                })
            )
        }))
    }

    /// Takes as much of `input` as `output` has room for. Up to 16 bytes are held back.
    ///
    /// # Errors
    ///
    /// [`StreamError::OutputTooSmall`] or [`StreamError::TooLong`]. Nothing was taken, and
    /// [`Self::finish`] fails until a later call has taken something. Also [`StreamError::Finished`].
    pub fn update(&mut self, input: &[u8], output: &mut [u8]) -> Result<Progress, StreamError> {
        self.check_unfinished()?;
        let this = &mut *self.0;
        let result = guard!(STACK, this.update(input, output));
        if !input.is_empty() {
            self.0.incomplete = result.is_err();
        }
        result
    }

    /// Ends the message, and returns the number of bytes written: 16 to 32.
    ///
    /// It borrows the sealer, since a move out of a `Box` would leave the key in freed memory.
    ///
    /// # Errors
    ///
    /// [`StreamError::OutputTooSmall`], unless `output` has [`Self::MIN_OUTPUT`] bytes, or all that is
    /// left of the message's wire length. Also [`StreamError::Incomplete`] and
    /// [`StreamError::Finished`]. The sealer is unchanged.
    pub fn finish(&mut self, output: &mut [u8]) -> Result<usize, StreamError> {
        self.check_unfinished()?;
        let this = &mut *self.0;
        if this.incomplete {
            return Err(StreamError::Incomplete);
        }
        let len = this.held.len() + 16;
        let (data, tag) = output
            .get_mut(..len)
            .and_then(<[u8]>::split_last_chunk_mut)
            .ok_or(StreamError::OutputTooSmall)?;
        let data = &mut Cursors::apart(this.held.waiting(), data);
        let (key, state) = (&this.key, &mut this.state);
        guard!(STACK, key.seal_rest(state, data, tag.into()));
        this.finished = true;
        Ok(len)
    }

    pub(super) fn check_unfinished(&self) -> Result<(), StreamError> {
        if self.0.finished {
            return Err(StreamError::Finished);
        }
        Ok(())
    }

    /// Records that input was refused before it reached [`Self::update`].
    #[cfg(feature = "std")]
    pub(super) fn mark_incomplete(&mut self) {
        self.0.incomplete = true;
    }
}

impl Sealing {
    #[inline(always)]
    fn update(&mut self, input: &[u8], output: &mut [u8]) -> Result<Progress, StreamError> {
        check_growth(self.message_len, input.len())?;
        let ready = body_blocks(self.held.len() + input.len());
        let mut blocks = ready.min(self.state.position.blocks_within(output.len() / 16));
        if blocks == 0 && ready > 0 {
            return Err(StreamError::OutputTooSmall);
        }

        let (mut rest, mut written) = (input, 0);
        if blocks > 0 && self.held.len() > 0 {
            self.held.top_up(&mut rest, 16);
            written = seal_body(&self.key, &mut self.state, self.held.waiting(), output);
            self.held.pop(16);
            blocks -= 1;
        }
        let body;
        (body, rest) = rest.split_at(16 * blocks);
        written += seal_body(&self.key, &mut self.state, body, &mut output[written..]);
        self.held.top_up(&mut rest, 16);

        let read = input.len() - rest.len();
        self.message_len += read as u64;
        Ok(Progress { read, written })
    }
}

/// Seals whole blocks, and returns the number of bytes written.
fn seal_body(key: &ColmKey, state: &mut State, body: &[u8], output: &mut [u8]) -> usize {
    let blocks = body.len() / 16;
    let len = 16 * state.position.wire_blocks(blocks);
    key.seal_body(state, &mut Cursors::apart(body, &mut output[..len]), blocks);
    len
}

impl fmt::Debug for Sealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sealer").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Colm127, KeyInit, mode::LIMIT};

    #[test]
    fn the_longest_message_is_taken_and_one_byte_more_is_not() {
        let mut sealer = Colm127::new(&[1; 16].into()).sealer(&[2; 8].into(), b"");
        sealer.0.message_len = LIMIT - 33;
        let mut output = [0; 64];
        assert_eq!(
            sealer.update(&[3; 33], &mut output),
            Err(StreamError::TooLong)
        );
        assert_eq!(output, [0; 64]);
        assert_eq!(sealer.update(&[3; 32], &mut output).unwrap().read, 32);
        assert_eq!(sealer.update(&[3], &mut output), Err(StreamError::TooLong));
    }
}
