//! The seam for XTS and OCB, which take each block through XEX: `E(block ^ mask) ^ mask`.
//!
//! The mode supplies the sequence of masks. Those cost nearly as much as AES's rounds do, so a cipher
//! can also have them a batch of registers at a time, and compute the next batch between its rounds.

use bitlane_simd::{Block, Block128, Isa, Portable, SMALL_CORE, outline};
use cipher::{Array, InOutBuf};

/// A place in a sequence of masks, one for each block.
pub trait Masks: Copy {
    /// Whether the mode needs the XOR of the plaintext blocks. If not, the checksums returned mean nothing.
    const CHECKSUM: bool;

    /// Returns the mask at this place, and moves past it.
    fn next(&mut self) -> Block128;

    /// The place `count` masks later.
    fn skip(self, count: usize) -> Self;
}

/// The eight registers of a batch.
pub type Batch<I> = [<I as Isa>::V; 8];

/// [`Masks`] that vector code can compute too.
pub trait VectorMasks: Masks {
    /// The masks from this place on, which must be a whole number of batches into the sequence.
    ///
    /// The result may keep its tables in `room`. If it held them itself, LLVM would keep all of its fields
    /// in memory rather than in registers.
    fn batches<I: Isa>(self, isa: I, room: [&mut Batch<I>; 2]) -> impl BatchMasks<I>;
}

/// The masks of one batch after another. Mark each method `#[inline(always)]`.
pub trait BatchMasks<I: Isa> {
    /// The masks of this batch are each register of the table XOR [`Self::base`].
    fn table(&self) -> &Batch<I>;

    /// See [`Self::table`].
    fn base(&self) -> I::V;

    /// Does a part of the work for the next batch. Call it for each `step` from 0 to 8, in that order.
    fn prepare(&mut self, step: usize);

    /// Moves to the batch that has been prepared. `in_registers` says that the tables fit in registers,
    /// so that copying one is free.
    fn advance(&mut self, in_registers: bool);
}

/// The XOR of the blocks that went into a pass, and of those that came out.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Checksums {
    pub input: Block128,
    pub output: Block128,
}

/// A keyed cipher with blocks of 128 bits, under masks.
pub trait Xex128 {
    /// Encrypts or decrypts each block, without a mask.
    fn crypt(&self, decrypt: bool, blocks: &mut [Block]);

    /// [`Self::crypt`] for one block, with the least latency.
    #[inline(always)]
    fn crypt_one(&self, decrypt: bool, block: Block128) -> Block128 {
        let mut blocks = [block.value_barrier().into()];
        self.crypt(decrypt, &mut blocks);
        blocks[0].into()
    }

    /// XORs each block with its mask, by [`add_masks`] or [`add_masks_in_vectors`].
    fn add_masks(&self, masks: &impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums;

    /// Encrypts or decrypts each block between two XORs with its mask. Returns the XOR of the
    /// plaintext blocks.
    ///
    /// By default that takes three passes. The masks are computed twice, so they need no buffer.
    #[inline(always)]
    fn xex(
        &self,
        decrypt: bool,
        mut masks: impl VectorMasks,
        mut blocks: InOutBuf<'_, '_, Block>,
    ) -> Block128 {
        /// So many blocks stay in the first-level cache from one pass to the next.
        const CHUNK: usize = 1024;
        let mut checksum = Block128::ZERO;
        loop {
            let count = blocks.len().min(CHUNK);
            let (mut chunk, rest) = blocks.split_at(count);
            let before = self.add_masks(&masks, chunk.reborrow());
            self.crypt(decrypt, chunk.get_out());
            let after = self.add_masks(&masks, chunk.get_out().into());
            checksum ^= if decrypt { after.output } else { before.input };
            if rest.is_empty() {
                return checksum;
            }
            (masks, blocks) = (masks.skip(CHUNK), rest);
        }
    }

    /// The XOR of the encryptions of each block XOR its mask.
    #[inline(always)]
    fn masked_sum(&self, masks: impl VectorMasks, blocks: &[Block]) -> Block128 {
        // A large buffer takes long to set to zero, and to wipe.
        const FEW: usize = 8;
        if SMALL_CORE || blocks.len() <= FEW {
            masked_sum::<FEW>(self, masks, blocks)
        } else {
            masked_sum::<64>(self, masks, blocks)
        }
    }
}

/// A mode's work under `N` keys.
pub trait XexJob<const N: usize> {
    /// The result of the work.
    type Output;

    /// Does the work. Mark it `#[inline(always)]`, and all that it calls with a key.
    fn run(&mut self, keys: &[impl Xex128; N]) -> Self::Output;
}

/// The expanded key of a cipher that has [`Xex128`].
pub trait XexKey {
    /// Runs `job` in a frame that is wiped. The keys must have one backend. Their size is a run-time
    /// value there, so all sizes share the job's code.
    fn run<J: XexJob<N>, const N: usize>(keys: [&Self; N], job: &mut J) -> J::Output;
}

/// [`Xex128::masked_sum`] through a buffer of `N` blocks. If there are more blocks than that, `N` must be a
/// whole number of batches.
#[inline(always)]
fn masked_sum<const N: usize>(
    cipher: &(impl Xex128 + ?Sized),
    mut masks: impl VectorMasks,
    blocks: &[Block],
) -> Block128 {
    outline!(Portable, {
        let (mut buffer, mut sum) = ([Block::default(); N], Block128::ZERO);
        for chunk in blocks.chunks(N) {
            let masked = &mut buffer[..chunk.len()];
            let pair = InOutBuf::new(chunk, masked).expect("the lengths are equal");
            cipher.add_masks(&masks, pair);
            cipher.crypt(false, masked);
            for &block in &*masked {
                sum ^= block.into();
            }
            masks = masks.skip(N);
        }
        sum
    })
}

/// [`Xex128::add_masks`], a block at a time.
#[inline(always)]
pub fn add_masks(masks: &impl Masks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
    outline!(Portable, {
        let mut masks = *masks;
        let (mut input, mut output) = (Block128::ZERO, Block128::ZERO);
        for mut block in blocks {
            let before = Block128::from(*block.get_in());
            let after = before ^ masks.next();
            *block.get_out() = after.into();
            (input, output) = (input ^ before, output ^ after);
        }
        Checksums { input, output }
    })
}

/// [`Xex128::add_masks`], a batch at a time. Ciphers share its copy for each instruction set.
#[inline(always)]
pub fn add_masks_in_vectors<I: Isa, M: VectorMasks>(
    isa: I,
    masks: &M,
    blocks: InOutBuf<'_, '_, Block>,
) -> Checksums {
    outline!(isa, {
        let room = [&mut [isa.zero(); 8], &mut [isa.zero(); 8]];
        let mut masks = masks.batches(isa, room);
        let (mut input, mut output) = (isa.zero(), isa.zero());
        let (batches, rest) = blocks.into_chunks::<I::EightRegisters>();
        for mut batch in batches {
            for i in 0..8 {
                let before = isa.load(&batch.get_in()[i * I::BLOCKS..]);
                let after = before ^ masks.table()[i] ^ masks.base();
                isa.store(after, &mut batch.get_out()[i * I::BLOCKS..]);
                if M::CHECKSUM {
                    // Otherwise LLVM keeps all the blocks for the end of the batch, and spills them.
                    input = isa.order_barrier(input ^ before);
                    output = isa.order_barrier(output ^ after);
                }
            }
            for step in 0..9 {
                masks.prepare(step);
            }
            masks.advance(true);
        }

        let mut input = Block128::from(isa.narrow().to_block(isa.xor_blocks(input)));
        let mut output = Block128::from(isa.narrow().to_block(isa.xor_blocks(output)));
        if rest.is_empty() {
            return Checksums { input, output };
        }
        let mut last_masks = Array::<Block, I::EightRegisters>::default();
        for (i, &entry) in masks.table().iter().enumerate() {
            isa.store(entry ^ masks.base(), &mut last_masks[i * I::BLOCKS..]);
        }
        for (mut block, &mask) in rest.into_iter().zip(&last_masks) {
            let before = Block128::from(*block.get_in());
            let after = before ^ mask.into();
            *block.get_out() = after.into();
            (input, output) = (input ^ before, output ^ after);
        }
        Checksums { input, output }
    })
}
