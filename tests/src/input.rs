//! One form of input for every kind of algorithm.

use alloc::vec::Vec;

/// The kind of an algorithm, and its sizes in bytes.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub enum Shape {
    /// A block cipher. A plain one has a `tweak` of 0.
    Cipher {
        block: usize,
        tweak: usize,
    },
    Aead {
        nonce: usize,
    },
    Mac {
        tag: usize,
    },
    /// A mode for the sectors of a disk, which have at least 16 bytes.
    Sector,
}

/// Everything that one encryption depends on. What an algorithm does not take is empty.
#[derive(Clone, Debug, Default)]
pub struct Input {
    /// The key.
    pub key: Vec<u8>,
    /// An AEAD's nonce, a sector's number, or a tweakable cipher's tweaks, one for each block.
    pub nonce: Vec<u8>,
    /// The associated data.
    pub ad: Vec<u8>,
    /// The message, or a cipher's blocks.
    pub message: Vec<u8>,
}

impl Input {
    /// The fields, in the order in which generators fill them.
    pub fn fields(&mut self) -> [&mut Vec<u8>; 4] {
        [
            &mut self.key,
            &mut self.nonce,
            &mut self.ad,
            &mut self.message,
        ]
    }
}

/// A repeatable source of bytes without a short period (SplitMix64), so that no two blocks match.
pub fn noise(mut state: u64) -> impl FnMut(&mut [u8]) {
    move |bytes| {
        for chunk in bytes.chunks_mut(8) {
            state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mut word = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
            chunk.copy_from_slice(&(word ^ word >> 31).to_le_bytes()[..chunk.len()]);
        }
    }
}
