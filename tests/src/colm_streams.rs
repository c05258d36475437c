//! COLM's incremental calls, for the checks that watch how code runs.

use alloc::vec::Vec;

use bitlane::colm::{Colm127, Opener, Progress, Sealer, StreamError};
use bitlane::{Backend, BackendInit};

use crate::Algorithm;
use crate::exercise::Marks;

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

/// Seals three segments, opens them, and has a changed one refused.
pub fn exercise(colm127: &Algorithm, backend: Backend, marks: Marks) {
    let (input, message) = marks.input(colm127.input(21, 4500));
    let cipher = Colm127::with_backend(input.key[..].try_into().unwrap(), backend).unwrap();
    let nonce = input.nonce[..].try_into().unwrap();

    let mut sealer = cipher.sealer(nonce, &input.ad);
    let mut wire = in_pieces(&input.message, |piece, room| sealer.update(piece, room)).unwrap();
    let mut end = vec![0; Sealer::MIN_OUTPUT.max(Opener::MIN_OUTPUT)];
    let len = sealer.finish(&mut end).unwrap();
    wire.extend(&end[..len]);

    let mut open = |wire: &[u8]| {
        let mut opener = cipher.opener(nonce, &input.ad);
        let start = in_pieces(wire, |piece, room| opener.update(piece, room))?;
        let len = opener.finish(&mut end)?;
        Ok([&start, &end[..len]].concat())
    };
    marks.assert_recovered(open(&wire).unwrap(), &message);
    wire[2500] ^= 1;
    assert!(matches!(
        open(&wire),
        Err(StreamError::Rejected { segment: 1 })
    ));
}
