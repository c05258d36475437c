//! The steps of [`mode`](crate::mode), compiled once more with AES instructions.
//!
//! Through the seam, blocks go to memory and back around each layer, which a short message feels.
//! Here AES is inlined and each batch has a constant size, so the blocks stay in registers.

use super::rounds::{self, AesKey};
use crate::mode::{Header, State};
use aead::inout::InOutBuf;
use bitlane_simd::{Aes, Block, Cursors, Decrypt, Direction, Encrypt, frame, unroll};
use bitlane_support::aes::instructions::Fused;
use bitlane_support::partial::body_blocks;
use bitlane_support::seam::{Decrypt128, Encrypt128};
use bitlane_support::verdict::Choice;
use core::marker::PhantomData;

/// [`State::absorb`].
pub struct Absorb<'a> {
    pub aes: &'a AesKey,
    pub state: &'a mut State,
    pub header: &'a Header<'a>,
}

impl Fused for Absorb<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        self.state
            .absorb(&Inlined::<_, 4>(isa.narrow(), self.aes), self.header);
    }
}

/// [`State::seal_body`] or [`State::open_body`].
pub struct Body<'a, 'd, D> {
    pub aes: &'a AesKey,
    pub state: &'a mut State,
    pub data: &'a mut Cursors<'d>,
    pub blocks: usize,
    pub direction: PhantomData<D>,
}

impl<D: Direction> Fused for Body<'_, '_, D> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(mut self, isa: A) {
        let (isa, aes) = (isa.narrow(), self.aes);
        let (four, one) = (&Inlined::<_, 4>(isa, aes), &Inlined::<_, 1>(isa, aes));
        let (mut state, data) = (*self.state, self.data);
        while self.blocks > 0 {
            let run = state.position.advance(self.blocks);
            self.blocks -= run.blocks;
            for _ in 0..run.blocks / 4 {
                frame!(isa, batch::<D>(&mut state, four, data, 4));
            }
            for _ in 0..run.blocks % 4 {
                frame!(isa, batch::<D>(&mut state, one, data, 1));
            }
            if D::DECRYPT && run.tag {
                state.check_tag(one, data);
            } else if !D::DECRYPT && run.tag {
                state.write_tag(one, data);
            }
        }
        *self.state = state;
    }
}

#[inline(always)]
fn batch<D: Direction>(
    state: &mut State,
    aes: &impl Decrypt128,
    data: &mut Cursors<'_>,
    count: usize,
) {
    if D::DECRYPT {
        state.open_batch(aes, data, count);
    } else {
        state.seal_batch(aes, data, count);
    }
}

/// [`State::seal`], if no intermediate tag is left to write.
pub struct Seal<'a, 'd> {
    pub aes: &'a AesKey,
    pub state: &'a State,
    pub data: &'a mut Cursors<'d>,
    pub tag: &'a mut Block,
}

impl Fused for Seal<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        let (isa, aes) = (isa.narrow(), self.aes);
        let (mut state, data) = (*self.state, &mut self.data.reborrow());
        let b = body_blocks(data.input().len());
        for _ in 0..b / 4 {
            frame!(isa, state.seal_batch(&Inlined::<_, 4>(isa, aes), data, 4));
        }
        let tag = match b % 4 {
            0 => frame!(isa, state.seal_end(&Inlined::<_, 2>(isa, aes), data, 0)),
            1 => frame!(isa, state.seal_end(&Inlined::<_, 3>(isa, aes), data, 1)),
            2 => frame!(isa, state.seal_end(&Inlined::<_, 4>(isa, aes), data, 2)),
            _ => frame!(isa, state.seal_end(&Inlined::<_, 5>(isa, aes), data, 3)),
        };
        *self.tag = tag.into();
    }
}

/// [`State::open`], if no intermediate tag is left to read.
pub struct Open<'a, 'd> {
    pub aes: &'a AesKey,
    pub state: &'a State,
    pub data: &'a mut Cursors<'d>,
    pub tag: &'a Block,
}

impl Fused for Open<'_, '_> {
    type Output = Choice;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Choice {
        let (isa, aes) = (isa.narrow(), self.aes);
        let (mut state, data) = (*self.state, &mut self.data.reborrow());
        let (b, tag) = (body_blocks(data.output().len()), (*self.tag).into());
        for _ in 0..b / 4 {
            frame!(isa, state.open_batch(&Inlined::<_, 4>(isa, aes), data, 4));
        }
        match b % 4 {
            0 => frame!(
                isa,
                state.open_end(&Inlined::<_, 2>(isa, aes), data, 0, tag)
            ),
            1 => frame!(
                isa,
                state.open_end(&Inlined::<_, 3>(isa, aes), data, 1, tag)
            ),
            2 => frame!(
                isa,
                state.open_end(&Inlined::<_, 4>(isa, aes), data, 2, tag)
            ),
            _ => frame!(
                isa,
                state.open_end(&Inlined::<_, 5>(isa, aes), data, 3, tag)
            ),
        }
        state.checks.passed()
    }
}

/// The seam, for `N` blocks at a time or a single one. Each block has a register of its own: the mode
/// writes them one by one, and a wider load could not be forwarded from those stores.
struct Inlined<'a, A, const N: usize>(A, &'a AesKey);

impl<A: Aes, const N: usize> Inlined<'_, A, N> {
    #[inline(always)]
    fn transform<D: Direction>(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        while blocks.len() > 1 {
            let count = blocks.len().min(N);
            let (batch, rest) = blocks.split_at(count);
            self.up_to::<D, N>(batch);
            blocks = rest;
        }
        if !blocks.is_empty() {
            self.up_to::<D, 1>(blocks);
        }
    }

    #[inline(always)]
    fn up_to<D: Direction, const MOST: usize>(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        let Self(isa, aes) = *self;
        let mut registers = [isa.zero(); MOST];
        unroll!(for i in 0..MOST {
            if let Some(block) = blocks.get_in().get(i) {
                registers[i] = isa.load_block(block);
            }
        });
        registers = frame!(isa, rounds::cipher::<D, A, MOST>(isa, aes, registers));
        unroll!(for i in 0..MOST {
            if let Some(block) = blocks.get_out().get_mut(i) {
                *block = isa.to_block(registers[i]);
            }
        });
    }
}

impl<A: Aes, const N: usize> Encrypt128 for Inlined<'_, A, N> {
    #[inline(always)]
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Encrypt>(blocks);
    }
}

impl<A: Aes, const N: usize> Decrypt128 for Inlined<'_, A, N> {
    #[inline(always)]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Decrypt>(blocks);
    }
}
