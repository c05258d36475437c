//! Batches of AES with a mode's work between their rounds.
//!
//! That is how a mode keeps the other vector units busy: a core looks too short a way ahead to
//! overlap a whole batch with the work that follows it.

use bitlane_simd::{Aes, Direction, Vector, pointer_barrier, unroll, unroll_long};
use core::marker::PhantomData;

/// Whether the round keys stay in registers. Small Arm cores stall to load them.
const KEYS_STAY: bool = cfg!(target_arch = "aarch64");

/// The registers of a stitched batch.
pub const STITCHED_REGISTERS: usize = if KEYS_STAY { 4 } else { 8 };

type Registers<A> = [Vector<A>; STITCHED_REGISTERS];

/// AES in one direction, for a mode that adds masks to the first and the last round key.
pub struct Stitched<A: Aes, D, const KEYS: usize> {
    isa: A,
    keys: [A::V; KEYS],
    direction: PhantomData<D>,
}

impl<A: Aes, D: Direction, const KEYS: usize> Stitched<A, D, KEYS> {
    #[inline(always)]
    pub(super) fn new(isa: A, keys: [A::V; KEYS]) -> Self {
        Self {
            isa,
            keys,
            direction: PhantomData,
        }
    }

    /// The first round key.
    #[inline(always)]
    pub fn first_key(&self) -> A::V {
        self.keys()[0]
    }

    /// The last round key.
    #[inline(always)]
    pub fn last_key(&self) -> A::V {
        self.keys()[KEYS - 1]
    }

    /// Begins each register with its own first key, and runs `between(0..)` after each round.
    #[inline(always)]
    pub fn all_but_last_round(
        &self,
        blocks: Registers<A>,
        first_keys: Registers<A>,
        mut between: impl FnMut(usize),
    ) -> [A::State; STITCHED_REGISTERS] {
        let (isa, keys) = (self.isa, self.keys());
        let mut states = [isa.begin::<D>(blocks[0], first_keys[0]); STITCHED_REGISTERS];
        unroll!(for i in 0..STITCHED_REGISTERS {
            states[i] = isa.begin::<D>(blocks[i], first_keys[i]);
        });
        unroll_long!(for round in 0..(KEYS - 2) {
            let key = keys[1 + round];
            unroll!(for i in 0..STITCHED_REGISTERS {
                states[i] = isa.state_barrier(isa.round::<D>(states[i], key));
            });
            between(round);
        });
        states
    }

    /// Ends each register with its own last key.
    #[inline(always)]
    pub fn last_round(
        &self,
        states: [A::State; STITCHED_REGISTERS],
        last_keys: Registers<A>,
    ) -> Registers<A> {
        let (isa, mut blocks) = (self.isa, last_keys);
        unroll!(for i in 0..STITCHED_REGISTERS {
            blocks[i] = isa.value_barrier(isa.last_round::<D>(states[i], last_keys[i]));
        });
        blocks
    }

    #[inline(always)]
    fn keys(&self) -> &[A::V; KEYS] {
        if KEYS_STAY {
            &self.keys
        } else {
            pointer_barrier(&self.keys)
        }
    }
}
