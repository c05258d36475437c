//! AES instructions: AES-NI, VAES and Arm's. This file cuts a pass into batches.

use super::counter_images::is_inv_mixed;
use super::cut_short::CutShort;
use super::{batch, one_block};
use crate::engine::{Engine, Outcome, Tweaked};
use crate::pass::Pass;
use crate::tweakey::subtweakey;
use bitlane_simd::{Aes, Aligned, Block, Direction, Isa, Narrow, frame, outline, reload};

/// The blocks whose tweaks differ only in the last byte.
const WINDOW: usize = 256;

#[derive(Clone, Copy)]
pub struct Instructions<'a, A, const KEYS: usize> {
    pub isa: A,
    pub key_parts: &'a [Aligned; KEYS],
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Engine for Instructions<'_, A, KEYS> {
    type Isa = A::Narrow;

    #[inline(always)]
    fn isa(self) -> A::Narrow {
        self.isa.narrow()
    }

    #[inline(always)]
    fn one<D: Direction>(self, tweak: Narrow<A>, block: Narrow<A>) -> Narrow<A> {
        one_block::transform::<D, _, KEYS>(self.isa(), self.isa(), self.key_parts, tweak, block)
    }

    #[inline(always)]
    fn run<P: Pass>(
        self,
        tweak: Narrow<A>,
        mut pass: P,
        rest: Option<Tweaked<Narrow<A>>>,
    ) -> Outcome<Narrow<A>> {
        // The parts are independent, so the CPU overlaps them.
        let mut sum = self.isa().zero();
        let in_bulk = Self::in_bulk(pass.blocks());
        if in_bulk < pass.blocks() {
            self.tail::<P, 4>(tweak, &mut pass, &mut sum);
            self.tail::<P, 2>(tweak, &mut pass, &mut sum);
            self.tail::<P, 1>(tweak, &mut pass, &mut sum);
        }
        let rest = self.encrypt_rest(rest, None);
        if in_bulk > 0 {
            sum ^= outline!(self.isa, self.bulk(tweak, pass));
        }
        Outcome { sum, rest }
    }
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Instructions<'_, A, KEYS> {
    /// How many of a pass's `blocks` run in bulk. With two blocks to a register, a batch that is
    /// cut short costs less than half a batch and several tails.
    #[inline(always)]
    fn in_bulk(blocks: usize) -> usize {
        match A::BLOCKS == 2 && blocks % 16 > 12 {
            true => blocks,
            false => blocks - blocks % 8,
        }
    }

    /// The subtweakey of `round`, in the form that a batch takes.
    #[inline(always)]
    fn batch_key<W: Aes, D: Direction>(self, isa: W, tweak: W::V, round: usize) -> W::V {
        let key = subtweakey(isa, self.key_parts, tweak, round);
        if is_inv_mixed::<D>(round) {
            isa.inv_mix_columns(key)
        } else {
            key
        }
    }

    /// Runs the `N` blocks that the bit `N` of the pass's length stands for, if it is set.
    #[inline(always)]
    fn tail<P: Pass, const N: usize>(self, tweak: Narrow<A>, pass: &mut P, sum: &mut Narrow<A>) {
        if pass.blocks() & N == 0 {
            return;
        }
        let isa = self.isa();
        let first = pass.blocks() - pass.blocks() % (2 * N);
        let tweak = tweak ^ isa.load_be(first as u128);
        batch::run::<_, P, KEYS, N>(
            isa,
            pass,
            first,
            sum,
            #[inline(always)]
            |round, _, _| self.batch_key::<_, P::Direction>(isa, tweak, round),
        );
    }

    /// Runs the blocks that are [`Self::in_bulk`], and returns their sum.
    #[inline(always)]
    fn bulk<P: Pass>(self, tweak: Narrow<A>, mut pass: P) -> Narrow<A> {
        let isa = self.isa;
        let lane_indices = [Block::default(), 1u128.to_be_bytes().into()];
        let tweaks = isa.broadcast(tweak) ^ isa.load(&lane_indices);
        let end = Self::in_bulk(pass.blocks());
        let (mut first, mut sum) = (0, isa.zero());

        while first < end {
            let tweaks = tweaks ^ isa.load_be(first as u128);
            let mut window_keys = [isa.zero(); KEYS];
            for (round, key) in window_keys.iter_mut().enumerate() {
                *key = self.batch_key::<A, P::Direction>(isa, tweaks, round);
            }

            let window_end = end.min(first + WINDOW);
            while first + 8 * A::BLOCKS <= window_end {
                frame!(
                    isa,
                    self.in_window::<P, 8>(&window_keys, &mut pass, first, &mut sum)
                );
                first += 8 * A::BLOCKS;
            }
            if A::BLOCKS == 2 && first < window_end {
                let (keys, pass, sum) = (&window_keys, &mut pass, &mut sum);
                if window_end - first > 8 {
                    frame!(
                        isa,
                        self.in_window::<_, 8>(keys, &mut CutShort(pass), first, sum)
                    );
                } else {
                    frame!(isa, self.in_window::<P, 4>(keys, pass, first, sum));
                }
                break;
            }
        }
        isa.fold(sum)
    }

    /// Runs a batch, given the subtweakeys of the first register of its window.
    #[inline(always)]
    fn in_window<P: Pass, const N: usize>(
        self,
        window_keys: &[A::V; KEYS],
        pass: &mut P,
        first: usize,
        sum: &mut A::V,
    ) {
        let isa = self.isa;
        let window_keys = reload(window_keys);
        // Rounded to the batch, which shows LLVM that its second group lies in the table too.
        let eights = N * A::BLOCKS / 8;
        let eighth = first % WINDOW / (8 * eights) * eights;
        batch::run::<A, P, KEYS, N>(
            isa,
            pass,
            first,
            sum,
            #[inline(always)]
            |round, images, group| {
                let key =
                    |eighth: usize| window_keys[round] ^ isa.load_twice(&images.eights[eighth]);
                match (group, A::BLOCKS) {
                    (0, _) => key(eighth),
                    (_, 1) => key(eighth) ^ isa.load_twice(&images.bits[2]),
                    _ => key(eighth + 1),
                }
            },
        );
    }
}
