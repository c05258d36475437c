//! The inversion by byte shuffles alone: the vector-permute method (Hamburg, CHES 2009).

use super::{Decomposition, Inversion, Sbox, stride};
use bitlane_simd::bytewise::Bytewise;
use bitlane_support::inversion::nibbles::{self, Tables};

pub struct ByShuffles;

impl Inversion for ByShuffles {
    const DECOMPOSITIONS: [Decomposition; 2] = [Decomposition {
        before: Tables::new(
            0x821228b8_72e2d848_39a99303_c95963f3,
            0x00eb8e65_678ce902_856e0be0_e2096c87,
        ),
        after: Tables::new(
            0x004eb63f_6cab89c7_711d2294_e5da53f8,
            0x00648b85_0d670e6a_e1ec69e2_038688ef,
        ),
        // It cannot be in the tables, since the index that stands for 1/0 always looks up zero.
        constant: 0x6e,
        order: stride(1),
    }; 2];
}

#[derive(Clone, Copy)]
pub struct Shuffles<B>(pub B);

impl<B: Bytewise> Sbox for Shuffles<B> {
    type Isa = B;
    type Bytewise = B;
    type Inversion = ByShuffles;

    #[inline(always)]
    fn isa(self) -> B {
        self.0
    }

    #[inline(always)]
    fn bytewise(self) -> B {
        self.0
    }

    #[inline(always)]
    fn begin_inverse<const SIDE: usize>(self, v: B::V, key: B::V) -> B::V {
        v ^ key
    }

    #[inline(always)]
    fn end_inverse(self, v: B::V) -> [B::V; 2] {
        nibbles::invert(self.0, v)
    }
}
