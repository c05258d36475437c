//! The registers of one token under the features of another.

use super::{Pclmulqdq, PclmulqdqAvx2, Vpclmulqdq};
use crate::{Aligned, Block, Isa, Narrow};

/// A token that proves PCLMULQDQ, among other things.
pub trait Features: Copy {
    /// Runs `f` with the features on.
    fn enter<R>(self, f: impl FnOnce() -> R) -> R;
}

macro_rules! features {
    ($($token:ident),+) => {$(
        impl Features for $token {
            #[inline(always)]
            fn enter<R>(self, f: impl FnOnce() -> R) -> R {
                self.with_features(f)
            }
        }
    )+};
}

features!(Pclmulqdq, PclmulqdqAvx2, Vpclmulqdq);

/// The instruction set `I`, entered with the features `F`, which include its own.
#[derive(Clone, Copy)]
pub struct Extended<I, F>(pub I, pub F);

impl<I: Isa, F: Features> Isa for Extended<I, F> {
    type V = I::V;
    type Narrow = Extended<I::Narrow, F>;
    type EightRegisters = I::EightRegisters;
    const BLOCKS: usize = I::BLOCKS;

    #[inline(always)]
    fn enter<R>(self, f: impl FnOnce() -> R) -> R {
        self.1.enter(f)
    }

    #[inline(always)]
    fn narrow(self) -> Self::Narrow {
        Extended(self.0.narrow(), self.1)
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> I::V {
        self.0.load(blocks)
    }

    #[inline(always)]
    fn store(self, v: I::V, blocks: &mut [Block]) {
        self.0.store(v, blocks);
    }

    #[inline(always)]
    fn splat(self, block: &Aligned) -> I::V {
        self.0.splat(block)
    }

    #[inline(always)]
    fn load_table(self, table: &[Aligned]) -> I::V {
        self.0.load_table(table)
    }

    #[inline(always)]
    fn broadcast(self, v: Narrow<I>) -> I::V {
        self.0.broadcast(v)
    }

    #[inline(always)]
    fn widen(self, v: Narrow<I>) -> I::V {
        self.0.widen(v)
    }

    #[inline(always)]
    fn gather(self, block: impl Fn(usize) -> Narrow<I>) -> I::V {
        self.0.gather(block)
    }

    #[inline(always)]
    fn block(self, v: I::V, index: usize) -> Narrow<I> {
        self.0.block(v, index)
    }

    #[inline(always)]
    fn xor_blocks(self, v: I::V) -> Narrow<I> {
        self.0.xor_blocks(v)
    }

    #[inline(always)]
    fn permute(self, v: I::V, order: &Aligned) -> I::V {
        self.0.permute(v, order)
    }

    #[inline(always)]
    fn value_barrier(self, v: I::V) -> I::V {
        self.0.value_barrier(v)
    }
}
