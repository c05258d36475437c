//! XEX with AES instructions. The masks ride on the first and the last round key, and those of the
//! next batch are computed between the rounds.

use super::instructions::Rounds;
use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Aes, Block, Block128, Decrypt, Direction, Encrypt, frame};
use bitlane_support::aes::Keys;
use bitlane_support::aes::instructions::{Fused, begin, last_round, nine_rounds, round};
use bitlane_support::seam::xex::{MaskGroups, VectorMasks};
use cipher::{Array, InOutBuf};

/// A call of [`Xex128::xex`](bitlane_support::seam::xex::Xex128::xex).
pub struct Xex<'a, M> {
    pub keys: Keys<'a>,
    pub decrypt: bool,
    pub masks: M,
    pub blocks: InOutBuf<'a, 'a, Block>,
}

impl<M: VectorMasks> Fused for Xex<'_, M> {
    type Output = Block128;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Block128 {
        if self.decrypt {
            frame!(isa, self.run_in::<Decrypt, _>(isa.widest()))
        } else {
            frame!(isa, self.run_in::<Encrypt, _>(isa.widest()))
        }
    }
}

impl<M: VectorMasks> Xex<'_, M> {
    #[inline(always)]
    fn run_in<D: Direction, A: Aes<Narrow: Aes>>(self, isa: A) -> Block128 {
        let (rounds, narrow) = (Rounds::<D>::of(self.keys), isa.narrow());
        let mut groups = self.masks.groups(isa, isa.splat(rounds.first));
        let mut first_keys = [groups.next(), groups.next()];
        let mut checksum = isa.zero();

        let (batches, mut rest) = self.blocks.into_chunks::<A::EightRegisters>();
        for batch in batches {
            let [[a, b, c, d], [e, f, g, h]] = first_keys;
            checksum ^= rounds.xex::<A, 8>(
                isa,
                [a, b, c, d, e, f, g, h],
                batch.into_buf(),
                #[inline(always)]
                |round| match round {
                    1 => first_keys[0] = groups.next(),
                    5 => first_keys[1] = groups.next(),
                    _ => (),
                },
            );
        }

        // The last registers go one by one. They are independent, so the CPU overlaps them.
        let mut last = Array::<Block, A::EightRegisters>::default();
        store(isa, first_keys[0], &mut last);
        store(isa, first_keys[1], &mut last[4 * A::BLOCKS..]);
        let mut last = last.as_slice();
        checksum ^= rounds.xex_singly(isa, &mut last, &mut rest);
        let mut checksum = isa.xor_blocks(checksum);
        if const { A::BLOCKS > 1 } {
            checksum ^= rounds.xex_singly(narrow, &mut last, &mut rest);
        }
        if M::CHECKSUM {
            bitlane_simd::Isa::to_block(narrow, checksum).into()
        } else {
            Block128::ZERO
        }
    }
}

impl<D: Direction> Rounds<'_, D> {
    /// XEX on `N` registers, given each mask XOR the first round key. Calls `after(0..9)` between the
    /// rounds, and returns the XOR of the plaintext registers.
    #[inline(always)]
    fn xex<A: Aes, const N: usize>(
        self,
        isa: A,
        first_keys: [A::V; N],
        mut blocks: InOutBuf<'_, '_, Block>,
        after: impl FnMut(usize),
    ) -> A::V {
        let input = load(isa, blocks.get_in());
        let input_sum = sum(input);
        let mut states = begin::<D, A, N>(isa, input, first_keys);
        for pair in self.extra {
            round::<D, A, N>(isa, &mut states, isa.splat(&pair[0]));
            round::<D, A, N>(isa, &mut states, isa.splat(&pair[1]));
        }
        nine_rounds::<D, A, N>(
            isa,
            &mut states,
            #[inline(always)]
            |i| isa.splat(&self.last_ten[i]),
            after,
        );
        let first_to_last = isa.splat(self.first) ^ isa.splat(&self.last_ten[9]);
        let output = last_round::<D, A, N>(isa, states, xor(first_keys, [first_to_last; N]));
        store(isa, output, blocks.get_out());
        if D::DECRYPT { sum(output) } else { input_sum }
    }

    /// [`Self::xex`] on each whole register of `blocks`. Moves both slices past those.
    #[inline(always)]
    fn xex_singly<A: Aes>(
        self,
        isa: A,
        first_keys: &mut &[Block],
        blocks: &mut InOutBuf<'_, '_, Block>,
    ) -> A::V {
        let mut checksum = isa.zero();
        while blocks.len() >= A::BLOCKS {
            let (register, rest) =
                core::mem::replace(blocks, (&mut [][..]).into()).split_at(A::BLOCKS);
            checksum ^= self.xex(
                isa,
                [isa.load(first_keys)],
                register,
                #[inline(always)]
                |_| (),
            );
            (*first_keys, *blocks) = (&first_keys[A::BLOCKS..], rest);
        }
        checksum
    }
}
