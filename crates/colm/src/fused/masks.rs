//! The masks of one chunk after another.

use super::chunk::{Chunk, REGISTERS, in_memory, join, load, spill, xor};
use super::rounds::from_register;
use bitlane_simd::{Block, Block128, Doubling, Isa, Narrow, enter, unroll};

/// The masks that follow `latest`.
#[inline(always)]
pub fn first_chunk<I: Isa>(isa: I, mut latest: Block128) -> Chunk<I> {
    let mut blocks = [Block::default(); 16];
    for block in &mut blocks[..REGISTERS * I::BLOCKS] {
        latest = latest.double();
        *block = latest.into();
    }
    load(isa, &blocks)
}

/// The masks that follow a chunk of them.
#[inline(always)]
pub fn next_chunk<I: Isa>(isa: I, masks: Chunk<I>) -> Chunk<I> {
    enter!(isa, Doubling::continue_doubling(masks))
}

/// The masks of the input or of the output. Each is added together with one round key.
pub struct ChunkMasks<I: Isa> {
    isa: I,
    /// Each plus [`Self::kept_key`].
    next: Chunk<I>,
    key: I::V,
}

impl<I: Isa> ChunkMasks<I> {
    const CHUNK: usize = REGISTERS * I::BLOCKS;
    /// Whether the key stays in the masks as they double, which saves adding it to each.
    const KEEP_KEY: bool = I::V::HAS_FUSED_DOUBLE_XOR;

    #[inline(always)]
    pub fn after(isa: I, latest: Block128, key: I::V) -> Self {
        let next = first_chunk(isa, latest);
        let mut masks = Self { isa, next, key };
        masks.next = xor(isa, next, [masks.kept_key(); REGISTERS]);
        masks
    }

    /// The next masks plus their round key, which the caller has in a register.
    #[inline(always)]
    pub fn plus(&self, key: I::V) -> Chunk<I> {
        let masks = in_memory::<I, _>(self).next;
        if const { Self::KEEP_KEY } {
            masks
        } else {
            xor(self.isa, masks, [key; REGISTERS])
        }
    }

    /// Moves past a whole chunk.
    #[inline(always)]
    pub fn pass_chunk(&mut self) {
        if const { Self::KEEP_KEY } {
            unroll!(for i in 0..REGISTERS {
                self.next[i] = self.double(self.next[(i + REGISTERS - 1) % REGISTERS]);
            });
        } else {
            self.next = next_chunk(self.isa, in_memory::<I, _>(self).next);
        }
    }

    /// Moves past some blocks, at most a chunk, and past a tag if `and_tag`. Returns the mask that
    /// follows the blocks, which is then the tag's.
    #[inline(always)]
    pub fn pass(&mut self, blocks: usize, and_tag: bool) -> Narrow<I> {
        let masks = in_memory::<I, _>(self).next;
        self.pass_chunk();
        if and_tag && blocks + 1 == Self::CHUNK {
            // The tag just fills its chunk, as it does with an interval of 127.
            return self.block(masks, Self::CHUNK - 1);
        }
        if blocks < Self::CHUNK {
            let both = spill(self.isa, join(masks, self.next));
            self.next = load(self.isa, &both[blocks..]);
        }
        let following = self.block(self.next, 0);
        if and_tag {
            unroll!(for i in 0..REGISTERS {
                self.next[i] = self.double(self.next[i]);
            });
        }
        following
    }

    /// The last mask passed.
    #[inline(always)]
    pub fn latest(&self) -> Block128 {
        half(from_register(self.isa, self.block(self.next, 0)))
    }

    /// One mask of a chunk, at a constant index.
    #[inline(always)]
    fn block(&self, chunk: Chunk<I>, index: usize) -> Narrow<I> {
        let register = chunk[index / I::BLOCKS] ^ self.kept_key();
        self.isa.block(register, index % I::BLOCKS)
    }

    #[inline(always)]
    fn double(&self, register: I::V) -> I::V {
        // 2 (mask ^ key) ^ 3 key = 2 mask ^ key.
        let key = self.kept_key();
        enter!(self.isa, register.double_xor(key.double() ^ key))
    }

    #[inline(always)]
    fn kept_key(&self) -> I::V {
        if const { Self::KEEP_KEY } {
            self.key
        } else {
            self.isa.zero()
        }
    }
}

/// The inverse of doubling.
#[inline(always)]
fn half(mask: Block128) -> Block128 {
    let polynomial = u128::from_be_bytes(mask.to_bytes());
    // Shifts spread the secret bit, since LLVM may turn `constant & -bit` into a branch.
    let odd = u128::from(core::hint::black_box(polynomial as u8 & 1));
    Block128::from_be(polynomial >> 1 ^ (odd << 127 | odd << 6 | odd << 1 | odd))
}
