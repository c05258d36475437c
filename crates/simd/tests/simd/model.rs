//! Registers as plain bytes, and inputs for them.

use bitlane_simd::{Aligned, Block, Isa};

pub type Bytes = Vec<u8>;

/// Calls `check` on many sets of `N` strings of `len` bytes: all zeros, all ones, and then random ones.
pub fn for_inputs<const N: usize>(len: usize, mut check: impl FnMut([Bytes; N])) {
    // A linear congruential generator, of whose state only the top byte is used.
    let mut state = 1u64;
    let mut random_byte = || {
        state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        state.to_be_bytes()[0]
    };
    for byte in [0, 0xff] {
        check(std::array::from_fn(|_| vec![byte; len]));
    }
    for _ in 0..64 {
        check(std::array::from_fn(|_| {
            (0..len).map(|_| random_byte()).collect()
        }));
    }
}

/// [`for_inputs`] for registers of `isa`, each beside its bytes.
pub fn for_registers<I: Isa, const N: usize>(isa: I, mut check: impl FnMut([I::V; N], [&[u8]; N])) {
    for_inputs(16 * I::BLOCKS, |inputs: [Bytes; N]| {
        let inputs = inputs.each_ref().map(Vec::as_slice);
        check(inputs.map(|bytes| load(isa, bytes)), inputs);
    });
}

pub fn load<I: Isa>(isa: I, bytes: &[u8]) -> I::V {
    isa.load(Block::slice_as_chunks(bytes).0)
}

pub fn bytes<I: Isa>(isa: I, v: I::V) -> Bytes {
    let mut bytes = vec![0xa5; 16 * I::BLOCKS];
    isa.store(v, Block::slice_as_chunks_mut(&mut bytes).0);
    bytes
}

/// Panics, naming the token, unless `v` holds the bytes `expected`.
#[track_caller]
pub fn assert_holds<I: Isa>(isa: I, v: I::V, expected: impl AsRef<[u8]>) {
    let token = std::any::type_name::<I>();
    assert_eq!(bytes(isa, v), expected.as_ref(), "{token}");
}

/// The first sixteen bytes.
pub fn aligned(bytes: &[u8]) -> Aligned {
    Aligned(bytes[..16].try_into().unwrap())
}

/// `bytes`, and then zeros up to a length of `len`.
pub fn padded(bytes: &[u8], len: usize) -> Bytes {
    [bytes, &vec![0; len - bytes.len()]].concat()
}

pub fn map_bytes(a: &[u8], f: impl Fn(u8) -> u8) -> Bytes {
    a.iter().map(|&a| f(a)).collect()
}

pub fn zip_bytes(a: &[u8], b: &[u8], f: impl Fn(u8, u8) -> u8) -> Bytes {
    a.iter().zip(b).map(|(&a, &b)| f(a, b)).collect()
}

pub fn xor(a: &[u8], b: &[u8]) -> Bytes {
    zip_bytes(a, b, |a, b| a ^ b)
}

pub fn map_blocks(a: &[u8], f: impl Fn(&[u8]) -> Bytes) -> Bytes {
    a.chunks(16).flat_map(f).collect()
}

pub fn zip_blocks(a: &[u8], b: &[u8], f: impl Fn(&[u8], &[u8]) -> Bytes) -> Bytes {
    let pairs = a.chunks(16).zip(b.chunks(16));
    pairs.flat_map(|(a, b)| f(a, b)).collect()
}

/// `f` of each pair of little-endian lanes of `bits` bits, cut to that width.
pub fn zip_lanes(bits: usize, a: &[u8], b: &[u8], f: impl Fn(u128, u128) -> u128) -> Bytes {
    let number = |lane| u128::from_le_bytes(aligned(&padded(lane, 16)).0);
    let lane = |(a, b)| f(number(a), number(b)).to_le_bytes()[..bits / 8].to_vec();
    let pairs = a.chunks(bits / 8).zip(b.chunks(bits / 8));
    pairs.flat_map(lane).collect()
}

/// Each lane shifted left by `count`, or right if that is negative.
pub fn shift(bits: usize, a: &[u8], count: i32) -> Bytes {
    let shifted = |a, _| if count < 0 { a >> -count } else { a << count };
    zip_lanes(bits, a, a, shifted)
}

/// In each block, byte `i` becomes byte `order[i]`, or zero if there is none.
pub fn permute(a: &[u8], order: &[u8]) -> Bytes {
    map_blocks(a, |a| {
        map_bytes(order, |i| a.get(usize::from(i)).copied().unwrap_or(0))
    })
}

/// In each block, lanes of `bits` bits from `a` and `b` in turn: of the low halves, and of the high.
pub fn interleave(bits: usize, a: &[u8], b: &[u8]) -> [Bytes; 2] {
    [0..8, 8..16].map(|half| {
        zip_blocks(a, b, |a, b| {
            let [a, b] = [a, b].map(|block| block[half.clone()].chunks(bits / 8));
            a.zip(b).flat_map(|(a, b)| [a, b].concat()).collect()
        })
    })
}

#[track_caller]
pub fn assert_all_hold<I: Isa, const N: usize>(isa: I, registers: [I::V; N], expected: [Bytes; N]) {
    for (v, expected) in registers.into_iter().zip(expected) {
        assert_holds(isa, v, expected);
    }
}
