//! For each family of algorithms, the computation that a dispatch runs: one method for each kind of CPU.

use crate::isa::bytewise::{Affine, Bytewise, SubBytes};
use crate::isa::carryless::{Carryless, ShiftInByte};
use crate::{Aes, Lookup, Routines, Shuffle};

/// A computation over AES rounds, by each of the three ways to get them.
///
/// [`AesIsa::dispatch`](crate::AesIsa::dispatch) calls one method, with the features entered.
pub trait AesMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has AES instructions.
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Self::Output;

    /// The CPU has byte shuffles, one block wide.
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}

/// A computation with carry-less products, by each of the three ways to get them.
///
/// [`CarrylessIsa::dispatch`](crate::carryless::CarrylessIsa::dispatch)
/// calls one method, with the features entered.
pub trait CarrylessMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has instructions for them, and for AES.
    fn instructions<C: Carryless>(self, isa: C) -> Self::Output;

    /// The CPU has byte shuffles.
    fn shuffles<S: ShiftInByte>(self, isa: S) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}

/// A computation on bytes, by each of the four ways to get an S-box.
///
/// [`BytewiseIsa::dispatch`](crate::bytewise::BytewiseIsa::dispatch)
/// calls one method. It does **not** enter the features.
pub trait BytewiseMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has GFNI.
    fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) -> Self::Output;

    /// The CPU has AES instructions.
    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) -> Self::Output;

    /// The CPU has byte shuffles, one block wide.
    fn shuffles<B: Bytewise>(self, isa: B) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}

/// A computation with byte shuffles, or without.
///
/// [`ShuffleIsa::dispatch`](crate::ShuffleIsa::dispatch) calls one method, with the features entered.
pub trait ShuffleMethods: Sized {
    /// The result of the computation.
    type Output;

    /// The CPU has byte shuffles.
    fn shuffles<I: Shuffle>(self, isa: I) -> Self::Output;

    /// The CPU has vectors that only assembly can reach. Only [`WordIsa`](crate::WordIsa) calls this.
    #[inline(always)]
    fn routines<R: Routines>(self, _: R) -> Self::Output {
        self.portable()
    }

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}
