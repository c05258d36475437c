//! Deoxys-BC on one register, over AES instructions or vector permutes.

use crate::tweakey::KeyParts;
use bitlane_simd::{AesRounds, Block128, Direction, Isa};

#[inline(always)]
pub fn transform<D: Direction, I: Isa>(
    isa: I,
    aes: impl AesRounds<I::V>,
    key_parts: KeyParts<'_>,
    tweak: Block128,
    block: Block128,
) -> Block128 {
    let (tweak, block) = (isa.load_block(&tweak.into()), isa.load_block(&block.into()));
    let stk = {
        #[inline(always)]
        |round| key_parts.subtweakey(isa, tweak, round)
    };
    // `stk(rounds)`, written as a branch so that each arm's permutation is a constant.
    let last_key = if key_parts.rounds() == 14 {
        stk(14)
    } else {
        stk(16)
    };
    let mut state = if const { D::DECRYPT } {
        // Unlike that of AES, the last round has a MixColumns to undo.
        let block = aes.inv_mix_columns(block ^ last_key);
        aes.begin::<D>(block, isa.zero())
    } else {
        aes.begin::<D>(block, stk(0))
    };
    key_parts.middle_rounds_in_fixed_loops::<D>(
        #[inline(always)]
        |round| state = aes.round::<D>(state, aes.middle_key::<D>(stk(round))),
    );
    let output = if const { D::DECRYPT } {
        aes.last_round::<D>(state, stk(0))
    } else {
        aes.end(aes.round::<D>(state, aes.middle_key::<D>(last_key)))
    };
    isa.to_block(output).into()
}
