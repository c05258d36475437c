//! OCB, as in RFC 7253. A block is a big-endian integer.

use alloc::vec::Vec;

use super::{Cipher, aes, camellia, double, pad, under_key};
use crate::Input;

/// The ciphertext and a tag of `T` bytes, under AES.
pub fn seal_aes<const T: usize>(input: &Input) -> Vec<u8> {
    seal(aes::encrypt, T, input)
}

/// The same under Camellia.
pub fn seal_camellia<const T: usize>(input: &Input) -> Vec<u8> {
    seal(camellia::encrypt, T, input)
}

/// Section 4.2.
fn seal(cipher: Cipher, tag_len: usize, input: &Input) -> Vec<u8> {
    let encipher = |block: u128| pad(&under_key(cipher, &input.key, block.to_be_bytes().into()));
    let l_star = encipher(0);
    let l_dollar = double(l_star);
    let l = |i: u32| (0..=i).fold(l_dollar, |l, _| double(l));

    // For each whole block: moves `offset` on, and gives it with ENCIPHER(K, block xor offset).
    let whole_blocks = |offset: &mut u128, string: &[u8]| -> Vec<(u128, u128)> {
        let (mut offsets, mut masked) = (Vec::new(), Vec::new());
        for (i, block) in (1usize..).zip(string.chunks_exact(16)) {
            *offset ^= l(i.trailing_zeros());
            offsets.push(*offset);
            masked.extend((pad(block) ^ *offset).to_be_bytes());
        }
        let enciphered = under_key(cipher, &input.key, masked);
        let enciphered = enciphered.chunks(16).map(pad);
        offsets.into_iter().zip(enciphered).collect()
    };

    // HASH, of section 4.1.
    let (mut offset, mut sum) = (0, 0);
    for (_, enciphered) in whole_blocks(&mut offset, &input.ad) {
        sum ^= enciphered;
    }
    if let piece @ [_, ..] = input.ad.as_chunks::<16>().1 {
        sum ^= encipher(pad(piece) ^ offset ^ l_star);
    }

    let one_and_nonce = input.nonce.iter().fold(1, |n, &b| n << 8 | u128::from(b));
    let nonce = (8 * tag_len as u128 % 128) << 121 | one_and_nonce;
    let (bottom, ktop) = (nonce % 64, encipher(nonce >> 6 << 6));
    // Stretch is Ktop and then these 64 bits.
    let stretch_end = (ktop ^ ktop << 8) >> 64;
    let mut offset = ktop << bottom | stretch_end >> (64 - bottom);

    let mut wire = Vec::new();
    for (offset, enciphered) in whole_blocks(&mut offset, &input.message) {
        wire.extend((offset ^ enciphered).to_be_bytes());
    }
    if let piece @ [_, ..] = input.message.as_chunks::<16>().1 {
        offset ^= l_star;
        wire.extend(&(pad(piece) ^ encipher(offset)).to_be_bytes()[..piece.len()]);
    }
    let checksum = input.message.chunks(16).fold(0, |sum, p| sum ^ pad(p));
    let tag = encipher(checksum ^ offset ^ l_dollar) ^ sum;
    wire.extend(&tag.to_be_bytes()[..tag_len]);
    wire
}
