//! COLM at any interval, and its streams.

use bitlane::colm::{Colm, Nonce, Opener, Progress, Sealer, StreamError};
use bitlane::{Backend, BackendInit};

use super::assert_bytes;
use crate::{Input, noise, reference};

/// A message under a key on one backend, and its wire by the naive reference.
#[allow(missing_docs)]
pub struct Case<const TAU: usize> {
    pub cipher: Colm<TAU>,
    pub nonce: Nonce,
    pub ad: Vec<u8>,
    pub message: Vec<u8>,
    pub wire: Vec<u8>,
}

/// A message of `len` bytes, on each backend that COLM has here.
pub fn cases<const TAU: usize>(len: usize) -> Vec<Case<TAU>> {
    let mut input = Input::default();
    let mut fill = noise((TAU << 24 | len) as u64);
    for (field, len) in input.fields().into_iter().zip([16, 8, len % 23, len]) {
        field.resize(len, 0);
        fill(field);
    }
    let wire = reference::colm::seal::<TAU>(&input);
    let key = input.key[..].try_into().unwrap();
    let case = |cipher| Case {
        cipher,
        nonce: input.nonce[..].try_into().unwrap(),
        ad: input.ad.clone(),
        message: input.message.clone(),
        wire: wire.clone(),
    };
    let ciphers = Backend::available().filter_map(|backend| Colm::with_backend(key, backend));
    ciphers.map(case).collect()
}

/// The same on the fastest backend alone, for checks of code that no backend has a part in.
pub fn case<const TAU: usize>(len: usize) -> Case<TAU> {
    cases(len).pop().unwrap()
}

/// Whether every byte is zero.
pub fn is_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

/// Feeds `input` to `update` in pieces of `next_len()` bytes, with outputs of `next_room()` bytes.
fn feed(
    mut input: &[u8],
    output: &mut Vec<u8>,
    mut next_len: impl FnMut() -> usize,
    mut next_room: impl FnMut() -> usize,
    mut update: impl FnMut(&[u8], &mut [u8]) -> Result<Progress, StreamError>,
) -> Result<(), StreamError> {
    while !input.is_empty() {
        let piece = &input[..input.len().min(next_len())];
        let mut room = vec![0; next_room()];
        let result = update(piece, &mut room);
        let written = result.map_or(0, |progress| progress.written);
        assert!(
            is_zeros(&room[written..]),
            "unverified bytes were left in the output"
        );
        output.extend(&room[..written]);
        let read = result?.read;
        assert!(read + written > 0 || piece.is_empty(), "no progress");
        input = &input[read..];
    }
    Ok(())
}

impl<const TAU: usize> Case<TAU> {
    /// The wire, from a sealer that is given pieces and outputs of these lengths.
    pub fn seal_in_pieces(
        &self,
        next_len: impl FnMut() -> usize,
        next_room: impl FnMut() -> usize,
    ) -> Vec<u8> {
        let (mut sealer, mut wire) = (self.cipher.sealer(&self.nonce, &self.ad), Vec::new());
        feed(
            &self.message,
            &mut wire,
            next_len,
            next_room,
            |input, output| sealer.update(input, output),
        )
        .unwrap();
        let mut end = [0; Sealer::MIN_OUTPUT];
        let len = sealer.finish(&mut end).unwrap();
        [&wire, &end[..len]].concat()
    }

    /// All that was handed out, and how the stream ended.
    pub fn open_in_pieces(
        &self,
        wire: &[u8],
        next_len: impl FnMut() -> usize,
        next_room: impl FnMut() -> usize,
    ) -> (Vec<u8>, Result<(), StreamError>) {
        let (mut opener, mut message) = (self.cipher.opener(&self.nonce, &self.ad), Vec::new());
        let fed = feed(wire, &mut message, next_len, next_room, |input, output| {
            opener.update(input, output)
        });
        let mut end = [0; Opener::MIN_OUTPUT];
        if let Err(error) = fed {
            for input in [&[], &self.wire[..]] {
                assert_eq!(
                    opener.update(input, &mut end),
                    Err(error),
                    "a failed opener went on"
                );
            }
        }
        let finished = opener.finish(&mut end);
        assert!(fed.is_ok() || finished.err() == fed.err());
        assert!(is_zeros(&end[finished.unwrap_or(0)..]));
        message.extend(&end[..finished.unwrap_or(0)]);
        (message, finished.map(drop))
    }

    /// `wire` fails at `segment`, after exactly the segments before it, however it arrives.
    pub fn assert_rejected(&self, wire: &[u8], segment: usize) {
        for piece in [usize::MAX, 16 * (TAU + 1), 1000, 37] {
            let (message, result) = self.open_in_pieces(wire, || piece, || 64 * TAU);
            assert_eq!(
                result,
                Err(StreamError::Rejected {
                    segment: segment as u64
                })
            );
            assert_bytes(&message, &self.message[..16 * TAU * segment]);
        }
    }
}
