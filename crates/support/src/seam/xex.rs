//! The seam for XTS and OCB, which take each block through XEX: `E(block ^ mask) ^ mask`.
//!
//! The mode supplies the sequence of masks. Masks cost nearly as much as AES's rounds do, so a cipher
//! can also have them in its own registers, and compute them between its rounds.

use super::Decrypt128;
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Block, Block128, Isa, Narrow, SMALL_CORE, outline, unroll};
use cipher::InOutBuf;

/// A place in a sequence of masks, one for each block.
pub trait Masks: Copy {
    /// Whether the mode needs the XOR of the plaintext blocks. If not, any value may stand for it.
    const CHECKSUM: bool;

    /// Returns the mask at this place, and moves past it.
    fn next(&mut self) -> Block128;

    /// The place `count` masks later.
    fn skip(self, count: usize) -> Self;
}

/// [`Masks`] that vector code can compute too.
pub trait VectorMasks: Masks {
    /// The masks from here on, each XORed with `addend`. Call it with the features entered, and only
    /// after a whole number of groups from the start of the sequence.
    fn groups<I: Isa>(self, isa: I, addend: I::V) -> impl MaskGroups<I>;
}

/// Masks in groups of four registers.
pub trait MaskGroups<I: Isa> {
    /// Returns the next group. Mark it `#[inline(always)]`.
    fn next(&mut self) -> [I::V; 4];
}

/// The first of `blocks`, as a group of registers. There are enough for the widest.
#[inline(always)]
pub fn gather_group<I: Isa>(isa: I, blocks: &[Narrow<I>; 16]) -> [I::V; 4] {
    let mut group = [isa.zero(); 4];
    unroll!(for register in 0..4 {
        group[register] = isa.gather(
            #[inline(always)]
            |i| blocks[register * I::BLOCKS + i],
        );
    });
    group
}

/// The XOR of the blocks that went into a pass, and of those that came out.
#[derive(Clone, Copy)]
#[allow(missing_docs)]
pub struct Checksums {
    pub input: Block128,
    pub output: Block128,
}

/// A keyed cipher with blocks of 128 bits, under masks.
pub trait Xex128: Decrypt128 {
    /// XORs each block with its mask, by [`add_masks`] or [`add_masks_in_vectors`].
    fn add_masks(&self, masks: impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums;

    /// Encrypts or decrypts each block between two XORs with its mask. Returns the XOR of the
    /// plaintext blocks.
    #[inline]
    fn xex(
        &self,
        decrypt: bool,
        masks: impl VectorMasks,
        blocks: InOutBuf<'_, '_, Block>,
    ) -> Block128 {
        xex_in_passes(self, decrypt, masks, blocks)
    }

    /// The XOR of the encryptions of each block XOR its mask.
    #[inline]
    fn masked_sum(&self, masks: impl VectorMasks, blocks: &[Block]) -> Block128 {
        // A large buffer takes long to set to zero.
        match blocks.len() {
            _ if SMALL_CORE => masked_sum(self, masks, blocks, &mut [Block::default(); 4]),
            ..=8 => masked_sum(self, masks, blocks, &mut [Block::default(); 8]),
            _ => masked_sum(self, masks, blocks, &mut [Block::default(); 64]),
        }
    }
}

/// The expanded key of a cipher that has [`Xex128`].
pub trait XexKey {
    /// This key with its size as a run-time value, so that a mode is compiled once for all sizes.
    fn xex128(&self) -> impl Xex128;
}

/// [`Xex128::xex`] in three passes. The masks are computed twice, so they need no buffer.
#[inline(never)]
pub fn xex_in_passes(
    cipher: &(impl Xex128 + ?Sized),
    decrypt: bool,
    mut masks: impl VectorMasks,
    mut blocks: InOutBuf<'_, '_, Block>,
) -> Block128 {
    /// So many blocks stay in the first-level cache from one pass to the next.
    const CHUNK: usize = 512;
    let mut checksum = Block128::ZERO;
    loop {
        let count = blocks.len().min(CHUNK);
        let (mut chunk, rest) = blocks.split_at(count);
        let before = cipher.add_masks(masks, chunk.reborrow());
        if decrypt {
            cipher.decrypt(chunk.get_out().into());
        } else {
            cipher.encrypt(chunk.get_out().into());
        }
        let after = cipher.add_masks(masks, chunk.get_out().into());
        checksum ^= if decrypt { after.output } else { before.input };
        if rest.is_empty() {
            return checksum;
        }
        (masks, blocks) = (masks.skip(CHUNK), rest);
    }
}

/// [`Xex128::masked_sum`] through a buffer, which holds either all the blocks or whole groups.
#[inline(never)]
fn masked_sum(
    cipher: &(impl Xex128 + ?Sized),
    mut masks: impl VectorMasks,
    blocks: &[Block],
    buffer: &mut [Block],
) -> Block128 {
    let mut sum = Block128::ZERO;
    for chunk in blocks.chunks(buffer.len()) {
        let masked = &mut buffer[..chunk.len()];
        let pair = InOutBuf::new(chunk, masked).expect("the lengths are equal");
        cipher.add_masks(masks, pair);
        cipher.encrypt(masked.into());
        for &block in &*masked {
            sum ^= block.into();
        }
        masks = masks.skip(chunk.len());
    }
    sum
}

/// [`Xex128::add_masks`], a block at a time.
#[inline(never)]
pub fn add_masks(mut masks: impl Masks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
    let (mut input, mut output) = (Block128::ZERO, Block128::ZERO);
    for mut block in blocks {
        let before = Block128::from(*block.get_in());
        let after = before ^ masks.next();
        *block.get_out() = after.into();
        (input, output) = (input ^ before, output ^ after);
    }
    Checksums { input, output }
}

/// [`Xex128::add_masks`], a group at a time. Ciphers share its copy for each instruction set.
#[inline(always)]
pub fn add_masks_in_vectors<I: Isa, M: VectorMasks>(
    isa: I,
    masks: M,
    mut blocks: InOutBuf<'_, '_, Block>,
) -> Checksums {
    outline!(isa, {
        let mut groups = masks.groups(isa, isa.zero());
        let (mut input, mut output) = (isa.zero(), isa.zero());
        let mut masks = groups.next();
        while blocks.len() >= 4 * I::BLOCKS {
            let (mut group, rest) = blocks.split_at(4 * I::BLOCKS);
            let before = load(isa, group.get_in());
            let after = xor(before, masks);
            store(isa, after, group.get_out());
            if M::CHECKSUM {
                (input, output) = (input ^ sum(before), output ^ sum(after));
            }
            (masks, blocks) = (groups.next(), rest);
        }

        let narrow = isa.narrow();
        let (mut input, mut output) = (isa.xor_blocks(input), isa.xor_blocks(output));
        let mut last_masks = cipher::Array::<Block, I::EightRegisters>::default();
        store(isa, masks, &mut last_masks);
        for (mut block, mask) in blocks.into_iter().zip(&last_masks) {
            let before = narrow.load_block(block.get_in());
            let after = before ^ narrow.load_block(mask);
            *block.get_out() = narrow.to_block(after);
            if M::CHECKSUM {
                (input, output) = (input ^ before, output ^ after);
            }
        }
        Checksums {
            input: narrow.to_block(input).into(),
            output: narrow.to_block(output).into(),
        }
    })
}
