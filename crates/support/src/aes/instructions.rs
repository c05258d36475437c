//! Rounds with AES instructions, on several registers side by side.

use bitlane_simd::{Aes, AesIsa, AesMethods, Backend, Direction, Lookup, Selection};
use bitlane_simd::{enter, unroll, unroll_long};

/// Whether `isa` has AES instructions.
#[inline(always)]
pub fn has_instructions(isa: AesIsa) -> bool {
    use Backend::{AesNi, ArmAes, Avx512, Vaes};
    matches!(isa.backend(), AesNi | Vaes | Avx512 | ArmAes)
}

/// Code that exists only for AES instructions, such as a mode fused with their rounds.
pub trait Fused: Sized {
    /// The result of the work.
    type Output;

    /// Does the work, with the features entered. Mark it `#[inline(always)]`.
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Self::Output;

    /// Runs it, unless `isa` lacks the instructions.
    #[inline(always)]
    fn try_on(self, isa: AesIsa) -> Option<Self::Output> {
        if has_instructions(isa) {
            isa.dispatch(OnlyInstructions(self))
        } else {
            None
        }
    }

    /// [`Self::try_on`] for code that keeps every secret in registers, after which no stack is wiped.
    #[inline(always)]
    fn try_in_registers(self, isa: AesIsa) -> Option<Self::Output> {
        if has_instructions(isa) {
            isa.dispatch_in_registers(OnlyInstructions(self))
        } else {
            None
        }
    }

    /// [`Self::try_on`] for code with one block in each register, which needs no copy for wider ones.
    #[inline(always)]
    fn try_on_narrowest(self, isa: AesIsa) -> Option<Self::Output> {
        isa.dispatch_narrowest(OnlyInstructions(self)).flatten()
    }
}

struct OnlyInstructions<F>(F);

impl<F: Fused> AesMethods for OnlyInstructions<F> {
    type Output = Option<F::Output>;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Self::Output {
        Some(self.0.run(isa))
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, _: L) -> Self::Output {
        None
    }

    #[inline(always)]
    fn portable(self) -> Self::Output {
        None
    }
}

/// AddRoundKey, which begins the cipher on each register.
#[inline(always)]
pub fn begin<D: Direction, A: Aes, const N: usize>(
    isa: A,
    blocks: [A::V; N],
    keys: [A::V; N],
) -> [A::State; N] {
    enter!(isa, {
        let mut states = [isa.begin::<D>(blocks[0], keys[0]); N];
        unroll!(for i in 0..N {
            states[i] = isa.begin::<D>(blocks[i], keys[i]);
        });
        states
    })
}

/// One full round of each register.
#[inline(always)]
pub fn round<D: Direction, A: Aes, const N: usize>(isa: A, states: &mut [A::State; N], key: A::V) {
    // At opt-level "s", a step of more than four registers would remain a call.
    if const { N == 8 } {
        let (halves, _) = states.as_chunks_mut::<4>();
        round_step::<D, A, 4>(isa, &mut halves[0], key);
        round_step::<D, A, 4>(isa, &mut halves[1], key);
    } else if const { 1 < N && N <= 4 } {
        round_step::<D, A, N>(isa, states, key);
    } else {
        round_each::<D, A, N>(
            isa,
            states,
            #[inline(always)]
            |_| key,
        );
    }
}

#[inline(always)]
fn round_step<D: Direction, A: Aes, const N: usize>(isa: A, states: &mut [A::State; N], key: A::V) {
    enter!(
        isa,
        round_each::<D, A, N>(
            isa,
            states,
            #[inline(always)]
            |_| key,
        )
    );
}

/// One full round of each register `i`, under `key(i)`.
///
/// Without the barrier LLVM would finish one register before it starts the next, and the AES units
/// would wait for each round's result.
#[inline(always)]
pub fn round_each<D: Direction, A: Aes, const N: usize>(
    isa: A,
    states: &mut [A::State; N],
    key: impl Fn(usize) -> A::V,
) {
    unroll!(for i in 0..N {
        states[i] = isa.round::<D>(states[i], key(i));
        if const { N > 1 } {
            states[i] = isa.state_barrier(states[i]);
        }
    });
}

/// The nine full rounds of AES-128, under `key(0..9)`, with `after(0..9)` after each.
///
/// A core looks too short a way ahead to overlap a whole batch with the work that follows it, so a
/// mode keeps the other units busy by doing that work in `after`.
#[inline(always)]
pub fn nine_rounds<D: Direction, A: Aes, const N: usize>(
    isa: A,
    states: &mut [A::State; N],
    key: impl Fn(usize) -> A::V,
    mut after: impl FnMut(usize),
) {
    unroll_long!(for i in 0..9 {
        round::<D, A, N>(isa, states, key(i));
        after(i);
    });
}

/// The last round of each register, which has no MixColumns.
#[inline(always)]
pub fn last_round<D: Direction, A: Aes, const N: usize>(
    isa: A,
    states: [A::State; N],
    keys: [A::V; N],
) -> [A::V; N] {
    enter!(isa, {
        let mut blocks = keys;
        unroll!(for i in 0..N {
            blocks[i] = isa.last_round::<D>(states[i], keys[i]);
        });
        blocks
    })
}
