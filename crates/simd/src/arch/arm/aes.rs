//! Arm's AES instructions. AESE begins with its key, so each key waits for the next round.

use super::{ArmAes, neon::Quad};
use crate::{Aes, AesRounds, Direction, Isa, Shuffle};
use core::arch::aarch64::*;

/// The state is `block ^ key`.
#[derive(Clone, Copy)]
pub struct Pending {
    block: Quad,
    key: Quad,
}

impl ArmAes {
    /// The pending key, SubBytes and ShiftRows.
    #[inline(always)]
    fn substitute<D: Direction>(self, Pending { block, key }: Pending) -> Quad {
        // SAFETY: the token proves the AES instructions.
        Quad(unsafe {
            if D::DECRYPT {
                vaesdq_u8(block.0, key.0)
            } else {
                vaeseq_u8(block.0, key.0)
            }
        })
    }

    #[inline(always)]
    fn mix_columns(self, block: Quad) -> Quad {
        // SAFETY: the token proves the AES instructions.
        Quad(unsafe { vaesmcq_u8(block.0) })
    }
}

impl Aes for ArmAes {
    type Widest = Self;

    #[inline(always)]
    fn widest(self) -> Self {
        self
    }

    #[inline(always)]
    fn state_barrier(self, Pending { block, key }: Pending) -> Pending {
        let block = self.value_barrier(block);
        Pending { block, key }
    }

    #[inline(always)]
    fn zip64(self, a: Quad, b: Quad) -> [Quad; 2] {
        super::Neon.zip64(a, b)
    }
}

impl AesRounds<Quad> for ArmAes {
    type State = Pending;

    #[inline(always)]
    fn begin<D: Direction>(self, block: Quad, key: Quad) -> Pending {
        Pending { block, key }
    }

    #[inline(always)]
    fn round<D: Direction>(self, state: Pending, key: Quad) -> Pending {
        let block = self.substitute::<D>(state);
        let block = if D::DECRYPT {
            self.inv_mix_columns(block)
        } else {
            self.mix_columns(block)
        };
        Pending { block, key }
    }

    #[inline(always)]
    fn last_round<D: Direction>(self, state: Pending, key: Quad) -> Quad {
        self.substitute::<D>(state) ^ key
    }

    #[inline(always)]
    fn end(self, state: Pending) -> Quad {
        state.block ^ state.key
    }

    #[inline(always)]
    fn inv_mix_columns(self, block: Quad) -> Quad {
        // SAFETY: the token proves the AES instructions.
        Quad(unsafe { vaesimcq_u8(block.0) })
    }
}
