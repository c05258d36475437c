//! AES instructions: AES-NI, VAES and Arm's. This file cuts a pass into batches.

use super::counter_images::is_inv_mixed;
use super::{batch, one_block, pass::Pass, place::Place};
use crate::tweakey::{BC_384, KeyParts};
use bitlane_simd::{Aes, Block128, Direction, Encrypt, Isa, Narrow};
use bitlane_simd::{frame, outline, pointer_barrier};
use bitlane_support::seam::Tweaked;

/// The blocks whose tweaks differ only in the last byte.
const WINDOW: usize = 256;

/// With fewer blocks, the moves into wide registers and out of them cost more than they save.
const FEWEST_FOR_WIDE: usize = 8;

/// Runs `pass`, encrypts `extra`, and returns the pass's sum.
#[inline(always)]
pub fn run<A: Aes<Narrow: Aes>, P: Pass>(
    isa: A,
    key_parts: KeyParts<'_>,
    tweak: Block128,
    mut pass: P,
    extra: Option<&mut Tweaked>,
) -> Block128 {
    let narrow = isa.narrow();
    // This waits for nothing below, so the CPU overlaps the two.
    if let Some(Tweaked { tweak, block }) = extra {
        let [tweak, input] = [
            narrow.load_block(&(*tweak).into()),
            narrow.load_block(&(*block).into()),
        ];
        let output = one_block::transform::<Encrypt, _>(narrow, narrow, key_parts, tweak, input);
        *block = narrow.to_block(output).into();
    }
    let tweak = narrow.load_block(&tweak.into());
    let sum = if pass.blocks() < FEWEST_FOR_WIDE {
        Batches::new(narrow, key_parts, tweak).tail(&mut pass, 0)
    } else {
        let isa = isa.widest();
        outline!(isa, Batches::new(isa, key_parts, tweak).all(pass))
    };
    narrow.to_block(sum).into()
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

    /// Runs the whole pass, and returns its sum.
    #[inline(always)]
    fn all<P: Pass>(self, mut pass: P) -> Narrow<A> {
        let (isa, end) = (self.isa, pass.blocks() - pass.blocks() % (8 * A::BLOCKS));
        let (mut first, mut sum) = (0, isa.zero());
        while first < end {
            let tweaks = self.tweaks ^ isa.load_be(first as u128);
            let mut window_keys = [isa.zero(); BC_384];
            for (round, key) in window_keys[..=self.key_parts.rounds()]
                .iter_mut()
                .enumerate()
            {
                *key = self.subtweakey::<P::Direction>(tweaks, round);
            }
            let (keys, window_end) = (&window_keys, end.min(first + WINDOW));
            // Sixteen registers share each load from the tables among twice the rounds.
            while const { A::HAS_32_REGISTERS && A::BLOCKS > 1 }
                && first + 16 * A::BLOCKS <= window_end
            {
                frame!(
                    isa,
                    self.in_window::<P, 16>(keys, &mut pass, first, &mut sum)
                );
                first += 16 * A::BLOCKS;
            }
            while first < window_end {
                frame!(
                    isa,
                    self.in_window::<P, 8>(keys, &mut pass, first, &mut sum)
                );
                first += 8 * A::BLOCKS;
            }
        }
        isa.xor_blocks(sum) ^ self.tail(&mut pass, end)
    }

    /// Runs `N` registers from block `first`, given the subtweakeys of the start of their window.
    #[inline(always)]
    fn in_window<P: Pass, const N: usize>(
        self,
        window_keys: &[A::V; BC_384],
        pass: &mut P,
        first: usize,
        sum: &mut A::V,
    ) {
        let window_keys = pointer_barrier(window_keys);
        // Rounded to the batch, which shows LLVM that its later groups lie in the table too.
        let eights_in_batch = N * A::BLOCKS / 8;
        let eights = first % WINDOW / (8 * eights_in_batch) * eights_in_batch;
        batch::run::<A, P, N>(
            self.isa,
            self.key_parts.rounds(),
            pass,
            Place::at(first),
            sum,
            #[inline(always)]
            |round, images, group| {
                let key = |eights: usize| window_keys[round] ^ images.of_eights(eights);
                match (group, A::BLOCKS) {
                    (0, _) => key(eights),
                    (_, 1) => key(eights) ^ images.of_bit(2),
                    _ => key(eights + group * A::BLOCKS / 2),
                }
            },
        );
    }

    /// Runs the pass from block `first`, a multiple of four registers, and returns that part's sum.
    #[inline(always)]
    fn tail<P: Pass>(self, pass: &mut P, mut first: usize) -> Narrow<A> {
        let (isa, mut sum) = (self.isa, self.isa.zero());
        // Four registers wait no longer for their rounds than two, so those need no batch of their own.
        while first + A::BLOCKS < pass.blocks() {
            frame!(isa, self.overhanging::<P, 4>(pass, first, &mut sum));
            first += 4 * A::BLOCKS;
        }
        if first < pass.blocks() {
            frame!(isa, self.overhanging::<P, 1>(pass, first, &mut sum));
        }
        isa.xor_blocks(sum)
    }

    /// Runs up to `N` registers from block `first`, and computes their subtweakeys on the way.
    #[inline(always)]
    fn overhanging<P: Pass, const N: usize>(self, pass: &mut P, first: usize, sum: &mut A::V) {
        let tweaks = self.tweaks ^ self.isa.load_be(first as u128);
        batch::run::<A, P, N>(
            self.isa,
            self.key_parts.rounds(),
            pass,
            Place::overhanging(first),
            sum,
            #[inline(always)]
            |round, _, _| self.subtweakey::<P::Direction>(tweaks, round),
        );
    }

    /// The subtweakey of `round`, in the form that a batch takes.
    #[inline(always)]
    fn subtweakey<D: Direction>(self, tweaks: A::V, round: usize) -> A::V {
        let key = self.key_parts.subtweakey(self.isa, tweaks, round);
        if is_inv_mixed::<D>(round) {
            self.isa.inv_mix_columns(key)
        } else {
            key
        }
    }
}
