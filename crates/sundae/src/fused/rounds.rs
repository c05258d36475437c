//! Chains with AES instructions, in `N` registers.

use bitlane_simd::target::AES_ADDS_KEY_FIRST;
use bitlane_simd::{Aes, Aligned, Block, Encrypt, Isa, enter, frame, pointer_barrier};
use bitlane_simd::{registers, unroll, unroll_long};
use bitlane_support::aes::instructions::{begin, last_round, nine_rounds, round_each};
use bitlane_support::seam::{Chain, Chains, Feedback128, MAX_LANES};
use bitlane_support::secret::Secret;

/// The round keys `k0` to `k10`, as the instructions take them.
pub type RoundKeys = [Aligned; 11];

/// The chains of a single message.
#[inline(always)]
pub fn chains<A: Aes>(isa: A, round_keys: &RoundKeys) -> impl Feedback128 {
    let one = OneKey::<A, 1>::new(isa, round_keys);
    let two = OneKey::<A, 2>::new(isa, round_keys);
    Chains { isa, one, two }
}

/// Blocks under one key. The inner form has `k0` added, so that nothing but rounds lies along a chain.
#[derive(Clone, Copy)]
pub struct OneKey<A: Aes, const N: usize> {
    isa: A,
    keys: [A::V; 11],
    /// `k10 ^ k0`.
    between: A::V,
}

impl<A: Aes, const N: usize> OneKey<A, N> {
    #[inline(always)]
    pub fn new(isa: A, round_keys: &RoundKeys) -> Self {
        let mut keys = [isa.zero(); 11];
        unroll_long!(for i in 0..11 {
            keys[i] = isa.splat(&round_keys[i]);
        });
        let between = Self::as_key(isa, keys[10] ^ keys[0]);
        Self { isa, keys, between }
    }

    /// Passes `sum` through memory where latency counts. Intel's AES instructions take a cycle longer
    /// over a key that an XOR made.
    #[inline(always)]
    fn as_key(isa: A, sum: A::V) -> A::V {
        if N == 1 && !AES_ADDS_KEY_FIRST {
            isa.value_barrier(isa.splat(pointer_barrier(&isa.to_aligned(sum))))
        } else {
            sum
        }
    }

    #[inline(always)]
    fn begin(&self, blocks: [A::V; N]) -> [A::State; N] {
        begin::<Encrypt, A, N>(self.isa, blocks, [self.keys[0]; N])
    }

    /// The inverse of [`Self::begin`].
    #[inline(always)]
    fn plain(&self, state: [A::State; N]) -> [A::V; N] {
        let mut blocks = [self.keys[0]; N];
        unroll!(for i in 0..N {
            blocks[i] ^= self.isa.end(state[i]);
        });
        blocks
    }

    /// All ten rounds, with `last_keys` in place of `k10`.
    #[inline(always)]
    fn rounds(&self, mut state: [A::State; N], last_keys: [A::V; N]) -> [A::V; N] {
        if N == 1 {
            // Otherwise LLVM swaps the operands of Arm's first round, and then moves them back.
            state[0] = self.isa.state_barrier(state[0]);
        }
        nine_rounds::<Encrypt, A, N>(
            self.isa,
            &mut state,
            #[inline(always)]
            |i| self.keys[1 + i],
            |_| {},
        );
        last_round::<Encrypt, A, N>(self.isa, state, last_keys)
    }

    /// Encrypts, and XORs in blocks `B`, given `sums = k10 ^ k0 ^ B`. The XOR is free, as the key
    /// of an AES instruction: on x86 the last of this encryption, and on Arm the first of the next.
    #[inline(always)]
    fn link(&self, state: [A::State; N], sums: [A::V; N]) -> [A::State; N] {
        let zeros = [self.isa.zero(); N];
        let (last, first) = if AES_ADDS_KEY_FIRST {
            (zeros, sums)
        } else {
            (sums, zeros)
        };
        begin::<Encrypt, A, N>(self.isa, self.rounds(state, last), first)
    }
}

impl<A: Aes, const N: usize> Chain for OneKey<A, N> {
    type State = [A::State; N];
    const WIDTH: usize = N * A::BLOCKS;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        self.begin(registers::load(self.isa, blocks))
    }

    #[inline(always)]
    fn unpack(self, state: Self::State, blocks: &mut [Block]) {
        registers::store(self.isa, self.plain(state), blocks);
    }

    #[inline(always)]
    fn xor(self, a: Self::State, b: Self::State) -> Self::State {
        self.begin(registers::xor(self.plain(a), self.plain(b)))
    }

    #[inline(always)]
    fn encrypt(self, state: Self::State) -> Self::State {
        if AES_ADDS_KEY_FIRST && N > 2 {
            // With this many blocks, throughput counts and not latency. A state that was begun from
            // the plain blocks takes no XOR to unpack.
            return self.begin(self.rounds(state, [self.keys[10]; N]));
        }
        self.link(state, [self.between; N])
    }

    #[inline(always)]
    fn encrypt_and_xor(self, state: Self::State, blocks: &[Block]) -> Self::State {
        let mut sums = registers::xor([self.between; N], registers::load(self.isa, blocks));
        sums[0] = Self::as_key(self.isa, sums[0]);
        self.link(state, sums)
    }

    #[inline(always)]
    fn encrypt_blocks(self, blocks: &mut [Block]) {
        let encrypted = self.rounds(self.pack(blocks), [self.keys[10]; N]);
        registers::store(self.isa, encrypted, blocks);
    }
}

/// The round keys of every lane.
pub trait LaneKeys {
    /// The keys of `round`, for the lanes in register number `register`.
    fn load<I: Isa>(&self, isa: I, round: usize, register: usize) -> I::V;
}

/// Reads each key from where it lies, which suits registers of one block.
impl LaneKeys for [&RoundKeys; MAX_LANES] {
    #[inline(always)]
    fn load<I: Isa>(&self, isa: I, round: usize, register: usize) -> I::V {
        isa.gather(
            #[inline(always)]
            |part| {
                isa.narrow()
                    .splat(&self[register * I::BLOCKS + part][round])
            },
        )
    }
}

/// The keys of neighbouring lanes side by side, so that one load fills a wide register.
#[derive(Default)]
pub struct Interleaved(Secret<[[Aligned; MAX_LANES]; 11]>);

impl Interleaved {
    #[inline(always)]
    pub fn fill<I: Isa>(&mut self, isa: I, keys: &[&RoundKeys; MAX_LANES]) {
        frame!(
            isa,
            for register in 0..MAX_LANES / I::BLOCKS {
                unroll_long!(for round in 0..11 {
                    let table = &mut self.0[round][register * I::BLOCKS..];
                    isa.store_table(keys.load(isa, round, register), table);
                });
            }
        );
    }
}

impl LaneKeys for Interleaved {
    #[inline(always)]
    fn load<I: Isa>(&self, isa: I, round: usize, register: usize) -> I::V {
        isa.load_table(&self.0[round][register * I::BLOCKS..])
    }
}

/// Blocks that each have their own key, in their plain form.
pub struct OwnKeys<'a, A, K, const N: usize>(pub A, pub &'a K);

impl<A: Copy, K, const N: usize> Copy for OwnKeys<'_, A, K, N> {}

impl<A: Copy, K, const N: usize> Clone for OwnKeys<'_, A, K, N> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<A: Aes, K: LaneKeys, const N: usize> Chain for OwnKeys<'_, A, K, N> {
    type State = [A::V; N];
    const WIDTH: usize = N * A::BLOCKS;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> [A::V; N] {
        registers::load(self.0, blocks)
    }

    #[inline(always)]
    fn unpack(self, state: [A::V; N], blocks: &mut [Block]) {
        registers::store(self.0, state, blocks);
    }

    #[inline(always)]
    fn xor(self, a: [A::V; N], b: [A::V; N]) -> [A::V; N] {
        registers::xor(a, b)
    }

    #[inline(always)]
    fn encrypt(self, blocks: [A::V; N]) -> [A::V; N] {
        // Without the barrier, LLVM would copy all the keys to the stack before a loop.
        let (isa, keys) = (self.0, pointer_barrier(self.1));
        let mut state = begin::<Encrypt, A, N>(isa, blocks, load_round(isa, keys, 0));
        unroll_long!(for i in 0..9 {
            own_round(isa, &mut state, keys, 1 + i);
        });
        last_round::<Encrypt, A, N>(isa, state, load_round(isa, keys, 10))
    }
}

#[inline(always)]
fn own_round<A: Aes, const N: usize>(
    isa: A,
    state: &mut [A::State; N],
    keys: &impl LaneKeys,
    round: usize,
) {
    enter!(
        isa,
        round_each::<Encrypt, A, N>(
            isa,
            state,
            #[inline(always)]
            |register| keys.load(isa, round, register),
        )
    );
}

#[inline(always)]
fn load_round<I: Isa, const N: usize>(isa: I, keys: &impl LaneKeys, round: usize) -> [I::V; N] {
    enter!(isa, {
        let mut registers = [isa.zero(); N];
        unroll!(for register in 0..N {
            registers[register] = keys.load(isa, round, register);
        });
        registers
    })
}
