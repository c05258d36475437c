//! The seam's passes, register by register.
//!
//! A pass says what goes into the cipher and what becomes of the result. The backend chooses the
//! width and the order, and visits each block once.

use super::place::Place;
use bitlane_simd::registers::xor;
use bitlane_simd::{Block, Block128, Direction, Encrypt, Isa};
use cipher::InOutBuf;
use core::marker::PhantomData;

pub trait Pass {
    type Direction: Direction;
    /// Whether [`Self::output`] only adds up the results, which a backend may do in its own way.
    const ONLY_SUMS: bool = false;
    /// Whether [`Self::input`] is the same for every block.
    const FIXED_INPUT: bool = false;
    /// Whether the pass's sum is that of its inputs, which the backend then adds up.
    const SUMS_INPUT: bool = false;

    /// The number of blocks.
    fn blocks(&self) -> usize;

    /// The cipher's input for `N` registers.
    fn input<I: Isa, const N: usize>(&self, isa: I, place: impl Place) -> [I::V; N];

    /// Takes the cipher's results for those registers, and returns their share of the pass's sum.
    fn output<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        place: impl Place,
        results: [I::V; N],
    ) -> I::V;
}

/// Sums the encryptions of the blocks.
pub struct Sum<'a>(pub &'a [Block]);

impl Pass for Sum<'_> {
    type Direction = Encrypt;
    const ONLY_SUMS: bool = true;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, place: impl Place) -> [I::V; N] {
        place.load(isa, self.0)
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        place: impl Place,
        results: [I::V; N],
    ) -> I::V {
        place.sum(isa, results, self.blocks())
    }
}

/// XORs the encryptions of one fixed block into the data.
pub struct Keystream<'i, 'o> {
    pub input: Block128,
    pub data: InOutBuf<'i, 'o, Block>,
}

impl Pass for Keystream<'_, '_> {
    type Direction = Encrypt;
    const FIXED_INPUT: bool = true;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.data.len()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, _: impl Place) -> [I::V; N] {
        [isa.load_block(&self.input.into()); N]
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        place: impl Place,
        results: [I::V; N],
    ) -> I::V {
        let output = xor(place.load(isa, self.data.get_in()), results);
        place.store(isa, output, self.data.get_out());
        isa.zero()
    }
}

/// Encrypts or decrypts each block, and sums the plaintext.
pub struct Codebook<'i, 'o, D>(pub InOutBuf<'i, 'o, Block>, pub PhantomData<D>);

impl<D: Direction> Pass for Codebook<'_, '_, D> {
    type Direction = D;
    const SUMS_INPUT: bool = !D::DECRYPT;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, place: impl Place) -> [I::V; N] {
        place.load(isa, self.0.get_in())
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(
        &mut self,
        isa: I,
        place: impl Place,
        results: [I::V; N],
    ) -> I::V {
        place.store(isa, results, self.0.get_out());
        if const { D::DECRYPT } {
            place.sum(isa, results, self.blocks())
        } else {
            isa.zero()
        }
    }
}
