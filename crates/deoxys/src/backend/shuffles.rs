//! SSSE3 and plain NEON: bit planes for batches, vector permutes for single blocks.

use super::{bitsliced::Bitsliced, pass::Pass, place::Place};
use crate::tweakey::KeyParts;
use bitlane_simd::{AesRounds, Block128, Direction, Encrypt, Lookup, outline};
use bitlane_support::aes::vector_permute::{VectorPermute, blocks_to_slice};
use bitlane_support::aes::{Keys, Table, fixsliced::Vectors};
use bitlane_support::seam::Tweaked;

#[inline(always)]
pub fn one<D: Direction, L: Lookup>(
    isa: L,
    keys: Keys<'_>,
    tweak: Block128,
    block: Block128,
) -> Block128 {
    outline!(isa, {
        let (aes, key_parts) = (VectorPermute(isa), KeyParts::of(keys));
        let (tweak, block) = (isa.load_block(&tweak.into()), isa.load_block(&block.into()));
        let stk = {
            #[inline(always)]
            |round| key_parts.subtweakey(isa, tweak, round)
        };
        let rounds = key_parts.rounds();
        let output = if D::DECRYPT {
            let mut state = aes.begin::<D>(aes.inv_mix_columns(block ^ stk(rounds)), isa.zero());
            for round in (1..rounds).rev() {
                state = aes.round::<D>(state, aes.middle_key::<D>(stk(round)));
            }
            aes.last_round::<D>(state, stk(0))
        } else {
            let mut state = aes.begin::<D>(block, stk(0));
            for round in 1..rounds + 1 {
                state = aes.round::<D>(state, aes.middle_key::<D>(stk(round)));
            }
            aes.end(state)
        };
        isa.to_block(output).into()
    })
}

/// Runs `pass`, encrypts `extra`, and returns the pass's sum.
#[inline(always)]
pub fn run<L: Lookup<Narrow = L>, P: Pass>(
    isa: L,
    keys: Keys<'_>,
    tweak: Block128,
    mut pass: P,
    mut extra: Option<&mut Tweaked>,
) -> Block128 {
    let (slicing, key_parts) = (Vectors(isa), keys.table(Table::Sliced));
    let sliced = blocks_to_slice(pass.blocks());
    let mut sum = Bitsliced { slicing, key_parts }.run(tweak, &mut pass, sliced, &mut extra);
    for i in sliced..pass.blocks() {
        let [block] = pass.input(isa, Place::at(i));
        let tweak = tweak ^ Block128::from_be(i as u128);
        let result = one::<P::Direction, L>(isa, keys, tweak, isa.to_block(block).into());
        let share = pass.output(isa, Place::at(i), [isa.load_block(&result.into())]);
        sum ^= isa.to_block(share).into();
    }
    if let Some(extra) = extra {
        extra.block = one::<Encrypt, L>(isa, keys, extra.tweak, extra.block);
    }
    sum
}
