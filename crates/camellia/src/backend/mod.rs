//! An [`Engine`] for vectors and one for integers. Each has a method for batches and one for
//! single blocks.

mod bitsliced;
pub mod bytesliced;
mod circuit;
pub mod one_block;
pub mod sbox;
mod words;

use crate::definition::{Course, GROUP_KEYS};
use crate::engine::{Counter, Engine};
use crate::key::Keys;
use crate::key_schedule::expand;
use bitlane_simd::{Block, Decrypt, Encrypt, Isa, enter, frame, outline};
use cipher::{InOut, InOutBuf};
use one_block::{one, two};
use sbox::Sbox;

/// The S-box on the usual registers, on those of one block, and on those for long inputs.
#[derive(Clone, Copy)]
pub struct Vectors<Wide, Narrow, Widest>(pub Wide, pub Narrow, pub Widest);

impl<Wide: Sbox, Narrow: Sbox, Widest: Sbox> Engine for Vectors<Wide, Narrow, Widest> {
    const WIDTH: usize = 16 * Wide::Isa::BLOCKS;
    const SPAN: usize = if Widest::Isa::BLOCKS > Wide::Isa::BLOCKS {
        16 * Widest::Isa::BLOCKS * bytesliced::SIDE_BY_SIDE
    } else {
        Self::WIDTH
    };
    const FEWEST: usize = 3 + Wide::AT_ONCE;
    const PAIRS: bool = Wide::AT_ONCE == 2;

    #[inline(always)]
    fn expand(self, key: &[u8], groups: usize, keys: &mut Keys) {
        expand_for_vectors(self.1, key, groups, keys);
    }

    #[inline(always)]
    fn one(self, keys: &Keys, course: Course, block: InOut<'_, '_, Block>) {
        // Under the wide features, so that x86 has instructions of three operands.
        let Self(wide, narrow, _) = self;
        let (isa, groups) = (wide.isa(), course.groups);
        match course.decrypt {
            false => enter!(isa, one::<_, Encrypt>(narrow, keys, groups, block)),
            true => enter!(isa, one::<_, Decrypt>(narrow, keys, groups, block)),
        }
    }

    #[inline(always)]
    fn two(self, keys: &Keys, course: Course, blocks: &mut [Block; 2]) {
        if const { Self::PAIRS } {
            let (wide, groups) = (self.0, course.groups);
            match course.decrypt {
                false => enter!(wide.isa(), two::<_, Encrypt>(wide, keys, groups, blocks)),
                true => enter!(wide.isa(), two::<_, Decrypt>(wide, keys, groups, blocks)),
            }
        }
    }

    #[inline(always)]
    fn batches(
        self,
        keys: &Keys,
        course: Course,
        counter: Option<&Counter>,
        blocks: InOutBuf<'_, '_, Block>,
    ) {
        if blocks.len() <= 16 {
            bytesliced::transform(self.1, keys, course, counter, blocks);
        } else if const { Widest::Isa::BLOCKS > Wide::Isa::BLOCKS } && blocks.len() > Self::WIDTH {
            bytesliced::transform(self.2, keys, course, counter, blocks);
        } else {
            bytesliced::transform(self.0, keys, course, counter, blocks);
        }
    }
}

#[inline(always)]
fn expand_for_vectors(sbox: impl Sbox, key: &[u8], groups: usize, keys: &mut Keys) {
    outline!(sbox.isa(), {
        expand(
            key,
            #[inline(always)]
            |half| frame!(sbox.isa(), one_block::f(sbox, half)),
            &mut keys.whitening,
            &mut keys.plain,
        );
        let pairs = &keys.plain.as_chunks().0[..groups * GROUP_KEYS / 2 - 1];
        for prepared in &mut keys.one_block {
            one_block::prepare(sbox, pairs, prepared);
        }
        for prepared in &mut keys.bytesliced {
            bytesliced::prepare(sbox, pairs, prepared);
        }
    });
}

/// The S-box as a circuit.
#[derive(Clone, Copy)]
pub struct Integers;

impl Engine for Integers {
    const WIDTH: usize = bitsliced::WIDTH;
    const FEWEST: usize = Self::WIDTH / 7;

    fn expand(self, key: &[u8], _: usize, keys: &mut Keys) {
        expand(key, words::f, &mut keys.whitening, &mut keys.plain);
    }

    #[inline(never)]
    fn one(self, keys: &Keys, course: Course, mut block: InOut<'_, '_, Block>) {
        *block.get_out() = words::transform(keys, course, block.get_in());
    }

    #[inline(never)]
    fn batches(
        self,
        keys: &Keys,
        course: Course,
        counter: Option<&Counter>,
        mut blocks: InOutBuf<'_, '_, Block>,
    ) {
        for start in (0..blocks.len()).step_by(Self::WIDTH) {
            let rest = blocks.reborrow().split_at(start).1;
            let len = rest.len().min(Self::WIDTH);
            let counter = counter.map(|counter| counter.plus(start));
            bitsliced::transform(keys, course, counter, rest.split_at(len).0);
        }
    }
}
