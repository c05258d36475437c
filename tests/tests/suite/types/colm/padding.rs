//! Forgeries that only the check of the last piece's padding can stop.

use bitlane::aead::Error;
use bitlane::colm::Colm127;

use super::{cases, is_zeros};

/// All padded pieces have the same masks. So a wire that is cut within its last `r` bytes gives the
/// same checksum as before, and what is left of those bytes is right.
#[test]
fn a_wire_cut_within_a_padded_piece_is_refused() {
    // After a cut, the marker is wrong; or only the bytes after it are; or both are.
    let pieces = [[0; 15], [0x80; 15], [0x55; 15]];
    for case in cases::<127>(0) {
        let (cipher, nonce) = (&case.cipher, &case.nonce);
        for (body_len, piece) in (0..5).flat_map(|blocks| pieces.map(|piece| (16 * blocks, piece)))
        {
            let message = [&[7; 64][..body_len], &piece].concat();
            let mut wire = vec![0; Colm127::wire_len(message.len()).unwrap()];
            cipher.seal_into(nonce, b"", &message, &mut wire).unwrap();
            // Only an empty message has an empty last piece.
            for len in body_len + usize::from(body_len > 0)..message.len() {
                let mut opened = vec![0xa5; len];
                let result = cipher.open_into(nonce, b"", &wire[..len + 16], &mut opened);
                assert_eq!(result, Err(Error), "{cipher:?}, {piece:?} cut to {len}");
                assert!(is_zeros(&opened));
            }
        }
    }
}
