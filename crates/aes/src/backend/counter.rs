//! Counter mode with AES instructions, where all 128 bits count.

use super::instructions::Rounds;
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::registers::{load, store};
use bitlane_simd::{Aes, Aligned, Block, Encrypt, Isa, cold_path, frame, outline, table, unroll};
use bitlane_support::aes::{Keys, instructions::Fused};
use bitlane_support::seam::xor_keystream;
use cipher::InOutBuf;

/// The arguments of [`Encrypt128::ctr`](bitlane_support::seam::Encrypt128::ctr).
pub struct Ctr<'a, 'i, 'o> {
    pub keys: Keys<'a>,
    pub counter: u128,
    pub data: InOutBuf<'i, 'o, u8>,
    pub extra: Option<&'a mut Block>,
}

impl Fused for &mut Ctr<'_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        let batch_len = 8 * 16 * A::Widest::BLOCKS;
        let done = self.data.len() / batch_len * batch_len;
        if done > 0 {
            cold_path();
            let job = &mut *self;
            outline!(isa, job.whole_batches(isa.widest()));
        }

        let rounds = Rounds::<Encrypt>::of(self.keys);
        let mut rest = self.data.reborrow().split_at(done).1;
        let mut counters = Counters::<A, 4>::new(isa, self.counter.wrapping_add(done as u128 / 16));
        while !rest.is_empty() {
            let mut keystream = [Block::default(); 8];
            frame!(isa, {
                let encrypted = counters.encrypt_next(rounds.pinned(), [isa.zero(); 4]);
                store(isa, encrypted, &mut keystream);
            });
            let len = rest.len().min(4 * 16 * A::BLOCKS);
            let chunk;
            (chunk, rest) = rest.split_at(len);
            xor_keystream(&keystream, chunk);
        }
        if let Some(extra) = &mut self.extra {
            rounds.registers::<_, 1>(isa.narrow(), core::slice::from_mut(*extra).into());
        }
    }
}

impl Ctr<'_, '_, '_> {
    /// Takes as many batches of eight registers as the data has.
    #[inline(always)]
    fn whole_batches<A: Aes>(&mut self, isa: A) {
        let rounds = Rounds::<Encrypt>::of(self.keys);
        // A store to the output cannot alias a copy, so LLVM keeps that in registers.
        let copy = *rounds.last_ten;
        let mut counters = Counters::<A, 8>::new(isa, self.counter);
        let blocks = self.data.reborrow().into_chunks().0;
        for mut batch in blocks.into_chunks::<A::EightRegisters>().0 {
            let mut rounds = rounds.pinned();
            if A::HAS_32_REGISTERS {
                rounds.last_ten = &copy;
            }
            let output = counters.encrypt_next(rounds, load(isa, batch.get_in()));
            store(isa, output, batch.get_out());
        }
    }
}

/// Counter blocks in groups of `N` registers, with no branch on a carry.
///
/// Let a group have `n` blocks, and let its first count be `base + r`, where `n` divides `base` and
/// `r < n`. Its block `j` is `(r + j) % n` on top of `base` if `r + j < n`, and otherwise on top of
/// `base + n`. Every group has the same `r`, so only those two multiples of `n` need an addition.
struct Counters<A: Isa, const N: usize> {
    isa: A,
    base: u128,
    /// `base` as a counter block, in every block of a register.
    base_block: A::V,
    /// For each block `j`, `r + j - n` as a big-endian integer of 128 bits. Its low bits are
    /// `(r + j) % n`, and the others are set if the block lies on top of `base`.
    offsets: [A::V; N],
}

impl<A: Aes, const N: usize> Counters<A, N> {
    /// `n`, a power of two.
    const GROUP: u128 = (N * A::BLOCKS) as u128;

    #[inline(always)]
    fn new(isa: A, first: u128) -> Self {
        /// `j` in the first 32-bit lane of each block `j`.
        static INDICES: [Aligned; 32] =
            table!(for j in 0..32 => Aligned((j as u128).to_le_bytes()));
        /// Makes a big-endian block of a small signed number in the first lane, whose byte 3 is all sign.
        const SIGN_EXTEND: Aligned = table!(|i| if i == 15 { 0 } else { 3 });

        let r = first % Self::GROUP;
        let r_minus_n = (r as u32).wrapping_sub(Self::GROUP as u32);
        let mut offsets = [isa.load_le(r_minus_n.into()); N];
        unroll!(for i in 0..N {
            let sums = offsets[i].add32(isa.load_table(&INDICES[i * A::BLOCKS..]));
            offsets[i] = isa.permute(sums, &SIGN_EXTEND);
        });
        Self {
            isa,
            base: first - r,
            base_block: isa.load_be(first - r),
            offsets,
        }
    }

    /// XORs `data` with the encryptions of the next group.
    #[inline(always)]
    fn encrypt_next(&mut self, rounds: Rounds<'_, Encrypt>, data: [A::V; N]) -> [A::V; N] {
        let isa = self.isa;
        self.base = self.base.wrapping_add(Self::GROUP);
        let next_base = isa.load_be(self.base);
        // Each counter block is `next_base ^ (difference & offset)`.
        let difference = self.base_block ^ next_base | isa.load_be(Self::GROUP - 1);
        self.base_block = next_base;
        let mut blocks = self.offsets;
        unroll!(for i in 0..N {
            blocks[i] = blocks[i] & difference;
        });
        rounds.between(isa, next_base, blocks, data)
    }
}
