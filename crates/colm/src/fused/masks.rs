//! The masks of one chunk after another.

use super::chunk::{Chunk, REGISTERS, in_memory, join, spill};
use super::rounds::{from_register, to_register};
use bitlane_simd::registers::{load, xor};
use bitlane_simd::{Block, Block128, Doubling, Isa, Narrow, unroll, unroll_long};

/// The masks that follow `latest`.
#[inline(always)]
pub fn first_chunk<I: Isa>(isa: I, latest: Block128) -> Chunk<I> {
    let narrow = isa.narrow();
    let mut mask = to_register(isa, latest);
    let mut blocks = [Block::default(); 16];
    unroll_long!(for i in 0..(REGISTERS * I::BLOCKS) {
        mask = mask.double();
        blocks[i] = narrow.to_block(mask);
    });
    load(isa, &blocks)
}

/// The masks of the input or of the output. Each is added together with one round key.
pub struct Masks<I: Isa> {
    isa: I,
    /// Each plus [`Self::kept_key`].
    next: Chunk<I>,
    key: I::V,
}

impl<I: Isa> Masks<I> {
    const CHUNK: usize = REGISTERS * I::BLOCKS;
    /// Whether the key stays in the masks as they double, which saves adding it to each.
    const KEEP_KEY: bool = I::V::HAS_FUSED_DOUBLE_XOR;

    #[inline(always)]
    pub fn after(isa: I, latest: Block128, key: I::V) -> Self {
        let next = first_chunk(isa, latest);
        let mut masks = Self { isa, next, key };
        masks.next = xor(next, [masks.kept_key(); REGISTERS]);
        masks
    }

    /// The next masks plus their round key, which the caller has in a register.
    #[inline(always)]
    pub fn plus(&self, key: I::V) -> Chunk<I> {
        let masks = in_memory::<I, _>(self).next;
        if Self::KEEP_KEY {
            masks
        } else {
            xor(masks, [key; REGISTERS])
        }
    }

    /// Moves past some blocks, at most a chunk.
    #[inline(always)]
    pub fn pass(&mut self, blocks: usize) {
        let masks = in_memory::<I, _>(self).next;
        if Self::KEEP_KEY {
            unroll!(for i in 0..REGISTERS {
                self.next[i] = self.double(self.next[(i + REGISTERS - 1) % REGISTERS]);
            });
        } else {
            self.next = Doubling::continue_doubling(masks);
        }
        if blocks < Self::CHUNK {
            let window = spill(self.isa, join(masks, self.next));
            self.next = load(self.isa, &window[blocks..]);
        }
    }

    /// Moves past some blocks and the tag that follows them. Returns the tag's mask.
    #[inline(always)]
    pub fn pass_with_tag(&mut self, blocks: usize) -> Narrow<I> {
        if blocks + 1 == Self::CHUNK {
            // As with an interval of 127, where a tag just fills its chunk.
            let mask = self.ahead(blocks);
            self.pass(Self::CHUNK);
            return mask;
        }
        self.pass(blocks);
        let mask = self.ahead(0);
        unroll!(for i in 0..REGISTERS {
            self.next[i] = self.double(self.next[i]);
        });
        mask
    }

    /// The last mask passed.
    #[inline(always)]
    pub fn latest(&self) -> Block128 {
        half(from_register(self.isa, self.ahead(0)))
    }

    /// One of the next masks, at a constant index.
    #[inline(always)]
    fn ahead(&self, index: usize) -> Narrow<I> {
        let register = self.next[index / I::BLOCKS] ^ self.kept_key();
        self.isa.block(register, index % I::BLOCKS)
    }

    #[inline(always)]
    fn double(&self, register: I::V) -> I::V {
        // 2 (mask ^ key) ^ 3 key = 2 mask ^ key.
        let key = self.kept_key();
        register.double_xor(key.double() ^ key)
    }

    #[inline(always)]
    fn kept_key(&self) -> I::V {
        if Self::KEEP_KEY {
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
    // Shifts where a mask would do, since LLVM may turn a mask into a branch.
    let odd = u128::from(core::hint::black_box(polynomial as u8 & 1));
    Block128::from_be(polynomial >> 1 ^ (odd << 127 | odd << 6 | odd << 1 | odd))
}
