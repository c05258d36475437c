//! The XOR of many encryptions, for a parallel MAC.

use super::instructions::{Instructions, wide_keys};
use super::round_by_round::keys;
use bitlane_simd::{Aes, Encrypt, Narrow, unroll, unroll_long};

/// A running sum of encryptions, which takes the place of their last round key. That key would be
/// added an even number of times, so it is not missed.
pub struct Summing<A: Aes, const KEYS: usize> {
    isa: A,
    keys: [A::V; KEYS],
    /// Two, so that a last round need not wait for the one before.
    sums: [A::V; 2],
}

impl<A: Aes, const KEYS: usize> Instructions<'_, A, KEYS> {
    /// Starts a sum at zero.
    #[inline(always)]
    pub fn summing(self) -> Summing<A, KEYS> {
        let isa = self.isa;
        Summing {
            isa,
            keys: wide_keys(isa, keys::<Encrypt, KEYS>(self.keys)),
            sums: [isa.zero(); 2],
        }
    }
}

impl<A: Aes, const KEYS: usize> Summing<A, KEYS> {
    /// Adds the encryptions of `blocks[i] ^ offset`. The offset rides on the first round key.
    #[inline(always)]
    pub fn add(&mut self, blocks: [A::V; 8], offset: A::V) {
        let isa = self.isa;
        let first_key = isa.value_barrier(self.keys[0] ^ offset);
        let mut states = [isa.begin::<Encrypt>(blocks[0], first_key); 8];
        unroll!(for i in 0..8 {
            states[i] = isa.begin::<Encrypt>(blocks[i], first_key);
        });
        unroll_long!(for round in 0..(KEYS - 2) {
            unroll!(for i in 0..8 {
                let state = isa.round::<Encrypt>(states[i], self.keys[1 + round]);
                states[i] = isa.state_barrier(state);
            });
        });
        unroll!(for i in 0..8 {
            self.sums[i % 2] = isa.last_round::<Encrypt>(states[i], self.sums[i % 2]);
        });
    }

    /// The XOR of every block that was encrypted.
    #[inline(always)]
    pub fn total(self) -> Narrow<A> {
        self.isa.xor_blocks(self.sums[0] ^ self.sums[1])
    }
}
