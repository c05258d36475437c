//! Incremental opening.

use super::{LONGEST_SEGMENT, Progress, Queue, STACK, StreamError, check_growth};
use crate::Nonce;
use crate::key::ColmKey;
use crate::mode::State;
use bitlane_simd::{Cursors, guard, guard::Stack};
use bitlane_support::verdict::{declassify, release, release_if};
use bitlane_support::{secret::Secret, zeroize::ZeroizeOnDrop};
use core::fmt;

/// Opens a message piece by piece, in constant memory. Made by [`Colm::opener`](crate::Colm::opener).
///
/// A segment is returned only after its tag has verified, so all output is the start of a message
/// that was sealed with this key, nonce and associated data. **Only [`Self::finish`] shows that it
/// is the whole message.**
///
/// ```
#[doc = crate::example::import!("{Colm127, KeyInit, Opener, StreamError}")]
///
/// let cipher = Colm127::new(&[7; 16].into());
/// let nonce = 1u64.to_be_bytes().into();
/// let mut wire = [0; Colm127::wire_len(5000).unwrap()];
/// cipher.seal_into(&nonce, b"", &[b'x'; 5000], &mut wire)?;
/// wire[4500] ^= 1;
///
/// let mut opener = cipher.opener(&nonce, b"");
/// let mut output = [0; Opener::MIN_OUTPUT];
/// let mut rest = wire.as_slice();
/// while !rest.is_empty() {
///     let progress = opener.update(rest, &mut output)?;
///     assert!(output[..progress.written].iter().all(|&byte| byte == b'x'));
///     rest = &rest[progress.read..];
/// }
/// assert_eq!(opener.finish(&mut output), Err(StreamError::Rejected { segment: 2 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Opener(Secret<Opening>);

#[derive(Clone)]
struct Opening {
    verifier: Verifier,
    /// The latest segment. It is the last one, which ends differently, unless more bytes follow.
    held: Queue<[u8; LONGEST_SEGMENT]>,
}

bitlane_support::impl_clone!([] Opener);

impl ZeroizeOnDrop for Opener {}

impl Opener {
    /// An output of this many bytes is never too small. For a smaller `TAU`, `16 * TAU` suffice.
    pub const MIN_OUTPUT: usize = LONGEST_SEGMENT - 16;

    #[inline(always)]
    pub(crate) fn new(key: &ColmKey, tau: usize, nonce: &Nonce, ad: &[u8]) -> Self {
        Self(Secret::build(|slot| {
            guard!(STACK.beneath(Stack::of::<Self>()), {
                let verifier = Verifier {
                    key: key.clone(),
                    state: key.start(tau, &nonce.0, ad),
                    verified: 0,
                    status: Ok(()),
                };
                let held = Queue::empty([0; _]);
                slot.write(Opening { verifier, held })
            })
        }))
    }

    /// Takes as much of `input` as `output` has room for, and writes whole, verified segments. A
    /// segment is held back until a byte after it has arrived.
    ///
    /// # Errors
    ///
    /// [`StreamError::Rejected`] at a bad segment, whose place in `output` is then zeros. If good
    /// segments came before it in the same call, they are returned, some input is left unread, and
    /// the next call fails. After the other errors the opener is unchanged.
    pub fn update(&mut self, input: &[u8], output: &mut [u8]) -> Result<Progress, StreamError> {
        let Opening { verifier, held } = &mut *self.0;
        verifier.status?;
        let (segment_len, wire_len) = verifier.segment_lens();
        let ready = (held.len() + input.len()).saturating_sub(1) / wire_len;
        check_growth(verifier.message_len(), ready * segment_len)?;
        let mut segments = ready.min(output.len() / segment_len);
        if segments == 0 && ready > 0 {
            return Err(StreamError::OutputTooSmall);
        }

        let (mut rest, mut written) = (input, 0);
        if segments > 0 && held.len() > 0 {
            held.top_up(&mut rest, wire_len);
            written = segment_len * verifier.open(held.waiting(), output);
            verifier.status?;
            held.pop(wire_len);
            segments -= 1;
        }
        let good = verifier.open(&rest[..segments * wire_len], &mut output[written..]);
        (rest, written) = (&rest[good * wire_len..], written + good * segment_len);
        match verifier.status {
            Ok(()) => held.top_up(&mut rest, wire_len),
            Err(error) if written == 0 => return Err(error),
            Err(_) => {}
        }
        Ok(Progress {
            read: input.len() - rest.len(),
            written,
        })
    }

    /// Ends the stream, writes the last segment, and returns its length.
    ///
    /// It borrows the opener, since a move out of a `Box` would leave the key in freed memory.
    ///
    /// # Errors
    ///
    /// [`StreamError::Rejected`] unless the whole stream was authentic: also if it was truncated, even
    /// between two segments, or extended. After [`StreamError::OutputTooSmall`] the call can be
    /// repeated: pass [`Self::MIN_OUTPUT`] bytes, or all that is left of the message's length. Once
    /// it has succeeded, every call gives [`StreamError::Finished`].
    pub fn finish(&mut self, output: &mut [u8]) -> Result<usize, StreamError> {
        let Opening { verifier, held } = &mut *self.0;
        verifier.status?;
        // Only an empty message has an empty last segment.
        let parts = held.waiting().split_last_chunk();
        let (data, tag) = parts
            .filter(|(data, _)| !data.is_empty() || verifier.verified == 0)
            .ok_or_else(|| verifier.reject())?;
        check_growth(verifier.message_len(), data.len())?;
        let output = output
            .get_mut(..data.len())
            .ok_or(StreamError::OutputTooSmall)?;
        let data = &mut Cursors::apart(data, output);
        let (key, state) = (&verifier.key, &mut verifier.state);
        let authentic = guard!(STACK, declassify(key.open_rest(state, data, tag.into())));
        release_if(authentic, output).map_err(|_| verifier.reject())?;
        verifier.status = Err(StreamError::Finished);
        Ok(output.len())
    }

    /// Fails if an earlier call was rejected, or ended the stream.
    #[cfg(feature = "std")]
    pub(super) fn status(&self) -> Result<(), StreamError> {
        self.0.verifier.status
    }
}

/// Opens whole segments, and remembers the first that failed.
#[derive(Clone)]
struct Verifier {
    key: ColmKey,
    state: State,
    /// The number of good segments so far.
    verified: u64,
    /// Once this is an error, every call gives it.
    status: Result<(), StreamError>,
}

impl Verifier {
    /// The bytes of a segment in the message, and on the wire.
    fn segment_lens(&self) -> (usize, usize) {
        let tau = self.state.position.tau;
        (16 * tau, 16 * (tau + 1))
    }

    fn message_len(&self) -> u64 {
        self.verified * self.segment_lens().0 as u64
    }

    /// Ends the stream at the segment after the good ones.
    fn reject(&mut self) -> StreamError {
        let segment = self.verified;
        self.status = Err(StreamError::Rejected { segment });
        StreamError::Rejected { segment }
    }

    /// Opens the segments of `wire` up to the first bad one, and returns how many were good.
    fn open(&mut self, wire: &[u8], output: &mut [u8]) -> usize {
        guard!(STACK, self.open_up_to_a_forgery(wire, output))
    }

    #[inline(always)]
    fn open_up_to_a_forgery(&mut self, wire: &[u8], output: &mut [u8]) -> usize {
        let (segment_len, wire_len) = self.segment_lens();
        let start = self.state;
        if self.open_all(wire, output) {
            return wire.len() / wire_len;
        }
        // One verdict covers all the segments, so go over them again to find the bad one.
        self.state = start;
        let segments = wire.chunks(wire_len).zip(output.chunks_mut(segment_len));
        let good = segments
            .map(|(wire, output)| self.open_all(wire, output))
            .take_while(|&good| good)
            .count();
        self.reject();
        good
    }

    /// Opens all the segments of `wire`, or leaves zeros in their place.
    fn open_all(&mut self, wire: &[u8], output: &mut [u8]) -> bool {
        let (segment_len, wire_len) = self.segment_lens();
        let segments = wire.len() / wire_len;
        let output = &mut output[..segments * segment_len];
        let blocks = output.len() / 16;
        let data = &mut Cursors::apart(wire, output);
        let authentic = self.key.open_body(&mut self.state, data, blocks);
        let good = release(authentic, output).is_ok();
        if good {
            self.verified += segments as u64;
        }
        good
    }
}

impl fmt::Debug for Opener {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opener").finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Colm, KeyInit, mode::LIMIT};

    #[test]
    fn the_longest_message_is_taken_and_one_byte_more_is_not() {
        let (cipher, nonce) = (Colm::<1>::new(&[1; 16].into()), [2; 8].into());
        for (len, expected) in [(31, Ok(15)), (32, Err(StreamError::TooLong))] {
            let (mut wire, mut output) = ([0; 64], [0; 16]);
            let wire_len = cipher
                .seal_into(&nonce, b"", &[3; 32][..len], &mut wire)
                .unwrap();
            let mut opener = cipher.opener(&nonce, b"");
            opener.0.verifier.verified = LIMIT / 16 - 2;
            let progress = opener.update(&wire[..wire_len], &mut output).unwrap();
            assert_eq!(progress.written, 16);
            assert_eq!(opener.finish(&mut output), expected);
        }
    }

    #[test]
    fn segments_that_reach_the_limit_are_refused_unread() {
        let mut opener = Colm::<1>::new(&[1; 16].into()).opener(&[2; 8].into(), b"");
        opener.0.verifier.verified = LIMIT / 16 - 2;
        let result = opener.update(&[3; 65], &mut [0; 32]);
        assert_eq!(result, Err(StreamError::TooLong));
    }
}
