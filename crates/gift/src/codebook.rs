//! Each block by itself: the kernel behind the `cipher` traits.

use crate::backend::form::{Batch, Form};
use bitlane_simd::{Block, Direction, Isa, frame, outline};
use bitlane_support::{block::Kernel, seam::Chain};
use cipher::array::{Array, ArraySize};
use cipher::{InOut, InOutBuf, typenum::Unsigned};
use core::marker::PhantomData;

/// A cipher whose blocks have `N` bytes, in a form for one block and a form for batches.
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
        // The dispatch's wipe reaches this small frame.
        self.isa.in_own_frame(
            #[inline(always)]
            move || {
                let mut padded = [Block::default()];
                padded[0][..N::USIZE].copy_from_slice(block.get_in());
                form.unpack(form.transform::<D>(form.pack(&padded)), &mut padded);
                block.get_out().copy_from_slice(&padded[0][..N::USIZE]);
            },
        );
    }

    #[inline(always)]
    fn batch<D: Direction>(self, blocks: InOut<'_, '_, Array<Array<u8, N>, Many::Blocks>>) {
        self.many::<D>(blocks.into_buf());
    }

    #[inline(always)]
    fn many<D: Direction>(self, mut blocks: InOutBuf<'_, '_, Array<u8, N>>) {
        if const { Many::Widest::WIDTH > Many::WIDTH } && blocks.len() > Many::Blocks::USIZE {
            // The widest form takes all, except a tail that fits one ordinary batch.
            let tail = blocks.len() % <Many::Widest as Batch>::Blocks::USIZE;
            let left = if tail > Many::Blocks::USIZE { 0 } else { tail };
            let (at, wide) = (blocks.len() - left, self.batch.widest());
            let batches;
            (batches, blocks) = blocks.split_at(at);
            in_batches::<D, _, _, N>(self.isa, wide, batches);
        }
        let narrow = <Many::Narrow as Batch>::Blocks::USIZE;
        // A tail of one block goes alone. Two would already cost as much as a padded batch.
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
    blocks: InOutBuf<'_, '_, Array<u8, N>>,
) {
    let (whole, mut tail) = blocks.into_chunks::<F::Blocks>();
    if !whole.is_empty() {
        whole_batches::<D, I, F, N>(isa, form, whole);
    }
    if !tail.is_empty() {
        let mut padded = [Array::<Array<u8, N>, F::Blocks>::default()];
        let len = tail.len();
        padded[0][..len].clone_from_slice(tail.get_in());
        whole_batches::<D, I, F, N>(isa, form, padded.as_mut_slice().into());
        tail.get_out().clone_from_slice(&padded[0][..len]);
    }
}

#[inline(always)]
fn whole_batches<D: Direction, I: Isa, F: Batch, N: ArraySize>(
    isa: I,
    form: F,
    batches: InOutBuf<'_, '_, Array<Array<u8, N>, F::Blocks>>,
) {
    outline!(isa, {
        for mut batch in batches {
            let input = Array::slice_as_flattened(batch.get_in());
            let state = frame!(isa, form.pack(Block::slice_as_chunks(input).0));
            let state = frame!(isa, form.transform::<D>(state));
            let output = Array::slice_as_flattened_mut(batch.get_out());
            frame!(
                isa,
                form.unpack(state, Block::slice_as_chunks_mut(output).0)
            );
        }
    });
}
