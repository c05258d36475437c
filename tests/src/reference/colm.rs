//! COLM v1, with blocks as big-endian integers.

use alloc::vec::Vec;

use super::aes::{cipher, key_expansion};
use super::{double, pad};
use crate::Input;

/// The wire bytes, with an intermediate tag after every `TAU` blocks.
pub fn seal<const TAU: usize>(input: &Input) -> Vec<u8> {
    let round_keys = key_expansion(&input.key);
    let e = |block: u128| u128::from_be_bytes(cipher(block.to_be_bytes(), &round_keys));

    let l = e(0);
    let (mut delta_m, mut delta_a, mut delta_c) = (l, times(3, l), times(3, times(3, l)));

    let tag_bits = if TAU == 0 { 0 } else { 128 };
    let param = [0, TAU as u8, tag_bits, 0, 0, 0, 0, 0];
    let mut w = e(pad(&[&input.nonce[..], &param].concat()) ^ delta_a);
    for piece in input.ad.chunks(16) {
        delta_a = times(if piece.len() == 16 { 2 } else { 7 }, delta_a);
        w ^= e(pad(piece) ^ delta_a);
    }

    let forward = |w: &mut u128, block: u128, delta_m: u128, delta_c: u128| {
        let x = e(block ^ delta_m);
        let y = x ^ times(3, *w);
        *w = x ^ times(2, *w);
        (e(y) ^ delta_c).to_be_bytes()
    };

    let mut pieces: Vec<_> = input.message.chunks(16).collect();
    let last = pieces.pop().unwrap_or_default();
    let mut checksum = pad(last);
    let mut wire = Vec::new();
    for (i, block) in (1usize..).zip(pieces) {
        (delta_m, delta_c) = (times(2, delta_m), times(2, delta_c));
        checksum ^= pad(block);
        wire.extend(forward(&mut w, pad(block), delta_m, delta_c));
        if i.is_multiple_of(TAU) {
            delta_c = times(2, delta_c);
            wire.extend((e(w) ^ delta_c).to_be_bytes());
        }
    }

    for _ in 0..if last.len() == 16 { 1 } else { 2 } {
        (delta_m, delta_c) = (times(7, delta_m), times(7, delta_c));
    }
    wire.extend(forward(&mut w, checksum, delta_m, delta_c));
    wire.extend(&forward(&mut w, checksum, times(2, delta_m), times(2, delta_c))[..last.len()]);
    wire
}

/// The product modulo x^128 + x^7 + x^2 + x + 1.
fn times(factor: u8, v: u128) -> u128 {
    match factor {
        0 => 0,
        _ => times(factor / 2, double(v)) ^ if factor % 2 == 1 { v } else { 0 },
    }
}
