//! XEX with AES instructions. The masks ride on the first and the last round key, and those of the
//! next batch are computed between the rounds.

use super::instructions::Rounds;
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Aes, Aligned, Block, Block128, Decrypt, Direction, Encrypt, Isa};
use bitlane_simd::{enter, frame, pointer_barrier, unroll, unroll_long};
use bitlane_support::aes::Keys;
use bitlane_support::aes::instructions::{begin, last_round, round};
use bitlane_support::seam::xex::{BatchMasks, VectorMasks};
use cipher::{Array, InOut, InOutBuf};

/// [`Xex128::crypt_one`](bitlane_support::seam::xex::Xex128::crypt_one), with the features entered.
#[inline(always)]
pub fn crypt_one<A: Aes>(isa: A, keys: Keys<'_>, decrypt: bool, block: Block128) -> Block128 {
    let block = isa.load_block(&block.into());
    let output = if decrypt {
        frame!(isa, Rounds::<Decrypt>::of(keys).one_register(isa, block))
    } else {
        frame!(isa, Rounds::<Encrypt>::of(keys).one_register(isa, block))
    };
    isa.to_block(output).into()
}

/// [`Xex128::xex`](bitlane_support::seam::xex::Xex128::xex), with the features entered.
#[inline(always)]
pub fn xex<A: Aes<Narrow: Aes>, M: VectorMasks>(
    isa: A,
    keys: Keys<'_>,
    decrypt: bool,
    masks: M,
    blocks: InOutBuf<'_, '_, Block>,
) -> Block128 {
    let room = [&mut [isa.zero(); 8], &mut [isa.zero(); 8]];
    let masks = masks.batches(isa, room);
    if decrypt {
        frame!(
            isa,
            Rounds::<Decrypt>::of(keys).xex::<M, A>(isa, masks, blocks)
        )
    } else {
        frame!(
            isa,
            Rounds::<Encrypt>::of(keys).xex::<M, A>(isa, masks, blocks)
        )
    }
}

impl<D: Direction> Rounds<'_, D> {
    /// Takes all the blocks, and returns the XOR of the plaintext.
    #[inline(always)]
    fn xex<M: VectorMasks, A: Aes<Narrow: Aes>>(
        self,
        isa: A,
        mut masks: impl BatchMasks<A>,
        blocks: InOutBuf<'_, '_, Block>,
    ) -> Block128 {
        let mut checksum = isa.zero();
        let (batches, rest) = blocks.into_chunks::<A::EightRegisters>();
        for batch in batches {
            self.xex_batch::<M, A>(isa, &mut masks, batch, &mut checksum);
            masks.advance(A::HAS_32_REGISTERS);
        }

        // Indexing a copy lets the table itself stay in registers, where there are enough.
        let table = if A::HAS_32_REGISTERS {
            &{ *masks.table() }
        } else {
            masks.table()
        };
        // The last registers go one by one. They are independent, so the CPU overlaps them.
        let whole = rest.len() / A::BLOCKS;
        let (mut registers, blocks) = rest.split_at(whole * A::BLOCKS);
        for &entry in &table[..whole] {
            let (register, later) = registers.split_at(A::BLOCKS);
            checksum ^= self.xex_register(isa, entry ^ masks.base(), register);
            registers = later;
        }
        let (narrow, mut checksum) = (isa.narrow(), isa.xor_blocks(checksum));
        if const { A::BLOCKS > 1 } {
            let last_masks = table[whole] ^ masks.base();
            for (i, block) in (0..A::BLOCKS - 1).zip(blocks) {
                let block = block.into_buf().into_chunks().0;
                checksum ^= self.xex_register(narrow, isa.block(last_masks, i), block);
            }
        }
        narrow.to_block(checksum).into()
    }

    /// Takes one batch, adds its plaintext to `checksum`, and prepares the masks of the next.
    #[inline(always)]
    fn xex_batch<M: VectorMasks, A: Aes>(
        self,
        isa: A,
        masks: &mut impl BatchMasks<A>,
        mut batch: InOut<'_, '_, Array<Block, A::EightRegisters>>,
        checksum: &mut A::V,
    ) {
        let first_keys = masked(isa, masks, isa.splat(self.first));
        let mut states = begin::<D, A, 8>(isa, load(isa, batch.get_in()), first_keys);
        for [a, b] in self.extra {
            batch_round::<D, A>(isa, &mut states, a);
            batch_round::<D, A>(isa, &mut states, b);
        }
        unroll_long!(for i in 0..9 {
            batch_round::<D, A>(isa, &mut states, &self.last_ten[i]);
            masks.prepare(i);
            if M::CHECKSUM && !D::DECRYPT && i < 8 {
                // Without the barriers LLVM would hold the input in registers from the start.
                let input = &pointer_barrier(batch.get_in())[i * A::BLOCKS..];
                *checksum = isa.order_barrier(*checksum ^ isa.load(input));
            }
        });
        let last_keys = masked(isa, masks, isa.splat(&self.last_ten[9]));
        let output = last_round::<D, A, 8>(isa, states, last_keys);
        store(isa, output, batch.get_out());
        if D::DECRYPT {
            *checksum ^= sum(output);
        }
    }

    /// Takes one register, and returns its plaintext.
    #[inline(always)]
    fn xex_register<A: Aes>(self, isa: A, mask: A::V, mut blocks: InOutBuf<'_, '_, Block>) -> A::V {
        let input = isa.load(blocks.get_in());
        let output = self.one_register(isa, input ^ mask) ^ mask;
        isa.store(output, blocks.get_out());
        if D::DECRYPT { output } else { input }
    }

    /// [`Self::transform`] without its loop, which LLVM would unroll for keys far longer than any.
    #[inline(always)]
    fn one_register<A: Aes>(self, isa: A, blocks: A::V) -> A::V {
        enter!(isa, {
            let mut state = isa.begin::<D>(blocks, isa.splat(self.first));
            unroll!(for i in 0..2 {
                if let Some([a, b]) = self.extra.get(i) {
                    state = isa.round::<D>(isa.round::<D>(state, isa.splat(a)), isa.splat(b));
                }
            });
            let [middle @ .., last] = self.pinned().last_ten;
            for key in middle {
                state = isa.round::<D>(state, isa.splat(key));
            }
            isa.last_round::<D>(state, isa.splat(last))
        })
    }
}

/// One round. LLVM optimises what is in `enter!` once before it inlines it, which halves the build's time.
#[inline(always)]
fn batch_round<D: Direction, A: Aes>(isa: A, states: &mut [A::State; 8], key: &Aligned) {
    enter!(isa, round::<D, A, 8>(isa, states, isa.splat(key)));
}

/// `key` XOR each mask of the batch. With 16 registers the table is read from memory each time.
#[inline(always)]
fn masked<A: Aes>(isa: A, masks: &impl BatchMasks<A>, key: A::V) -> [A::V; 8] {
    // Otherwise LLVM may add the base to each register separately.
    let key = isa.order_barrier(masks.base() ^ key);
    let table = masks.table();
    let table = if A::HAS_32_REGISTERS {
        table
    } else {
        pointer_barrier(table)
    };
    xor(*table, [key; 8])
}
