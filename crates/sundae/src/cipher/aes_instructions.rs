//! AES-128 with AES instructions: nothing but rounds along a chain.

use super::Chain;
use bitlane_aes::internal::wide_keys;
use bitlane_simd::{Aes, Aligned, Encrypt, registers, reload, unroll, unroll_long};

/// The round keys, as the instructions take them.
pub type RoundKeys = [Aligned; 11];

/// A chain whose inner form has the first round key added.
#[derive(Clone, Copy)]
pub struct Rounds<A: Aes> {
    isa: A,
    keys: [A::V; 11],
}

impl<A: Aes> Rounds<A> {
    #[inline(always)]
    pub fn new(isa: A, stored: &RoundKeys) -> Self {
        let keys = wide_keys(isa, stored);
        Self { isa, keys }
    }

    /// All but the last round.
    #[inline(always)]
    fn full_rounds<const N: usize>(&self, mut state: [A::State; N]) -> [A::State; N] {
        if N == 1 {
            // Otherwise LLVM swaps the operands of Arm's first round, and then moves them back.
            state[0] = self.isa.opaque_state(state[0]);
        }
        unroll_long!(for round in 0..9 {
            unroll!(for i in 0..N {
                state[i] = self.isa.round::<Encrypt>(state[i], self.keys[1 + round]);
                // Otherwise LLVM finishes one block before it starts the next.
                if N > 2 {
                    state[i] = self.isa.opaque_state(state[i]);
                }
            });
        });
        state
    }
}

impl<A: Aes, const N: usize> Chain<A::V, N> for Rounds<A> {
    type State = [A::State; N];

    #[inline(always)]
    fn pack(self, blocks: [A::V; N]) -> Self::State {
        let mut state = [self.isa.begin::<Encrypt>(blocks[0], self.keys[0]); N];
        unroll!(for i in 0..N {
            state[i] = self.isa.begin::<Encrypt>(blocks[i], self.keys[0]);
        });
        state
    }

    #[inline(always)]
    fn unpack(self, state: Self::State) -> [A::V; N] {
        let mut blocks = [self.keys[0]; N];
        unroll!(for i in 0..N {
            blocks[i] ^= self.isa.end(state[i]);
        });
        blocks
    }

    #[inline(always)]
    fn add(self, state: Self::State, addends: [A::V; N]) -> Self::State {
        self.pack(registers::xor(self.unpack(state), addends))
    }

    #[inline(always)]
    fn encrypt(self, state: Self::State) -> Self::State {
        self.encrypt_and_add(state, [self.isa.zero(); N])
    }

    #[inline(always)]
    fn encrypt_and_add(self, state: Self::State, addends: [A::V; N]) -> Self::State {
        let (isa, mut state) = (self.isa, self.full_rounds(state));
        unroll!(for i in 0..N {
            // One instruction adds all three: on x86 the last of this encryption, and on Arm the
            // first of the next.
            let sum = self.keys[10] ^ self.keys[0] ^ addends[i];
            let [last, first] = if cfg!(target_arch = "aarch64") && N > 2 {
                // Latency no longer counts, and this is free to unpack.
                [self.keys[10] ^ addends[i], self.keys[0]]
            } else if cfg!(target_arch = "aarch64") {
                [isa.zero(), sum]
            } else if N == 1 {
                // Intel's AES instructions take a cycle longer over a key that an XOR made.
                let reloaded = isa.splat(reload(&isa.to_aligned(sum)));
                [isa.opaque(reloaded), isa.zero()]
            } else {
                [sum, isa.zero()]
            };
            state[i] = isa.begin::<Encrypt>(isa.last_round::<Encrypt>(state[i], last), first);
        });
        state
    }

    #[inline(always)]
    fn encrypt_blocks(self, mut blocks: [A::V; N]) -> [A::V; N] {
        let state = self.full_rounds(self.pack(blocks));
        unroll!(for i in 0..N {
            blocks[i] = self.isa.last_round::<Encrypt>(state[i], self.keys[10]);
        });
        blocks
    }
}

/// Encrypts each block under its own key, which is read from where it lies.
#[inline(always)]
pub fn encrypt_each<A: Aes>(isa: A, keys: &[&RoundKeys; 8], mut blocks: [A::V; 8]) -> [A::V; 8] {
    // Otherwise LLVM copies all the round keys to the stack.
    let keys = *reload(keys);
    let mut state = [isa.begin::<Encrypt>(isa.zero(), isa.zero()); 8];
    unroll!(for i in 0..8 {
        state[i] = isa.begin::<Encrypt>(blocks[i], isa.splat(&keys[i][0]));
    });
    unroll_long!(for round in 0..9 {
        unroll!(for i in 0..8 {
            let key = isa.splat(&keys[i][1 + round]);
            state[i] = isa.opaque_state(isa.round::<Encrypt>(state[i], key));
        });
    });
    unroll!(for i in 0..8 {
        blocks[i] = isa.last_round::<Encrypt>(state[i], isa.splat(&keys[i][10]));
    });
    blocks
}
