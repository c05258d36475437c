//! SSSE3 and plain NEON: bit planes for batches, vector permutes for single blocks.

use super::{bitsliced::Bitsliced, one_block};
use crate::engine::{Engine, Outcome, Tweaked};
use crate::{pass::Pass, place::Place};
use bitlane_aes::internal::fixsliced::Vectors;
use bitlane_aes::internal::vector_permute::{VectorPermute, blocks_to_slice};
use bitlane_simd::{Aligned, Direction, Lookup, outline};

#[derive(Clone, Copy)]
pub struct Shuffles<'a, L, const KEYS: usize> {
    pub key_parts: &'a [Aligned; KEYS],
    pub batches: Bitsliced<'a, Vectors<L>>,
}

impl<L: Lookup<Narrow = L>, const KEYS: usize> Engine for Shuffles<'_, L, KEYS> {
    type Isa = L;

    #[inline(always)]
    fn isa(self) -> L {
        self.batches.isa()
    }

    #[inline(always)]
    fn one<D: Direction>(self, tweak: L::V, block: L::V) -> L::V {
        let (isa, key_parts) = (self.isa(), self.key_parts);
        outline!(
            isa,
            one_block::transform::<D, L, KEYS>(isa, VectorPermute(isa), key_parts, tweak, block)
        )
    }

    #[inline(always)]
    fn run<P: Pass>(self, tweak: L::V, mut pass: P, rest: Option<Tweaked<L::V>>) -> Outcome<L::V> {
        let isa = self.isa();
        let sliced = blocks_to_slice(pass.blocks());
        let (mut sum, encrypted) = self.batches.run_start(tweak, &mut pass, sliced, rest);
        for i in sliced..pass.blocks() {
            let [block] = pass.input(isa, Place::at(i));
            let result = self.one::<P::Direction>(tweak ^ isa.load_be(i as u128), block);
            sum ^= pass.output(isa, Place::at(i), [result]);
        }
        let rest = self.encrypt_rest(rest, encrypted);
        Outcome { sum, rest }
    }
}
