//! AES-128 on registers, from the shared rounds.

use bitlane_simd::target::BASELINE_HAS_32_REGISTERS;
use bitlane_simd::{Aes, Block128, Direction, Isa, Narrow, Vector};
use bitlane_simd::{pointer_barrier, unroll, unroll_long};
use bitlane_support::aes::instructions::{begin, last_round, nine_rounds, round};
use bitlane_support::seam::KeyOf;
use core::marker::PhantomData;

pub type AesKey = KeyOf<bitlane_aes::Aes128>;

/// Whether a loop keeps the round keys in registers. Small Arm cores would stall to load them.
const KEYS_STAY: bool = BASELINE_HAS_32_REGISTERS;

/// The registers that a loop takes through AES side by side.
pub const BATCH: usize = if KEYS_STAY { 4 } else { 8 };

type Batch<A> = [Vector<A>; BATCH];

#[inline(always)]
pub fn to_register<I: Isa>(isa: I, block: Block128) -> Narrow<I> {
    isa.narrow().load_block(&block.into())
}

#[inline(always)]
pub fn from_register<I: Isa>(isa: I, register: Narrow<I>) -> Block128 {
    isa.narrow().to_block(register).into()
}

/// Encrypts or decrypts `N` registers, loading each round key as it is needed.
#[inline(always)]
pub fn cipher<D: Direction, A: Aes, const N: usize>(
    isa: A,
    aes: &AesKey,
    blocks: [A::V; N],
) -> [A::V; N] {
    // Without the barrier LLVM would keep the keys of one layer for the next, and spill them.
    let keys = pointer_barrier(aes.round_keys::<D>());
    let mut states = begin::<D, A, N>(isa, blocks, [isa.splat(&keys[0]); N]);
    for key in &keys[1..10] {
        round::<D, A, N>(isa, &mut states, isa.splat(key));
    }
    last_round::<D, A, N>(isa, states, [isa.splat(&keys[10]); N])
}

/// The round keys of the direction `D` at full width, for a loop that adds its masks to the first and
/// the last of them.
pub struct WideKeys<A: Aes, D> {
    isa: A,
    keys: [A::V; 11],
    direction: PhantomData<D>,
}

impl<A: Aes, D: Direction> WideKeys<A, D> {
    #[inline(always)]
    pub fn new(isa: A, aes: &AesKey) -> Self {
        let mut keys = [isa.zero(); 11];
        unroll_long!(for round in 0..11 {
            keys[round] = isa.splat(&aes.round_keys::<D>()[round]);
        });
        Self {
            isa,
            keys,
            direction: PhantomData,
        }
    }

    #[inline(always)]
    pub fn first(&self) -> A::V {
        self.keys()[0]
    }

    #[inline(always)]
    pub fn last(&self) -> A::V {
        self.keys()[10]
    }

    /// Takes each register through AES under its own first and last key.
    #[inline(always)]
    pub fn cipher(&self, blocks: Batch<A>, first_keys: Batch<A>, last_keys: Batch<A>) -> Batch<A> {
        let mut states = begin::<D, A, BATCH>(self.isa, blocks, first_keys);
        for &key in &self.keys()[1..10] {
            round::<D, A, BATCH>(self.isa, &mut states, key);
        }
        self.last_round(states, last_keys)
    }

    /// Begins each register with its own first key, and runs `after(0..9)` after each round.
    #[inline(always)]
    pub fn all_but_last_round(
        &self,
        blocks: Batch<A>,
        first_keys: Batch<A>,
        after: impl FnMut(usize),
    ) -> [A::State; BATCH] {
        let keys = self.keys();
        let mut states = begin::<D, A, BATCH>(self.isa, blocks, first_keys);
        nine_rounds::<D, A, BATCH>(
            self.isa,
            &mut states,
            #[inline(always)]
            |round| keys[1 + round],
            after,
        );
        states
    }

    /// Ends each register with its own last key.
    #[inline(always)]
    pub fn last_round(&self, states: [A::State; BATCH], last_keys: Batch<A>) -> Batch<A> {
        let mut blocks = last_round::<D, A, BATCH>(self.isa, states, last_keys);
        unroll!(for i in 0..BATCH {
            blocks[i] = self.isa.value_barrier(blocks[i]);
        });
        blocks
    }

    #[inline(always)]
    fn keys(&self) -> &[A::V; 11] {
        if KEYS_STAY {
            &self.keys
        } else {
            pointer_barrier(&self.keys)
        }
    }
}
