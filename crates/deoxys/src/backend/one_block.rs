//! Deoxys-BC on one register, over AES instructions or vector permutes.

use crate::tweakey::KeyParts;
use bitlane_simd::{AesRounds, Direction, Isa, unroll_long};

#[inline(always)]
pub fn transform<D: Direction, I: Isa>(
    isa: I,
    aes: impl AesRounds<I::V>,
    key_parts: KeyParts<'_>,
    tweak: I::V,
    block: I::V,
) -> I::V {
    let stk = {
        #[inline(always)]
        |round| key_parts.subtweakey(isa, tweak, round)
    };
    let mut state = if !D::DECRYPT {
        aes.begin::<D>(block, stk(0))
    } else {
        // Unlike that of AES, the last round has a MixColumns to undo.
        let last_key = if key_parts.has_16_rounds {
            stk(16)
        } else {
            stk(14)
        };
        aes.begin::<D>(aes.inv_mix_columns(block ^ last_key), isa.zero())
    };
    let mut round = {
        #[inline(always)]
        |round| state = aes.round::<D>(state, aes.middle_key::<D>(stk(round)))
    };
    if D::DECRYPT {
        if key_parts.has_16_rounds {
            round(15);
            round(14);
        }
        unroll_long!(for i in 0..13 {
            round(13 - i);
        });
        aes.last_round::<D>(state, stk(0))
    } else {
        unroll_long!(for i in 0..14 {
            round(1 + i);
        });
        if key_parts.has_16_rounds {
            round(15);
            round(16);
        }
        aes.end(state)
    }
}
