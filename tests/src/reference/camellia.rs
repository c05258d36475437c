//! Camellia, from RFC 3713.

use alloc::vec::Vec;

use crate::Input;

/// Sixteen entries to a row.
const SBOX1: [u128; 16] = [
    0x70822cecb327c0e5e4855735ea0cae41,
    0x23ef6b934519a521ed0e4f4e1d6592bd,
    0x86b8af8f7ceb1fce3e30dc5f5ec50b1a,
    0xa6e139cad5475d3dd9015ad651566c4d,
    0x8b0d9a66fbccb02d74122b20f0b18499,
    0xdf4ccbc2347e76056db7a931d11704d7,
    0x14583a61de1b111c320f9c165318f222,
    0xfe44cfb2c3b57a912408e8a860fc6950,
    0xaad0a07da1896297545b1e95e0ff64d2,
    0x10c40048a3f775db8a03e6da093fdd94,
    0x875c8302cd4a90337367f6f39d7fbfe2,
    0x529bd826c837c63b81966f4b13be632e,
    0xe979a78c9f6ebc8e29f5f9b62ffdb459,
    0x7898066ae74671bad425ab4288a28dfa,
    0x7207b955f8eeac0a36492a683c38f1a4,
    0x4028d37bbbc943c115e3adf477c7809e,
];

const SIGMA: [u64; 6] = [
    0xa09e667f3bcc908b,
    0xb67ae8584caa73b2,
    0xc6ef372fe94f82be,
    0x54ff53a5f1d36f1c,
    0x10e527fade682d1d,
    0xb05688c2b3e6c1fd,
];

fn sbox1(x: u8) -> u8 {
    SBOX1[usize::from(x / 16)].to_be_bytes()[usize::from(x % 16)]
}

fn f(input: u64, key: u64) -> u64 {
    let x = (input ^ key).to_be_bytes();
    let t1 = sbox1(x[0]);
    let t2 = sbox1(x[1]).rotate_left(1);
    let t3 = sbox1(x[2]).rotate_left(7);
    let t4 = sbox1(x[3].rotate_left(1));
    let t5 = sbox1(x[4]).rotate_left(1);
    let t6 = sbox1(x[5]).rotate_left(7);
    let t7 = sbox1(x[6].rotate_left(1));
    let t8 = sbox1(x[7]);
    u64::from_be_bytes([
        t1 ^ t3 ^ t4 ^ t6 ^ t7 ^ t8,
        t1 ^ t2 ^ t4 ^ t5 ^ t7 ^ t8,
        t1 ^ t2 ^ t3 ^ t5 ^ t6 ^ t8,
        t2 ^ t3 ^ t4 ^ t5 ^ t6 ^ t7,
        t1 ^ t2 ^ t6 ^ t7 ^ t8,
        t2 ^ t3 ^ t5 ^ t7 ^ t8,
        t3 ^ t4 ^ t5 ^ t6 ^ t8,
        t1 ^ t4 ^ t5 ^ t6 ^ t7,
    ])
}

fn and_step(x: u64, key: u64) -> u64 {
    x ^ u64::from((((x & key) >> 32) as u32).rotate_left(1))
}

fn or_step(x: u64, key: u64) -> u64 {
    x ^ (x | key) << 32
}

fn halves(word: u128) -> [u64; 2] {
    [(word >> 64) as u64, word as u64]
}

fn join(high: u64, low: u64) -> u128 {
    u128::from(high) << 64 | u128::from(low)
}

fn two_rounds(word: u128, keys: &[u64]) -> u128 {
    let [mut d1, mut d2] = halves(word);
    d2 ^= f(d1, keys[0]);
    d1 ^= f(d2, keys[1]);
    join(d1, d2)
}

/// Every subkey, in the order of use.
fn subkeys(key: &[u8]) -> Vec<u64> {
    let word = |bytes: &[u8]| {
        bytes
            .iter()
            .fold(0, |word, &byte| word << 8 | u128::from(byte))
    };
    let (kl, rest) = (word(&key[..16]), word(&key[16..]));
    let kr = if key.len() == 24 {
        join(rest as u64, !rest as u64)
    } else {
        rest
    };
    let ka = two_rounds(two_rounds(kl ^ kr, &SIGMA) ^ kl, &SIGMA[2..]);
    let kb = two_rounds(ka ^ kr, &SIGMA[4..]);
    let [l, r, a, b] = [kl, kr, ka, kb].map(|word| move |bits| halves(word.rotate_left(bits)));
    #[rustfmt::skip]
    let subkeys = match key.len() {
        16 => [
            l(0), a(0), l(15), a(15), a(30), l(45), [a(45)[0], l(60)[1]], a(60), l(77),
            l(94), a(94), l(111), a(111),
        ].concat(),
        _ => [
            l(0), b(0), r(15), a(15), r(30), b(30), l(45), a(45), l(60), r(60), b(60), l(77), a(77),
            r(94), a(94), l(111), b(111),
        ].concat(),
    };
    subkeys
}

/// Encrypts each block of the message.
pub fn encrypt(input: &Input) -> Vec<u8> {
    let subkeys = subkeys(&input.key);
    let [first, middle @ .., last] = subkeys.as_chunks::<2>().0 else {
        unreachable!()
    };
    let encrypt_block = |block: &[u8; 16]| {
        let mut state = u128::from_be_bytes(*block) ^ join(first[0], first[1]);
        for (i, &[k1, k2]) in middle.iter().enumerate() {
            let [d1, d2] = halves(state);
            state = match i % 4 {
                3 => join(or_step(and_step(d1, k1), k1), and_step(or_step(d2, k2), k2)),
                _ => two_rounds(state, &[k1, k2]),
            };
        }
        (state.rotate_left(64) ^ join(last[0], last[1])).to_be_bytes()
    };
    let blocks = input.message.as_chunks().0.iter();
    blocks.flat_map(encrypt_block).collect()
}
