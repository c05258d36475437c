//! AES instructions: AES-NI, VAES and Arm's. This file cuts a pass into batches.

use super::batch::{self, instruction_key};
use super::counter_images::{Images, WINDOW};
use super::place::{At, Overhanging, Place};
use super::{Backend, one_block, pass::Pass};
use crate::tweakey::{BC_384, KeyParts, Schedule};
use bitlane_simd::{Aes, AesIsa, AesMethods, Block128, Direction, Encrypt, Isa, Lookup, Narrow};
use bitlane_simd::{cold_path, frame, pointer_barrier};
use bitlane_support::seam::Tweaked;

/// With fewer blocks, the moves into wide registers and out of them cost more than they save.
const FEWEST_FOR_WIDE: usize = 8;

/// With fewer blocks, registers of 512 bits save less than it costs to wipe their larger frame.
const FEWEST_FOR_WIDEST: usize = 13;

/// Short passes are inlined, so that a mode's values stay in registers from one pass to the next.
#[derive(Clone, Copy)]
pub struct Instructions<'a, A> {
    isa: A,
    key_parts: KeyParts<'a>,
    /// The key's backend, which runs long passes. It may have wider registers than `isa`.
    backend: AesIsa,
}

impl<A: Aes<Narrow: Aes>> Backend for Instructions<'_, A> {
    #[inline(always)]
    fn one<D: Direction>(self, tweak: Block128, block: Block128) -> Block128 {
        let isa = self.isa.narrow();
        one_block::transform::<D, _>(isa, isa, self.key_parts, tweak, block)
    }

    #[inline(always)]
    fn run<P: Pass>(self, tweak: Block128, pass: P, extra: Option<&mut Tweaked>) -> Block128 {
        let (tweak, mut sum, mut pass, left) = self.begin(tweak, pass, extra);
        let narrow = self.isa.narrow();
        sum ^= Batches::new(narrow, self.key_parts, tweak).tail(&mut pass, left);
        narrow.to_block(sum).into()
    }
}

impl<'a, A: Aes<Narrow: Aes>> Instructions<'a, A> {
    #[inline(always)]
    pub fn new(isa: A, key: Schedule<'a>) -> Self {
        Self {
            isa,
            key_parts: key.key_parts(),
            backend: key.isa,
        }
    }

    /// Encrypts `extra`, and runs most of a long pass. Returns the tweak in a register, the sum so far,
    /// and how many blocks are left: fewer than eight.
    #[inline(always)]
    fn begin<P: Pass>(
        self,
        tweak: Block128,
        mut pass: P,
        extra: Option<&mut Tweaked>,
    ) -> (Narrow<A>, Narrow<A>, P, usize) {
        // This block does not depend on the pass, so the CPU overlaps the two.
        if let Some(extra) = extra {
            extra.block = self.one::<Encrypt>(extra.tweak, extra.block);
        }
        let narrow = self.isa.narrow();
        // Otherwise LLVM may pass it on as two words, and the load that joins them would stall.
        let tweak = narrow.value_barrier(narrow.load_block(&tweak.into()));
        let (mut sum, mut left) = (narrow.zero(), pass.blocks());
        if left >= FEWEST_FOR_WIDE {
            cold_path();
            let long = Long(self.key_parts, narrow.to_block(tweak).into(), pass);
            let backend = if left < FEWEST_FOR_WIDEST {
                self.backend.for_short_inputs()
            } else {
                self.backend
            };
            let long_sum;
            (long_sum, pass, left) = backend.dispatch(long);
            sum = narrow.load_block(&long_sum.into());
        }
        (tweak, sum, pass, left)
    }
}

/// A key, a tweak and a long pass. The pass goes by value and comes back, since a reference would keep
/// it in memory for short inputs too.
struct Long<'a, P>(KeyParts<'a>, Block128, P);

impl<P: Pass> AesMethods for Long<'_, P> {
    /// The sum, the pass, and how many blocks are left.
    type Output = (Block128, P, usize);

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Self::Output {
        let (Self(key_parts, tweak, pass), narrow) = (self, isa.narrow());
        let left = pass.blocks() % Batches::<A::Widest>::GRAIN;
        let batches = Batches::new(isa.widest(), key_parts, narrow.load_block(&tweak.into()));
        let (sum, pass) = batches.long(pass);
        (narrow.to_block(sum).into(), pass, left)
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, _: L) -> Self::Output {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) -> Self::Output {
        unreachable!("only a key with AES instructions makes such a pass")
    }
}

/// For passes that the CPU overlaps with those of other messages. The number of instructions then counts
/// and their latency does not, so even a short pass takes wide registers.
#[derive(Clone, Copy)]
pub struct Overlapped<'a, A>(pub Instructions<'a, A>);

impl<A: Aes<Narrow: Aes>> Backend for Overlapped<'_, A> {
    #[inline(always)]
    fn one<D: Direction>(self, tweak: Block128, block: Block128) -> Block128 {
        self.0.one::<D>(tweak, block)
    }

    #[inline(always)]
    fn run<P: Pass>(self, tweak: Block128, pass: P, extra: Option<&mut Tweaked>) -> Block128 {
        let (tweak, mut sum, mut pass, left) = self.0.begin(tweak, pass, extra);
        let (isa, narrow, key_parts) = (self.0.isa, self.0.isa.narrow(), self.0.key_parts);
        if left >= A::BLOCKS {
            sum ^= isa.xor_blocks(Batches::new(isa, key_parts, tweak).tail(&mut pass, left));
        }
        sum ^= Batches::new(narrow, key_parts, tweak).tail(&mut pass, left % A::BLOCKS);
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
    /// [`Self::long`] takes a multiple of this many blocks.
    const GRAIN: usize = match A::BLOCKS {
        _ if A::HAS_MASKED_LOADS => 1,
        1 => 8,
        blocks => blocks,
    };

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

    /// Runs the pass but for its last `blocks % GRAIN` blocks. Returns the sum, and the pass.
    #[inline(always)]
    fn long<P: Pass>(self, mut pass: P) -> (Narrow<A>, P) {
        let (isa, end) = (self.isa, pass.blocks() - pass.blocks() % (8 * A::BLOCKS));
        let (mut first, mut sum) = (0, isa.zero());
        while first < end {
            let (tweaks, mut keys) = (self.tweaks_at(first), [isa.zero(); BC_384]);
            for (round, key) in keys.iter_mut().enumerate() {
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
        if const { A::HAS_MASKED_LOADS } {
            // Latency bounds a short batch, so four registers take no longer than fewer would.
            for first in (end..pass.blocks()).step_by(4 * A::BLOCKS) {
                frame!(
                    isa,
                    self.few::<P, 4>(&mut pass, first, Overhanging(first), &mut sum)
                );
            }
        } else if const { A::BLOCKS > 1 } {
            let left = pass.blocks() - end;
            sum ^= self.tail(&mut pass, left);
        }
        (isa.xor_blocks(sum), pass)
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
        let images = Images::new::<P::Direction>(self.isa);
        batch::run::<A, P, N>(
            self.isa,
            (self.key_parts, images),
            pass,
            At(first),
            sum,
            #[inline(always)]
            |round| window_keys[round] ^ images.of_batch(first, round),
        );
    }

    /// Runs the whole registers among the last `left` blocks, fewer than eight, and returns their sum.
    /// The batches are independent, so the CPU overlaps them.
    #[inline(always)]
    fn tail<P: Pass>(self, pass: &mut P, left: usize) -> A::V {
        let (isa, blocks, mut sum) = (self.isa, pass.blocks(), self.isa.zero());
        macro_rules! batch {
            ($registers:literal) => {
                if left & ($registers * A::BLOCKS) != 0 {
                    let first = blocks - blocks % (2 * $registers * A::BLOCKS);
                    frame!(
                        isa,
                        self.few::<P, $registers>(pass, first, At(first), &mut sum)
                    );
                }
            };
        }
        batch!(4);
        batch!(2);
        batch!(1);
        sum
    }

    /// Runs `N` registers from block `first`, and computes their subtweakeys on the way.
    #[inline(always)]
    fn few<P: Pass, const N: usize>(
        self,
        pass: &mut P,
        first: usize,
        place: impl Place,
        sum: &mut A::V,
    ) {
        let tweaks = self.tweaks_at(first);
        batch::run::<A, P, N>(
            self.isa,
            (self.key_parts, Images::new::<P::Direction>(self.isa)),
            pass,
            place,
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
        instruction_key::<D, A>(self.isa, key, round)
    }
}
