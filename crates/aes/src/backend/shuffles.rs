//! SSSE3 and plain NEON: bit planes for batches, vector permutes for single blocks.

use super::bitsliced::Bitsliced;
use bitlane_simd::{AesRounds, Block, Direction, Lookup, outline};
use bitlane_support::aes::vector_permute::{VectorPermute, blocks_to_slice};
use bitlane_support::aes::{Keys, Table, fixsliced::Vectors};
use bitlane_support::block::Kernel;
use cipher::consts::{U8, U16};
use cipher::{InOut, InOutBuf};

#[derive(Clone, Copy)]
pub struct Shuffles<'a, L> {
    pub isa: L,
    pub keys: Keys<'a>,
}

impl<L: Lookup<Narrow = L>> Kernel for Shuffles<'_, L> {
    type BlockSize = U16;
    type BatchSize = U8;

    #[inline(always)]
    fn one<D: Direction>(self, mut block: InOut<'_, '_, Block>) {
        let (isa, aes) = (self.isa, VectorPermute(self.isa));
        let keys = self.keys.table(Table::of::<D>());
        outline!(isa, callee_stack: 64, {
            let last = keys.len() - 1;
            let mut state = aes.begin::<D>(isa.load_block(block.get_in()), isa.splat(&keys[0]));
            for key in &keys[1..last] {
                state = aes.round::<D>(state, isa.splat(key));
            }
            *block.get_out() = isa.to_block(aes.last_round::<D>(state, isa.splat(&keys[last])));
        });
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Block>) {
        let count = blocks_to_slice(blocks.len());
        let (batches, singles) = blocks.split_at(count);
        let (slicing, keys) = (Vectors(self.isa), self.keys.table(Table::Sliced));
        Bitsliced { slicing, keys }.many::<D>(batches);
        for block in singles {
            self.one::<D>(block);
        }
    }
}
