//! Deoxys-BC on one register, over AES instructions or vector permutes.

use crate::tweakey::subtweakey;
use bitlane_simd::{AesRounds, Aligned, Direction, Isa};

#[inline(always)]
pub fn transform<D: Direction, I: Isa, const KEYS: usize>(
    isa: I,
    rounds: impl AesRounds<I::V>,
    key_parts: &[Aligned; KEYS],
    tweak: I::V,
    block: I::V,
) -> I::V {
    let first_key = subtweakey(isa, key_parts, tweak, 0);
    if D::DECRYPT {
        // Unlike that of AES, the last round has a MixColumns to undo.
        let block = rounds.inv_mix_columns(block ^ subtweakey(isa, key_parts, tweak, KEYS - 1));
        let mut state = rounds.begin::<D>(block, isa.zero());
        for round in (1..KEYS - 1).rev() {
            let key = subtweakey(isa, key_parts, tweak, round);
            state = rounds.round::<D>(state, rounds.middle_key::<D>(key));
        }
        rounds.last_round::<D>(state, first_key)
    } else {
        let mut state = rounds.begin::<D>(block, first_key);
        for round in 1..KEYS {
            let key = subtweakey(isa, key_parts, tweak, round);
            state = rounds.round::<D>(state, rounds.middle_key::<D>(key));
        }
        rounds.end(state)
    }
}
