//! COLM's incremental calls, for the checks that watch how code runs.

use alloc::vec::Vec;

use bitlane::colm::{Colm127, Opener, Progress, Sealer, StreamError};
use bitlane::{Backend, BackendInit};

use crate::probe::exercise::Marks;
use crate::{Algorithm, Input};

/// Pieces that end inside a block, inside a segment, and past one.
const PIECES: [usize; 4] = [5, 2100, 27, 300];

fn in_pieces(
    mut input: &[u8],
    mut update: impl FnMut(&[u8], &mut [u8]) -> Result<Progress, StreamError>,
) -> Result<Vec<u8>, StreamError> {
    let (mut output, mut room) = (Vec::new(), vec![0; 4096]);
    for len in PIECES.into_iter().cycle() {
        let progress = update(&input[..len.min(input.len())], &mut room)?;
        output.extend(&room[..progress.written]);
        input = &input[progress.read..];
        if input.is_empty() {
            break;
        }
    }
    Ok(output)
}

fn cipher(input: &Input, backend: Backend) -> Colm127 {
    Colm127::with_backend(input.key[..].try_into().unwrap(), backend).unwrap()
}

/// Seals the message in pieces.
pub fn seal(input: &Input, backend: Backend) -> Vec<u8> {
    let cipher = cipher(input, backend);
    let mut sealer = cipher.sealer(input.nonce[..].try_into().unwrap(), &input.ad);
    let start = in_pieces(&input.message, |piece, room| sealer.update(piece, room)).unwrap();
    let mut end = vec![0; Sealer::MIN_OUTPUT];
    let len = sealer.finish(&mut end).unwrap();
    [&start, &end[..len]].concat()
}

/// Opens `wire` in pieces, under the key, nonce and associated data of `input`.
pub fn open(input: &Input, backend: Backend, wire: &[u8]) -> Result<Vec<u8>, StreamError> {
    let cipher = cipher(input, backend);
    let mut opener = cipher.opener(input.nonce[..].try_into().unwrap(), &input.ad);
    let start = in_pieces(wire, |piece, room| opener.update(piece, room))?;
    let mut end = vec![0; Opener::MIN_OUTPUT];
    let len = opener.finish(&mut end)?;
    Ok([&start, &end[..len]].concat())
}

/// Seals three segments, opens them, and has a changed one refused.
pub fn exercise(colm127: &Algorithm, backend: Backend, marks: Marks) {
    let (input, message) = marks.input(colm127.input(21, 4500));
    let mut wire = seal(&input, backend);
    marks.assert_recovered(open(&input, backend, &wire).unwrap(), &message);
    wire[2500] ^= 1;
    assert!(matches!(
        open(&input, backend, &wire),
        Err(StreamError::Rejected { segment: 1 })
    ));
}
