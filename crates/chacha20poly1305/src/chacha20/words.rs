//! One block at a time, in 32-bit integers.

use super::{BLOCK_LEN, DOUBLE_ROUNDS, Seed};
use aead::{consts::U16, inout::InOutBuf};
use bitlane_simd::{leaves::chacha20::ENCRYPT, target::WORD_BITS, unroll, unroll_long};

/// XORs the keystream into `buffer` (section 2.4).
#[inline(always)]
pub fn encrypt(key: &[u8; 32], counter: u32, nonce: &[u8; 12], buffer: InOutBuf<u8>) {
    match ENCRYPT {
        Some(routine) => routine(key, counter, nonce, buffer),
        None => encrypt_in_rust(key, counter, nonce, buffer),
    }
}

/// [`encrypt`] for a core without a routine in assembly.
#[inline(never)]
pub fn encrypt_in_rust(
    key: &[u8; 32],
    mut counter: u32,
    nonce: &[u8; 12],
    mut buffer: InOutBuf<u8>,
) {
    let mut keystream = [0; BLOCK_LEN];
    while !buffer.is_empty() {
        block_in_rust(
            Seed {
                key,
                counter,
                nonce,
            },
            &mut keystream,
        );
        counter = counter.wrapping_add(1);

        let len = buffer.len().min(BLOCK_LEN);
        let (piece, rest) = buffer.split_at(len);
        xor(&keystream[..len], piece);
        buffer = rest;
    }
}

/// XORs `keystream` into as many `bytes`, 16 at a time. When it optimises for size, LLVM would leave a
/// loop over bytes as it is.
#[inline(always)]
fn xor(keystream: &[u8], bytes: InOutBuf<'_, '_, u8>) {
    let (blocks, mut rest) = bytes.into_chunks::<U16>();
    let (for_blocks, for_rest) = keystream.as_chunks();
    for (mut block, keystream) in blocks.into_iter().zip(for_blocks) {
        let sum = u128::from_ne_bytes(block.get_in().0) ^ u128::from_ne_bytes(*keystream);
        block.get_out().0 = sum.to_ne_bytes();
    }
    rest.xor_in2out(for_rest);
}

/// HChaCha20: words 0 to 3 and 12 to 15 after the twenty rounds, with `input` in place of the counter
/// and the nonce. The block function adds the initial state to those, so this subtracts it again.
pub fn hchacha20(key: &[u8; 32], input: &[u8; 16], subkey: &mut [u8; 32]) {
    let [c0, c1, c2, c3, nonce @ ..] = input;
    let seed = Seed {
        key,
        counter: u32::from_le_bytes([*c0, *c1, *c2, *c3]),
        nonce,
    };
    let mut keystream = [0; BLOCK_LEN];
    block(seed, &mut keystream);
    for (word, i) in subkey
        .as_chunks_mut()
        .0
        .iter_mut()
        .zip([0, 1, 2, 3, 12, 13, 14, 15])
    {
        let sum = u32::from_le_bytes(keystream.as_chunks().0[i]);
        *word = sum.wrapping_sub(seed.word(i)).to_le_bytes();
    }
}

/// The block function (section 2.3).
#[inline(always)]
pub fn block(seed: Seed<'_>, keystream: &mut [u8; BLOCK_LEN]) {
    let Some(routine) = ENCRYPT else {
        return block_in_rust(seed, keystream);
    };
    *keystream = [0; BLOCK_LEN];
    routine(
        seed.key,
        seed.counter,
        seed.nonce,
        keystream.as_mut_slice().into(),
    );
}

fn block_in_rust(seed: Seed<'_>, keystream: &mut [u8; BLOCK_LEN]) {
    let keystream = keystream.as_chunks_mut().0;
    if const { WORD_BITS == 8 } {
        return block_in_memory(seed, keystream);
    }
    let mut x = [0; 16];
    unroll_long!(for i in 0..16 {
        x[i] = seed.word(i);
    });
    for _ in 0..DOUBLE_ROUNDS {
        unroll!(for i in 0..8 {
            let [a, b, c, d] = indices(i);
            [x[a], x[b], x[c], x[d]] = quarter_round([x[a], x[b], x[c], x[d]]);
        });
    }
    unroll_long!(for i in 0..16 {
        keystream[i] = x[i].wrapping_add(seed.word(i)).to_le_bytes();
    });
}

/// [`block`] for an 8-bit core, whose registers hold just one quarter round. Working in place and in
/// loops halves its flash, and saves stack.
#[inline(always)]
fn block_in_memory(seed: Seed<'_>, x: &mut [[u8; 4]]) {
    let read = u32::from_le_bytes;
    for (i, x) in x.iter_mut().enumerate() {
        *x = seed.word(i).to_le_bytes();
    }
    for i in 0..8 * DOUBLE_ROUNDS {
        let [a, b, c, d] = indices(i);
        let words = quarter_round([read(x[a]), read(x[b]), read(x[c]), read(x[d])]);
        unroll!(for j in 0..4 {
            x[[a, b, c, d][j]] = words[j].to_le_bytes();
        });
    }
    for (i, x) in x.iter_mut().enumerate() {
        *x = read(*x).wrapping_add(seed.word(i)).to_le_bytes();
    }
}

/// The words of quarter round number `i`: the four columns, then the four diagonals, and so on.
#[inline(always)]
fn indices(i: usize) -> [usize; 4] {
    let s = i / 4 % 2;
    let [a, b, c, d] = [i, i + s, i + 2 * s, i + 3 * s];
    [a % 4, 4 + b % 4, 8 + c % 4, 12 + d % 4]
}

/// Section 2.1.
#[inline(always)]
fn quarter_round([mut a, mut b, mut c, mut d]: [u32; 4]) -> [u32; 4] {
    a = a.wrapping_add(b);
    d = (d ^ a).rotate_left(16);
    c = c.wrapping_add(d);
    b = (b ^ c).rotate_left(12);
    a = a.wrapping_add(b);
    d = (d ^ a).rotate_left(8);
    c = c.wrapping_add(d);
    b = (b ^ c).rotate_left(7);
    [a, b, c, d]
}
