//! Each block by itself: the kernel behind the `cipher` traits.

use crate::engine::{Batch, Form};
use bitlane_simd::{Block, Direction, Isa, ShuffleIsa, outline};
use bitlane_support::block::Kernel;
use cipher::array::{Array, ArraySize};
use cipher::{InOut, InOutBuf, typenum::Unsigned};
use core::marker::PhantomData;

/// The most that any [`Batch`] of this build holds.
const MAX_WIDTH: usize = match ShuffleIsa::MAX_BLOCKS {
    0 => 2,
    blocks => 8 * blocks,
};

/// Two forms of a cipher whose blocks have `N` bytes.
#[derive(Clone, Copy)]
pub struct Codebook<I, One, Many, N> {
    pub isa: I,
    pub one: One,
    pub batch: Many,
    pub block_size: PhantomData<N>,
}

impl<I: Isa, One: Form, Many: Batch, N: ArraySize> Kernel for Codebook<I, One, Many, N> {
    type BlockSize = N;
    type BatchSize = Many::Blocks;

    #[inline(always)]
    fn one<D: Direction>(self, mut block: InOut<'_, '_, Array<u8, N>>) {
        let form = self.one;
        outline!(self.isa, {
            let mut padded = [Block::default()];
            padded[0][..N::USIZE].copy_from_slice(block.get_in());
            form.unpack(form.transform::<D>(form.pack(&padded)), &mut padded);
            block.get_out().copy_from_slice(&padded[0][..N::USIZE]);
        });
    }

    #[inline(always)]
    fn batch<D: Direction>(self, blocks: InOut<'_, '_, Array<Array<u8, N>, Many::Blocks>>) {
        self.many::<D>(blocks.into_buf());
    }

    #[inline(always)]
    fn many<D: Direction>(self, blocks: InOutBuf<'_, '_, Array<u8, N>>) {
        let narrow = <Many::Narrow as Batch>::Blocks::USIZE;
        // Two blocks alone already cost about as much as a batch.
        let alone = usize::from(blocks.len() % Many::Blocks::USIZE == 1);
        let batched = blocks.len() - alone;
        let (batches, last) = blocks.split_at(batched);
        if narrow < Many::Blocks::USIZE && (1..=narrow).contains(&batched) {
            in_batches::<D, _, _, N>(self.isa.narrow(), self.batch.narrow(), batches);
        } else if batched > 0 {
            in_batches::<D, _, _, N>(self.isa, self.batch, batches);
        }
        for block in last {
            self.one::<D>(block);
        }
    }
}

/// Transforms `blocks` in batches, the last one padded.
#[inline(always)]
fn in_batches<D: Direction, I: Isa, F: Batch, N: ArraySize>(
    isa: I,
    form: F,
    mut blocks: InOutBuf<'_, '_, Array<u8, N>>,
) {
    outline!(isa, {
        while !blocks.is_empty() {
            let count = blocks.len().min(F::Blocks::USIZE);
            let (mut batch, rest) = blocks.split_at(count);
            let state = pack(form, Array::slice_as_flattened(batch.get_in()));
            let output = Array::slice_as_flattened_mut(batch.get_out());
            unpack(form, form.transform::<D>(state), output);
            blocks = rest;
        }
    });
}

/// Packs up to a batch of bytes.
#[inline(always)]
fn pack<F: Form>(form: F, bytes: &[u8]) -> F::State {
    let mut padded;
    let mut blocks = Block::slice_as_chunks(bytes).0;
    if blocks.len() < F::WIDTH {
        padded = [Array([0; 16]); MAX_WIDTH];
        Array::slice_as_flattened_mut(&mut padded)[..bytes.len()].copy_from_slice(bytes);
        blocks = &padded;
    }
    form.pack(blocks)
}

/// Unpacks as much of a batch as `bytes` has room for.
#[inline(always)]
fn unpack<F: Form>(form: F, state: F::State, bytes: &mut [u8]) {
    let mut padded = None;
    let mut blocks = Block::slice_as_chunks_mut(bytes).0;
    if blocks.len() < F::WIDTH {
        blocks = padded.insert([Array([0; 16]); MAX_WIDTH]);
    }
    form.unpack(state, blocks);
    if let Some(padded) = &padded {
        bytes.copy_from_slice(&Array::slice_as_flattened(padded)[..bytes.len()]);
    }
}
