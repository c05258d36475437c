//! The inputs of the known answers. The build script and the firmware share this file.

/// The lengths of the associated data and of the message. The first [`MEASURED`] are also timed.
#[rustfmt::skip]
pub const CASES: [(usize, usize); 24] = [
    (16, 16), (16, 64), (16, 256), (16, 1024), (16, 2048),
    // Around a block, and around each width of a batch.
    (0, 0), (0, 1), (1, 0), (3, 7), (13, 15), (17, 31), (5, 32), (0, 33), (32, 47), (31, 63), (33, 65),
    (64, 96), (48, 127), (100, 129), (255, 273),
    // Around COLM's first intermediate tags.
    (0, 2032), (20, 2033),
    (8197, 3), (3, 8211),
];

/// How many of the [`CASES`] a core runs. The last two pass 2^16 bits, and are slow.
pub const fn count(pointer_bits: u32) -> usize {
    CASES.len() - if pointer_bits == 16 { 0 } else { 2 }
}

/// How many of the [`CASES`] are timed.
pub const MEASURED: usize = 5;

/// What tells the fields of one case from each other.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub enum Field {
    Key,
    Nonce,
    AssociatedData,
    Message,
}

/// The bytes of a field, from a xorshift generator. Nothing in the firmware may multiply.
pub fn noise(case: usize, field: Field) -> impl Iterator<Item = u8> {
    let mut state = 0xb171 ^ (case as u16) << 2 ^ field as u16;
    core::iter::repeat_with(move || {
        state ^= state << 7;
        state ^= state >> 9;
        state ^= state << 8;
        state as u8
    })
}

/// The CRC-32 of a wire. The wires themselves would not fit a small core.
pub fn checksum(wire: &[u8]) -> [u8; 4] {
    let mut crc = u32::MAX;
    for &byte in wire {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = crc >> 1 ^ if crc & 1 == 1 { 0xedb8_8320 } else { 0 };
        }
    }
    (!crc).to_le_bytes()
}
