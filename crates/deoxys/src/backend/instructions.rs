//! AES instructions: AES-NI, VAES and Arm's. This file cuts a pass into batches.

use super::batch::{self, as_taken};
use super::counter_images::{Images, WINDOW};
use super::place::{At, Overhanging, reach};
use super::{Backend, one_block, pass::Pass};
use crate::tweakey::{BC_384, KeyParts};
use bitlane_simd::target::IN_ORDER_CORES;
use bitlane_simd::{Aes, Block128, Direction, Encrypt, Isa, Narrow};
use bitlane_simd::{frame, outline, pointer_barrier};
use bitlane_support::seam::Tweaked;

/// With fewer blocks, the moves into wide registers and out of them cost more than they save.
const FEWEST_FOR_WIDE: usize = 8;

/// Short passes are inlined, so that a mode's values stay in registers from one pass to the next.
#[derive(Clone, Copy)]
pub struct Instructions<'a, A> {
    pub isa: A,
    pub key_parts: KeyParts<'a>,
}

impl<A: Aes<Narrow: Aes>> Backend for Instructions<'_, A> {
    #[inline(always)]
    fn one<D: Direction>(self, tweak: Block128, block: Block128) -> Block128 {
        let isa = self.isa.narrow();
        one_block::transform::<D, _, IN_ORDER_CORES>(isa, isa, self.key_parts, tweak, block)
    }

    #[inline(always)]
    fn run<P: Pass>(self, tweak: Block128, mut pass: P, extra: Option<&mut Tweaked>) -> Block128 {
        // This waits for nothing below, so the CPU overlaps the two.
        if let Some(extra) = extra {
            extra.block = self.one::<Encrypt>(extra.tweak, extra.block);
        }
        let (narrow, wide, key_parts) = (self.isa.narrow(), self.isa.widest(), self.key_parts);
        let tweak = narrow.load_block(&tweak.into());
        let (mut sum, mut done) = (narrow.zero(), 0);
        if pass.blocks() >= FEWEST_FOR_WIDE {
            let (pass, tweak) = (pass.reborrow(), tweak);
            done = if const { A::BLOCKS > 1 } {
                reach::<A::Widest>(pass.blocks())
            } else {
                pass.blocks() - pass.blocks() % 8
            };
            sum = outline!(wide, Batches::new(wide, key_parts, tweak).long(pass));
        }
        sum ^= Batches::new(narrow, key_parts, tweak).tail(&mut pass, done);
        narrow.to_block(sum).into()
    }
}

#[derive(Clone, Copy)]
struct Batches<'a, A: Aes> {
    isa: A,
    key_parts: KeyParts<'a>,
    /// The tweaks of the pass's first register.
    tweaks: A::V,
}

impl<'a, A: Aes> Batches<'a, A> {
    #[inline(always)]
    fn new(isa: A, key_parts: KeyParts<'a>, tweak: Narrow<A>) -> Self {
        let indices = isa.gather(
            #[inline(always)]
            |i| isa.narrow().load_be(i as u128),
        );
        let tweaks = isa.broadcast(tweak) ^ indices;
        Self {
            isa,
            key_parts,
            tweaks,
        }
    }

    /// Runs the batches of eight registers, and if those are wide the tail too. Returns their sum.
    #[inline(always)]
    fn long<P: Pass>(self, mut pass: P) -> Narrow<A> {
        let (isa, end) = (self.isa, pass.blocks() - pass.blocks() % (8 * A::BLOCKS));
        let (mut first, mut sum) = (0, isa.zero());
        while first < end {
            let (tweaks, mut keys) = (self.tweaks_at(first), [isa.zero(); BC_384]);
            for (round, key) in keys[..=self.key_parts.rounds()].iter_mut().enumerate() {
                *key = self.subtweakey::<P::Direction>(tweaks, round);
            }
            let window_end = end.min(first + WINDOW);
            // Sixteen registers share each load from the tables among twice the rounds.
            while const { A::HAS_32_REGISTERS && A::BLOCKS > 1 }
                && first + 16 * A::BLOCKS <= window_end
            {
                frame!(isa, self.whole::<P, 16>(&keys, &mut pass, first, &mut sum));
                first += 16 * A::BLOCKS;
            }
            while first < window_end {
                frame!(isa, self.whole::<P, 8>(&keys, &mut pass, first, &mut sum));
                first += 8 * A::BLOCKS;
            }
        }
        if const { A::BLOCKS > 1 } {
            isa.xor_blocks(sum) ^ self.tail(&mut pass, end)
        } else {
            isa.xor_blocks(sum)
        }
    }

    /// Runs `N` registers from block `first`, given the subtweakeys at the start of their window.
    #[inline(always)]
    fn whole<P: Pass, const N: usize>(
        self,
        window_keys: &[A::V; BC_384],
        pass: &mut P,
        first: usize,
        sum: &mut A::V,
    ) {
        let window_keys = pointer_barrier(window_keys);
        let images = Images::of_batch::<P::Direction>(self.isa, first);
        batch::run::<A, P, N>(
            self.isa,
            self.key_parts,
            pass,
            At(first),
            sum,
            #[inline(always)]
            |round| window_keys[round] ^ images.in_round(round),
        );
    }

    /// Runs the pass from block `first` as far as these registers reach, and returns that part's sum.
    /// If more than one register is left, `first` is a multiple of four registers.
    #[inline(always)]
    fn tail<P: Pass>(self, pass: &mut P, mut first: usize) -> Narrow<A> {
        let (isa, end) = (self.isa, reach::<A>(pass.blocks()));
        let mut sum = isa.zero();
        // Four registers wait no longer for their rounds than two, so two have no batch of their own.
        while first + A::BLOCKS < end {
            frame!(isa, self.overhanging::<P, 4>(pass, first, &mut sum));
            first += 4 * A::BLOCKS;
        }
        if first < end {
            frame!(isa, self.overhanging::<P, 1>(pass, first, &mut sum));
        }
        isa.xor_blocks(sum)
    }

    /// Runs up to `N` registers from block `first`, and computes their subtweakeys on the way.
    #[inline(always)]
    fn overhanging<P: Pass, const N: usize>(self, pass: &mut P, first: usize, sum: &mut A::V) {
        let tweaks = self.tweaks_at(first);
        batch::run::<A, P, N>(
            self.isa,
            self.key_parts,
            pass,
            Overhanging(first),
            sum,
            #[inline(always)]
            |round| self.subtweakey::<P::Direction>(tweaks, round),
        );
    }

    #[inline(always)]
    fn tweaks_at(self, first: usize) -> A::V {
        self.tweaks ^ self.isa.load_be(first as u128)
    }

    #[inline(always)]
    fn subtweakey<D: Direction>(self, tweaks: A::V, round: usize) -> A::V {
        let key = self.key_parts.subtweakey(self.isa, tweaks, round);
        as_taken::<D, A>(self.isa, key, round)
    }
}
