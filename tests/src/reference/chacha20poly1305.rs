//! ChaCha20-Poly1305, as in RFC 8439. A nonce of 24 bytes makes it XChaCha20-Poly1305.

use alloc::vec::Vec;

use crate::Input;

/// The wire bytes.
pub fn seal(input: &Input) -> Vec<u8> {
    let keystream = keystream(&input.key, &input.nonce, 0, 64 + input.message.len());
    let (block_0, keystream) = keystream.split_at(64);
    let pairs = input.message.iter().zip(keystream);
    let mut wire: Vec<u8> = pairs.map(|(byte, key)| byte ^ key).collect();

    let mut mac_data = Vec::new();
    for string in [&input.ad, &wire] {
        mac_data.extend(string);
        mac_data.resize(mac_data.len().next_multiple_of(16), 0);
    }
    for string in [&input.ad, &wire] {
        mac_data.extend((string.len() as u64).to_le_bytes());
    }
    wire.extend(poly1305(block_0, &mac_data));
    wire
}

/// `len` bytes of the keystream, from byte `position` on.
pub fn keystream(key: &[u8], nonce: &[u8], position: u128, len: usize) -> Vec<u8> {
    let (key, nonce) = match nonce.len() {
        24 => (
            hchacha20(key, &nonce[..16]),
            [&[0; 4], &nonce[16..]].concat(),
        ),
        _ => (key.to_vec(), nonce.to_vec()),
    };
    let skip = position as usize % 64;
    let counters = (position / 64..).take((skip + len).div_ceil(64));
    let blocks = counters.flat_map(|counter| block(&key, counter.try_into().unwrap(), &nonce));
    blocks.skip(skip).take(len).collect()
}

fn block(key: &[u8], counter: u32, nonce: &[u8]) -> Vec<u8> {
    let initial = state(key, &[&counter.to_le_bytes(), nonce].concat());
    let x = rounds(initial);
    (0..16)
        .flat_map(|i| x[i].wrapping_add(initial[i]).to_le_bytes())
        .collect()
}

fn hchacha20(key: &[u8], nonce: &[u8]) -> Vec<u8> {
    let x = rounds(state(key, nonce));
    let words = x[..4].iter().chain(&x[12..]);
    words.flat_map(|word| word.to_le_bytes()).collect()
}

fn state(key: &[u8], last_row: &[u8]) -> [u32; 16] {
    let bytes = [b"expand 32-byte k", key, last_row].concat();
    core::array::from_fn(|i| u32::from_le_bytes(bytes.as_chunks().0[i]))
}

fn rounds(mut x: [u32; 16]) -> [u32; 16] {
    for round in 0..20 {
        for column in 0..4 {
            let [a, b, c, d] = [0, 1, 2, 3].map(|row| 4 * row + (column + round % 2 * row) % 4);
            for (a, b, d, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
                x[a] = x[a].wrapping_add(x[b]);
                x[d] = (x[d] ^ x[a]).rotate_left(bits);
            }
        }
    }
    x
}

/// A number as its bits from 128 up and the bits below. Such pairs compare as the numbers do.
type Number = (u128, u128);

const P: Number = (3, u128::MAX - 4);

fn poly1305(key: &[u8], whole_blocks: &[u8]) -> [u8; 16] {
    let [r, s] = [0, 1].map(|i| u128::from_le_bytes(key.as_chunks().0[i]));
    let r = r & 0x0ffffffc_0ffffffc_0ffffffc_0fffffff;
    let mut a = (0, 0);
    for &block in whole_blocks.as_chunks().0 {
        a = multiply(add(a, (1, u128::from_le_bytes(block))), r);
    }
    a.1.wrapping_add(s).to_le_bytes()
}

fn add(a: Number, b: Number) -> Number {
    let (low, carry) = a.1.overflowing_add(b.1);
    let sum = (a.0 + b.0 + u128::from(carry), low);
    if sum < P {
        return sum;
    }
    let (low, borrow) = sum.1.overflowing_sub(P.1);
    (sum.0 - P.0 - u128::from(borrow), low)
}

fn multiply(a: Number, r: u128) -> Number {
    (0..128).rev().fold((0, 0), |product, bit| {
        let addend = if r >> bit & 1 == 1 { a } else { (0, 0) };
        add(add(product, product), addend)
    })
}
