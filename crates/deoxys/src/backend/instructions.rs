//! AES instructions: AES-NI, VAES and Arm's. This file cuts a pass into batches.

use super::counter_images::is_inv_mixed;
use super::{batch, last_blocks, one_block};
use crate::engine::{Engine, Outcome, Tweaked};
use crate::tweakey::subtweakey;
use crate::{pass::Pass, place::Place};
use bitlane_simd::{Aes, Aligned, Direction, Isa, Narrow, frame, outline, pointer_barrier};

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
        let in_bulk = pass.blocks() >= 8;
        if const { A::BLOCKS > 1 } && in_bulk {
            let (isa, key_parts) = (self.isa.widest(), self.key_parts);
            let wide = Instructions { isa, key_parts };
            return outline!(isa, wide.run_wide(tweak, pass, rest));
        }
        // The parts are independent, so the CPU overlaps them.
        let mut sum = self.isa().zero();
        frame!(self.isa, self.tail::<P, 4>(tweak, &mut pass, &mut sum));
        frame!(self.isa, self.tail::<P, 2>(tweak, &mut pass, &mut sum));
        frame!(self.isa, self.tail::<P, 1>(tweak, &mut pass, &mut sum));
        let rest = self.encrypt_rest(rest, None);
        if const { A::BLOCKS == 1 } && in_bulk {
            let end = pass.blocks() - pass.blocks() % 8;
            sum ^= outline!(self.isa, self.bulk(tweak, pass, end));
        }
        Outcome { sum, rest }
    }
}

impl<A: Aes<Narrow: Aes>, const KEYS: usize> Instructions<'_, A, KEYS> {
    /// [`Engine::run`] for at least eight blocks, in wide registers.
    #[inline(always)]
    fn run_wide<P: Pass>(
        self,
        tweak: Narrow<A>,
        mut pass: P,
        rest: Option<Tweaked<Narrow<A>>>,
    ) -> Outcome<Narrow<A>> {
        let end = pass.blocks()
            - if A::HAS_MASKED_LOADS {
                0
            } else {
                pass.blocks() % 4
            };
        let mut outcome = last_blocks::run(self.isa, self.key_parts, (tweak, &mut pass, end), rest);
        outcome.sum ^= self.bulk(tweak, pass, end);
        outcome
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
            Place::at(first),
            sum,
            #[inline(always)]
            |round, _, _| self.batch_key::<_, P::Direction>(isa, tweak, round),
        );
    }

    /// Runs the blocks before `end` in batches, and returns their sum.
    #[inline(always)]
    fn bulk<P: Pass>(self, tweak: Narrow<A>, mut pass: P, end: usize) -> Narrow<A> {
        let isa = self.isa;
        let indices = isa.gather(
            #[inline(always)]
            |i| isa.narrow().load_be(i as u128),
        );
        let tweaks = isa.broadcast(tweak) ^ indices;
        let (mut first, mut sum) = (0, isa.zero());

        while first < end {
            let tweaks = tweaks ^ isa.load_be(first as u128);
            let mut window_keys = [isa.zero(); KEYS];
            for (round, key) in window_keys.iter_mut().enumerate() {
                *key = self.batch_key::<A, P::Direction>(isa, tweaks, round);
            }

            let window_end = end.min(first + WINDOW);
            let (keys, pass, sum) = (&window_keys, &mut pass, &mut sum);
            macro_rules! batch {
                ($registers:literal, overhangs: $overhangs:literal) => {
                    frame!(
                        isa,
                        self.in_window::<P, $registers>(keys, pass, (&mut first, $overhangs), sum)
                    )
                };
            }
            // Sixteen registers share each load from the tables among twice the rounds.
            while const { A::HAS_32_REGISTERS && A::BLOCKS > 1 }
                && first + 16 * A::BLOCKS <= window_end
            {
                batch!(16, overhangs: false);
            }
            while first + 8 * A::BLOCKS <= window_end {
                batch!(8, overhangs: false);
            }
            if const { A::HAS_MASKED_LOADS } {
                // Any short batch waits as long for its rounds, so one takes all that is left.
                match (window_end - first).div_ceil(A::BLOCKS) {
                    0 => (),
                    1 => batch!(1, overhangs: true),
                    2..=4 => batch!(4, overhangs: true),
                    _ => batch!(8, overhangs: true),
                }
            } else if const { A::BLOCKS > 1 } && first < window_end {
                if first + 4 * A::BLOCKS <= window_end {
                    batch!(4, overhangs: false);
                }
                if first + 2 * A::BLOCKS <= window_end {
                    batch!(2, overhangs: false);
                }
                break;
            }
        }
        isa.xor_blocks(sum)
    }

    /// Runs the batch at `next` and moves past it, given the subtweakeys of its window's first register.
    #[inline(always)]
    fn in_window<P: Pass, const N: usize>(
        self,
        window_keys: &[A::V; KEYS],
        pass: &mut P,
        (next, overhangs): (&mut usize, bool),
        sum: &mut A::V,
    ) {
        let (isa, first) = (self.isa, *next);
        *next += N * A::BLOCKS;
        let window_keys = pointer_barrier(window_keys);
        // Rounded to the batch, which shows LLVM that its later groups lie in the table too.
        let eights = (N * A::BLOCKS).div_ceil(8);
        let eighth = first % WINDOW / (8 * eights) * eights;
        batch::run::<A, P, KEYS, N>(
            isa,
            pass,
            Place { first, overhangs },
            sum,
            #[inline(always)]
            |round, images, group| {
                let key = |eighth: usize| window_keys[round] ^ images.of_eights(eighth);
                match (group, A::BLOCKS) {
                    (0, _) => key(eighth),
                    (_, 1) => key(eighth) ^ images.of_bit(2),
                    _ => key(eighth + group * A::BLOCKS / 2),
                }
            },
        );
    }
}
