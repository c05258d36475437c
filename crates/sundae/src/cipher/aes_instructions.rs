//! AES-128 with AES instructions: nothing but rounds along a chain.

use super::{Chain, MAX_LANES};
use bitlane_aes::internal::wide_keys;
use bitlane_simd::{Aes, Aligned, Encrypt, Isa, pointer_barrier, registers, unroll, unroll_long};
use bitlane_support::secret::Secret;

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
            state[0] = self.isa.state_barrier(state[0]);
        }
        unroll_long!(for round in 0..9 {
            unroll!(for i in 0..N {
                state[i] = self.isa.round::<Encrypt>(state[i], self.keys[1 + round]);
                // Otherwise LLVM finishes one block before it starts the next.
                if N > 2 {
                    state[i] = self.isa.state_barrier(state[i]);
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
                let reloaded = isa.splat(pointer_barrier(&isa.to_aligned(sum)));
                [isa.value_barrier(reloaded), isa.zero()]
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

/// For each round, the round key of every lane.
pub type LaneKeys = Secret<[[Aligned; MAX_LANES]; 11]>;

/// Puts the round keys of neighbouring lanes side by side, so that one load fills a wide register.
#[inline(always)]
pub fn interleave<A: Aes>(isa: A, keys: &[&RoundKeys; MAX_LANES], interleaved: &mut LaneKeys) {
    for first in (0..MAX_LANES).step_by(A::BLOCKS) {
        unroll_long!(for round in 0..11 {
            let register = isa.gather(
                #[inline(always)]
                |lane| isa.narrow().splat(&keys[first + lane][round]),
            );
            isa.store_table(register, &mut interleaved[round][first..]);
        });
    }
}

/// Encrypts register `i` under the round keys `key(i, 0..)`.
#[inline(always)]
pub fn encrypt_each<A: Aes, const N: usize>(
    isa: A,
    mut blocks: [A::V; N],
    key: impl Fn(usize, usize) -> A::V,
) -> [A::V; N] {
    let mut state = [isa.begin::<Encrypt>(isa.zero(), isa.zero()); N];
    unroll!(for i in 0..N {
        state[i] = isa.begin::<Encrypt>(blocks[i], key(i, 0));
    });
    unroll_long!(for round in 0..9 {
        unroll!(for i in 0..N {
            state[i] = isa.state_barrier(isa.round::<Encrypt>(state[i], key(i, 1 + round)));
        });
    });
    unroll!(for i in 0..N {
        blocks[i] = isa.last_round::<Encrypt>(state[i], key(i, 10));
    });
    blocks
}
