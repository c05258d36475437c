//! From an instruction set to its S-boxes.

use super::sbox::{Sbox, affine::Matrices, instructions::Instructions, shuffles::Shuffles};
use bitlane_simd::bytewise::{Affine, Bytewise, BytewiseIsa, BytewiseMethods, SubBytes};

/// Work that has one method for vectors and one for integers. The features are not yet entered.
pub trait Task {
    type Output;

    /// Gets the S-box on registers of one block, on the usual ones, and on those for long inputs.
    fn on_vectors<N: Sbox, W: Sbox, X: Sbox>(self, narrow: N, wide: W, widest: X) -> Self::Output;

    fn on_integers(self) -> Self::Output;
}

/// Runs the method of `task` that suits `isa`.
#[inline(always)]
pub fn dispatch<T: Task>(isa: BytewiseIsa, task: T) -> T::Output {
    isa.dispatch(WithSbox(task))
}

struct WithSbox<T>(T);

impl<T: Task> BytewiseMethods for WithSbox<T> {
    type Output = T::Output;

    #[inline(always)]
    fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) -> T::Output {
        let (narrow, widest) = (Matrices(isa.narrow()), Matrices(isa.widest()));
        self.0.on_vectors(narrow, Matrices(isa), widest)
    }

    #[inline(always)]
    fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) -> T::Output {
        let wide = Instructions(isa);
        self.0.on_vectors(Instructions(isa.narrow()), wide, wide)
    }

    #[inline(always)]
    fn shuffles<B: Bytewise>(self, isa: B) -> T::Output {
        let sbox = Shuffles(isa);
        self.0.on_vectors(sbox, sbox, sbox)
    }

    #[inline(always)]
    fn portable(self) -> T::Output {
        self.0.on_integers()
    }
}
