//! SSSE3 and plain NEON: bit planes for batches, vector permutes for single blocks.

use super::bitsliced::Bitsliced;
use super::round_by_round::transform_under;
use crate::engine::Engine;
use bitlane_simd::{Block, Direction, Lookup, outline};
use bitlane_support::aes::RoundKeys;
use bitlane_support::aes::fixsliced::Vectors;
use bitlane_support::aes::vector_permute::{VectorPermute, blocks_to_slice};
use cipher::{InOutBuf, consts::U8};

/// The table of the keys for bit planes. The two before it are for vector permutes.
pub const SLICED_TABLE: bitlane_support::aes::Table = bitlane_support::aes::Table::Sliced;

#[derive(Clone, Copy)]
pub struct Shuffles<'a, L, const KEYS: usize> {
    pub isa: L,
    pub keys: &'a RoundKeys<KEYS>,
}

impl<L: Lookup<Narrow = L>, const KEYS: usize> Engine for Shuffles<'_, L, KEYS> {
    type Isa = L;
    type BatchSize = U8;

    #[inline(always)]
    fn isa(self) -> L {
        self.isa
    }

    #[inline(always)]
    fn one<D: Direction>(self, block: L::V) -> L::V {
        let Self { isa, keys } = self;
        outline!(
            isa,
            transform_under::<D, L, KEYS, 1>(isa, VectorPermute(isa), keys, [block])[0]
        )
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        let Self { isa, keys } = self;
        let count = blocks_to_slice(blocks.len());
        let (batches, singles) = blocks.split_at(count);
        let (slicing, keys) = (Vectors(isa), keys.table(SLICED_TABLE));
        Bitsliced { slicing, keys }.many::<D>(batches);
        for mut block in singles {
            *block.get_out() = isa.to_block(self.one::<D>(isa.load_block(block.get_in())));
        }
    }
}
