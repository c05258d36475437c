//! The passes of Deoxys-II over whole batches, under counting tweaks.
//!
//! A sum is kept as planes, so it unpacks only once. A keystream has the same input in every batch, so
//! it packs only once.

use super::row_steps::Rows;
use super::vector_packing::{pack, unpack};
use super::vector_planes::count_batch;
use super::vector_tweakeys::KeyPlanes;
use crate::tweakey::Tweakey;
use bitlane_simd::registers::xor;
use bitlane_simd::{Block, Isa, Shuffle, ShuffleMethods, outline};
use cipher::{Array, InOutBuf};

/// The blocks of one batch.
type Batch<I> = [Array<Block, <I as Isa>::EightRegisters>; 4];

/// What to encrypt, and what becomes of the results.
pub enum Pass<'a> {
    /// Adds up the encryptions of these blocks.
    Sum(&'a [Block]),
    /// XORs the encryptions of one block into the data.
    Keystream(&'a Block, InOutBuf<'a, 'a, Block>),
}

impl Pass<'_> {
    /// The number of blocks.
    #[inline(always)]
    pub fn len(&self) -> usize {
        match self {
            Self::Sum(blocks) => blocks.len(),
            Self::Keystream(_, data) => data.len(),
        }
    }
}

/// Runs a [`Pass`] on its first `count` blocks, which are whole batches of the widest registers.
pub struct WholeBatches<'t, 'b> {
    pub tweakey: &'t Tweakey<'t>,
    pub pass: &'t mut Pass<'b>,
    pub count: usize,
}

impl ShuffleMethods for WholeBatches<'_, '_> {
    /// The sum, or zeros for a keystream. The portable backend does nothing, and returns `None`.
    type Output = Option<Block>;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Self::Output {
        let (isa, tweakey, count) = (isa.widest(), self.tweakey, self.count);
        debug_assert!(count.is_multiple_of(32 * I::Widest::BLOCKS));
        Some(match self.pass {
            Pass::Sum(blocks) => outline!(isa, sum(isa, tweakey, &blocks[..count])),
            Pass::Keystream(input, data) => {
                let data = data.reborrow().split_at(count).0;
                outline!(isa, keystream(isa, tweakey, input, data));
                Block::default()
            }
        })
    }

    /// In integers, packing is a small part of the time, so there is little to save.
    #[inline(always)]
    fn portable(self) -> Self::Output {
        None
    }
}

#[inline(always)]
fn sum<I: Shuffle>(isa: I, tweakey: &Tweakey<'_>, blocks: &[Block]) -> Block {
    let size = 32 * I::BLOCKS;
    let keys = &mut KeyPlanes::blank();
    let mut sums: Rows<I::V, 8> = [[isa.zero(); 8]; 4];
    let mut rows = sums;
    for (i, batch) in blocks.chunks_exact(size).enumerate() {
        pack(isa, Array::slice_as_flattened(batch), &mut rows);
        count_batch(isa, tweakey, keys, i * size, &mut rows);
        for (sum, row) in sums.iter_mut().zip(&rows) {
            *sum = xor(*sum, *row);
        }
    }
    let storage = &mut Batch::<I>::default();
    let buffer = Array::slice_as_flattened_mut(storage);
    unpack(isa, &mut sums, Array::slice_as_flattened_mut(buffer));
    let mut sum = isa.zero();
    for blocks in buffer.chunks_exact(I::BLOCKS) {
        sum ^= isa.load(blocks);
    }
    isa.narrow().to_block(isa.xor_blocks(sum))
}

#[inline(always)]
fn keystream<I: Shuffle>(
    isa: I,
    tweakey: &Tweakey<'_>,
    input: &Block,
    mut data: InOutBuf<'_, '_, Block>,
) {
    let size = 32 * I::BLOCKS;
    let keys = &mut KeyPlanes::blank();
    let storage = &mut Batch::<I>::default();
    let buffer = Array::slice_as_flattened_mut(storage);
    buffer.fill(*input);
    let mut packed: Rows<I::V, 8> = [[isa.zero(); 8]; 4];
    pack(isa, Array::slice_as_flattened(buffer), &mut packed);
    for first in (0..data.len()).step_by(size) {
        let mut rows = packed;
        count_batch(isa, tweakey, keys, first, &mut rows);
        unpack(isa, &mut rows, Array::slice_as_flattened_mut(buffer));
        let mut batch;
        (batch, data) = data.split_at(size);
        for (i, stream) in buffer.chunks_exact(I::BLOCKS).enumerate() {
            let output = isa.load(&batch.get_in()[i * I::BLOCKS..]) ^ isa.load(stream);
            isa.store(output, &mut batch.get_out()[i * I::BLOCKS..]);
        }
    }
}
