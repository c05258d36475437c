//! The portable method: one block at a time, in 32-bit integers.

use super::{BLOCK_LEN, COUNTER, DOUBLE_ROUNDS, Seed, first_two_blocks};
use crate::Tag;
use crate::mode::{self};
use crate::poly1305::limbs13::{Limbs13, ShortMultiply};
use crate::poly1305::{Accumulator, clamp, limbs8::Limbs8, limbs32::Limbs32};
use crate::poly1305::{limbs64::Limbs64, masked_sums::MaskedSums};
use aead::{consts::U16, inout::InOutBuf};
use bitlane_simd::{Block, multiplier::Multiplier, unroll_long};
use bitlane_support::authenticated::Call;

#[inline(always)]
pub fn crypt(
    call: Call,
    seed: Seed<'_>,
    counter: u32,
    ad: &[u8],
    mut buffer: InOutBuf<'_, '_, u8>,
) -> Tag {
    let mut one_time_key = [0; 32];
    apply_keystream(seed, 0, one_time_key.as_mut_slice().into());
    let one_time_key = first_two_blocks(&one_time_key);

    let mut tag = Tag::default();
    if call == Call::Open {
        tag = authenticate(one_time_key, ad, buffer.get_in());
    }
    apply_keystream(seed, counter, buffer.reborrow());
    if call == Call::Seal {
        tag = authenticate(one_time_key, ad, buffer.get_out());
    }
    tag
}

#[inline(never)]
fn apply_keystream(seed: Seed<'_>, counter: u32, mut buffer: InOutBuf<'_, '_, u8>) {
    let mut state = seed.state(counter);
    let mut keystream = [0; BLOCK_LEN];
    while !buffer.is_empty() {
        block(&state, &mut keystream);
        state[COUNTER] = state[COUNTER].wrapping_add(1);

        let len = buffer.len().min(BLOCK_LEN);
        let (piece, rest) = buffer.split_at(len);
        add(&keystream[..len], piece);
        buffer = rest;
    }
}

#[inline(always)]
fn authenticate(key: &[Block; 2], ad: &[u8], ciphertext: &[u8]) -> Tag {
    match Multiplier::FOR_SECRETS {
        Multiplier::Full32 if usize::BITS < 64 => tag::<Limbs32>(key, ad, ciphertext),
        Multiplier::Full64 | Multiplier::Full32 => tag::<Limbs64>(key, ad, ciphertext),
        Multiplier::Low32 => tag::<Limbs13<ShortMultiply>>(key, ad, ciphertext),
        Multiplier::Full8 => tag::<Limbs8>(key, ad, ciphertext),
        Multiplier::Absent => tag::<Limbs13<MaskedSums>>(key, ad, ciphertext),
    }
}

#[inline(never)]
fn tag<A: Accumulator>([r, s]: &[Block; 2], ad: &[u8], ciphertext: &[u8]) -> Tag {
    let mut hash = A::new(&clamp(r));
    absorb_padded(&mut hash, ad);
    absorb_padded(&mut hash, ciphertext);
    mode::tag(&mut hash, s, ad.len(), ciphertext.len())
}

/// Adds `keystream` to as many `bytes`. When it optimises for size, LLVM widens no loop by itself.
#[inline(always)]
fn add(keystream: &[u8], bytes: InOutBuf<'_, '_, u8>) {
    let (blocks, mut rest) = bytes.into_chunks::<U16>();
    let (for_blocks, for_rest) = keystream.as_chunks();
    for (mut block, keystream) in blocks.into_iter().zip(for_blocks) {
        let sum = u128::from_ne_bytes(block.get_in().0) ^ u128::from_ne_bytes(*keystream);
        block.get_out().0 = sum.to_ne_bytes();
    }
    rest.xor_in2out(for_rest);
}

fn absorb_padded(hash: &mut impl Accumulator, bytes: &[u8]) {
    let (blocks, rest) = Block::slice_as_chunks(bytes);
    hash.absorb(blocks);
    if !rest.is_empty() {
        let mut padded = Block::default();
        padded[..rest.len()].copy_from_slice(rest);
        hash.absorb(&[padded]);
    }
}

/// The block function.
fn block(state: &[u32; 16], keystream: &mut [u8; BLOCK_LEN]) {
    let mut x = *state;
    for _ in 0..DOUBLE_ROUNDS {
        quarter_round(&mut x, [0, 4, 8, 12]);
        quarter_round(&mut x, [1, 5, 9, 13]);
        quarter_round(&mut x, [2, 6, 10, 14]);
        quarter_round(&mut x, [3, 7, 11, 15]);
        quarter_round(&mut x, [0, 5, 10, 15]);
        quarter_round(&mut x, [1, 6, 11, 12]);
        quarter_round(&mut x, [2, 7, 8, 13]);
        quarter_round(&mut x, [3, 4, 9, 14]);
    }
    unroll_long!(for i in 0..16 {
        keystream.as_chunks_mut().0[i] = x[i].wrapping_add(state[i]).to_le_bytes();
    });
}

#[inline(always)]
fn quarter_round(x: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    x[a] = x[a].wrapping_add(x[b]);
    x[d] = (x[d] ^ x[a]).rotate_left(16);
    x[c] = x[c].wrapping_add(x[d]);
    x[b] = (x[b] ^ x[c]).rotate_left(12);
    x[a] = x[a].wrapping_add(x[b]);
    x[d] = (x[d] ^ x[a]).rotate_left(8);
    x[c] = x[c].wrapping_add(x[d]);
    x[b] = (x[b] ^ x[c]).rotate_left(7);
}
