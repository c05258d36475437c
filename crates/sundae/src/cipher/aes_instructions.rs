//! AES-128 with AES instructions: nothing but rounds along a chain.

use super::{Aes128, Chain, Lanes, MAX_LANES};
use bitlane_aes::internal::wide_keys;
use bitlane_simd::{Aes, Aligned, Encrypt, Narrow, registers, reload, unroll, unroll_rounds};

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
        unroll_rounds!(for round in 0..9 {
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

/// Lanes that take turns, each with its keys read from where they lie. The core overlaps their
/// rounds with each other and with the bookkeeping between them.
pub struct Turns<'a, A: Aes> {
    isa: A,
    keys: [&'a RoundKeys; MAX_LANES],
    /// The key of every lane, if they have but one.
    shared: Option<Rounds<A>>,
}

impl<'a, A: Aes> Turns<'a, A> {
    #[inline(always)]
    pub fn new(isa: A, keys: &'a RoundKeys, one_key: bool) -> Self {
        Self {
            isa,
            keys: [keys; MAX_LANES],
            shared: one_key.then_some(Rounds::new(isa, keys)),
        }
    }
}

impl<'a, A: Aes<Narrow: Aes>> Lanes<'a, Aes128> for Turns<'a, A> {
    type Isa = A;
    const COUNT: usize = 8 * A::BLOCKS;
    const TOO_FEW: usize = 1;

    #[inline(always)]
    fn isa(&self) -> A {
        self.isa
    }

    /// The end of a short loop would be mispredicted, but a shared key looks for stretches there.
    #[inline(always)]
    fn turns_at_a_time(&self) -> usize {
        if self.shared.is_some() { 1 } else { 16 }
    }

    #[inline(always)]
    fn admit(&mut self, lane: usize, key: &'a Aes128) -> bool {
        let Some(keys) = key.instruction_keys() else {
            return false;
        };
        self.keys[lane] = keys;
        true
    }

    #[inline(always)]
    fn encrypt_early(&self, lane: usize, block: Narrow<A>) -> Narrow<A> {
        Rounds::new(self.isa.narrow(), self.keys[lane]).encrypt_blocks([block])[0]
    }

    #[inline(always)]
    fn in_registers(&self) -> Option<impl Chain<A::V, 8>> {
        self.shared
    }
}
