//! The ways in which the modes go over whole blocks.
//!
//! A pass says what goes into the cipher and what becomes of the result. The engine chooses the
//! width and the order, and visits each block once.

use bitlane_simd::registers::{load, store, sum, xor};
use bitlane_simd::{Block, Direction, Encrypt, Isa};
#[cfg(feature = "skinny")]
use bitlane_skinny::internal::Bulk;
use cipher::InOutBuf;
use core::marker::PhantomData;

pub trait Pass {
    type Direction: Direction;
    /// Whether [`Self::output`] only adds up the results, which an engine may do in its own way.
    const ONLY_SUMS: bool = false;
    /// Whether [`Self::input`] is the same for every block.
    const FIXED_INPUT: bool = false;

    /// The same work in SKINNY's terms, if it has a faster way to do it.
    #[cfg(feature = "skinny")]
    fn as_bulk(&mut self) -> Option<Bulk<'_>> {
        None
    }

    /// The number of blocks.
    fn blocks(&self) -> usize;

    /// The cipher's input for `N` registers, from block `first` on.
    fn input<I: Isa, const N: usize>(&self, isa: I, first: usize) -> [I::V; N];

    /// Takes the cipher's results for those registers, and returns their share of the pass's sum.
    fn output<I: Isa, const N: usize>(&mut self, isa: I, first: usize, results: [I::V; N]) -> I::V;
}

/// Sums the encryptions of the blocks.
pub struct Absorb<'a>(pub &'a [Block]);

impl Pass for Absorb<'_> {
    type Direction = Encrypt;
    const ONLY_SUMS: bool = true;

    #[cfg(feature = "skinny")]
    fn as_bulk(&mut self) -> Option<Bulk<'_>> {
        Some(Bulk::Sum(self.0))
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, first: usize) -> [I::V; N] {
        load(isa, &self.0[first..])
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(&mut self, _: I, _: usize, results: [I::V; N]) -> I::V {
        sum(results)
    }
}

/// XORs the encryptions of one fixed block into the data.
pub struct Keystream<'i, 'o> {
    pub fixed: Block,
    pub data: InOutBuf<'i, 'o, Block>,
}

impl Pass for Keystream<'_, '_> {
    type Direction = Encrypt;
    const FIXED_INPUT: bool = true;

    #[cfg(feature = "skinny")]
    fn as_bulk(&mut self) -> Option<Bulk<'_>> {
        Some(Bulk::Keystream(&self.fixed, self.data.reborrow()))
    }

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.data.len()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, _: usize) -> [I::V; N] {
        [isa.load_block(&self.fixed); N]
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(&mut self, isa: I, first: usize, results: [I::V; N]) -> I::V {
        let output = xor(load(isa, &self.data.get_in()[first..]), results);
        store(isa, output, &mut self.data.get_out()[first..]);
        isa.zero()
    }
}

/// Encrypts or decrypts each block, and sums the plaintext.
pub struct Codebook<'i, 'o, D>(pub InOutBuf<'i, 'o, Block>, pub PhantomData<D>);

impl<D: Direction> Pass for Codebook<'_, '_, D> {
    type Direction = D;

    #[inline(always)]
    fn blocks(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    fn input<I: Isa, const N: usize>(&self, isa: I, first: usize) -> [I::V; N] {
        load(isa, &self.0.get_in()[first..])
    }

    #[inline(always)]
    fn output<I: Isa, const N: usize>(&mut self, isa: I, first: usize, results: [I::V; N]) -> I::V {
        let checksum = sum(if D::DECRYPT {
            results
        } else {
            self.input(isa, first)
        });
        store(isa, results, &mut self.0.get_out()[first..]);
        checksum
    }
}
