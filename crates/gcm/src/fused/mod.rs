//! GHASH and GCTR for CPUs that have instructions for both AES and carry-less products.
//!
//! [`mode::crypt`] is inlined over them, so that a short message makes no further call. The number of
//! rounds and the direction are run-time values, so each instruction set has one copy.

mod batches;
mod keystream;

use crate::ghash::HashKey;
use crate::ghash::powers::{Powers, WIDEST_FROM, WidestTable};
use crate::mode::{self, Message, Primitives, Progress};
use aead::inout::InOutBuf;
use batches::stitch;
use bitlane_simd::carryless::{Carryless, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block128, Isa, cold_path, frame, outline};
use bitlane_support::{authenticated::Call, seam::Counter};
use keystream::Keystream;

/// [`mode::crypt`] for AES, given round keys for AES instructions.
#[inline(always)]
pub fn crypt(round_keys: &[Aligned], hash_key: &HashKey, message: &mut Message<'_>) -> Block128 {
    hash_key.isa.dispatch(Crypt {
        round_keys,
        hash_key,
        message,
    })
}

struct Crypt<'a, 'm> {
    round_keys: &'a [Aligned],
    hash_key: &'a HashKey,
    message: &'a mut Message<'m>,
}

impl CarrylessMethods for Crypt<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) -> Block128 {
        let (round_keys, powers) = (self.round_keys, Powers::new(isa, &self.hash_key.table));
        mode::crypt(Fused { round_keys, powers }, self.hash_key, self.message)
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, _: S) -> Block128 {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) -> Block128 {
        unreachable!("the cipher has instructions only where the hash does")
    }
}

#[derive(Clone, Copy)]
struct Fused<'a, C> {
    round_keys: &'a [Aligned],
    powers: Powers<'a, C>,
}

impl<C: Carryless> Primitives for Fused<'_, C> {
    /// The block with its bytes reversed, in every block of a register.
    type Counter = C::V;

    #[inline(always)]
    fn load(self, j0: Counter) -> C::V {
        let isa = self.powers.isa;
        isa.value_barrier(isa.load_le(j0.value))
    }

    #[inline(always)]
    fn ghash(self, y: Block128, bytes: &[u8], last: Option<u128>) -> Block128 {
        self.powers.ghash(y, bytes, last)
    }

    #[inline(always)]
    fn gctr(self, j0: C::V, steps: usize, data: InOutBuf<'_, '_, u8>) -> Block128 {
        let isa = self.powers.isa;
        let keystream = Keystream::new(isa, self.round_keys, j0, steps);
        // The data goes first, since the hash of a seal waits for it.
        frame!(isa, keystream.apply(data));
        let encrypted = keystream.encrypt(isa.reverse_bytes(j0));
        isa.to_block(encrypted).into()
    }

    /// Takes whole batches of eight registers.
    #[inline(always)]
    fn advance(
        self,
        call: Call,
        j0: C::V,
        count_is_2: bool,
        y: &mut Block128,
        data: InOutBuf<'_, '_, u8>,
    ) -> Progress {
        let (isa, powers) = (self.powers.isa, self.powers);
        let is_long = const { C::Widest::BLOCKS > C::BLOCKS } && data.len() >= WIDEST_FROM;
        let (usual, widest) = (16 * C::BLOCKS, 16 * C::Widest::BLOCKS);
        let batch_len = 8 * if is_long { widest } else { usual };
        let crypted = data.len() & !(batch_len - 1);
        let mut hashed = crypted;
        if crypted > 0 {
            cold_path();
            let keystream = Keystream::new(isa, self.round_keys, j0, 1);
            let (before, blocks) = (*y, data.into_chunks().0);
            // `is_long` implies the constant, but only a constant condition spares compiling the branch.
            *y = if const { C::Widest::BLOCKS > C::BLOCKS } && is_long {
                outline!(isa, {
                    let table = &mut WidestTable::default();
                    let (keystream, powers) = (keystream.widest(), powers.widest(table));
                    stitch(call, keystream, count_is_2, powers, before, blocks)
                })
            } else {
                outline!(
                    isa,
                    stitch(call, keystream, count_is_2, powers, before, blocks)
                )
            };
            hashed -= usize::from(call == Call::Seal) * batch_len;
        }
        Progress { crypted, hashed }
    }
}
