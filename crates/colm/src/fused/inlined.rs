//! The steps of [`mode`](crate::mode), compiled once more with AES instructions.
//!
//! Through the seam, blocks go to memory and back around each layer, which a short message feels.
//! Here AES is inlined and each batch has a constant size, so the blocks stay in registers.

use super::body::Body;
use super::rounds::{self, AesKey, BATCH};
use crate::mode::{Header, LAST_BATCH, State};
use aead::inout::InOutBuf;
use bitlane_simd::{Aes, Block, Cursors, Decrypt, Direction, Encrypt, enter, frame, unroll};
use bitlane_support::aes::instructions::Fused;
use bitlane_support::seam::{Decrypt128, Encrypt128};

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
        let aes = &Inlined::<_, 4>(isa.narrow(), self.aes);
        self.state.absorb(aes, self.header);
    }
}

/// What is left of a body, and with a `tag` the last piece.
pub struct Rest<'a, 'b, 'd, D> {
    pub body: &'a mut Body<'b, 'd, D>,
    pub tag: Option<&'a mut Block>,
}

impl<D: Direction> Fused for Rest<'_, '_, '_, D> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        let (isa, aes, mut blocks) = (isa.narrow(), self.body.aes, self.body.blocks);
        let full = &Inlined::<_, BATCH>(isa, aes);
        let (four, one) = (&Inlined::<_, 4>(isa, aes), &Inlined::<_, 1>(isa, aes));
        // Copies, which LLVM can keep in registers.
        let (state, data) = (&mut { *self.body.state }, &mut self.body.data.reborrow());
        let beside_last = self
            .tag
            .as_ref()
            .map_or(0, |_| state.position.blocks_after_last_tag(blocks) % 4);
        while blocks > beside_last {
            let run = state.position.advance(blocks - beside_last);
            blocks -= run.blocks;
            for _ in 0..run.blocks / BATCH {
                frame!(isa, batch::<D>(state, full, data, BATCH));
            }
            if const { BATCH > 4 } && run.blocks % BATCH >= 4 {
                frame!(isa, batch::<D>(state, four, data, 4));
            }
            for _ in 0..run.blocks % 4 {
                frame!(isa, batch::<D>(state, one, data, 1));
            }
            if run.tag {
                if const { D::DECRYPT } {
                    state.check_tag(one, data)
                } else {
                    state.write_tag(one, data)
                }
            }
        }
        let Some(tag) = self.tag else {
            *self.body.state = *state;
            return;
        };
        match beside_last {
            0 => frame!(isa, end::<D, _, 2>(state, Inlined(isa, aes), data, tag)),
            1 => frame!(isa, end::<D, _, 3>(state, Inlined(isa, aes), data, tag)),
            2 => frame!(isa, end::<D, _, 4>(state, Inlined(isa, aes), data, tag)),
            _ => frame!(isa, end::<D, _, 5>(state, Inlined(isa, aes), data, tag)),
        }
        self.body.state.checks = state.checks;
    }
}

#[inline(always)]
fn batch<D: Direction>(state: &mut State, aes: &impl Decrypt128, data: &mut Cursors, count: usize) {
    if const { D::DECRYPT } {
        state.open_batch(aes, data, count);
    } else {
        state.seal_batch(aes, data, count);
    }
}

/// The last batch, of `N` blocks. Two of them are the last piece's.
#[inline(always)]
fn end<D: Direction, A: Aes, const N: usize>(
    state: &mut State,
    aes: Inlined<'_, A, N>,
    data: &mut Cursors<'_>,
    tag: &mut Block,
) {
    const { assert!(N <= LAST_BATCH) };
    if const { D::DECRYPT } {
        state.open_end(&aes, data, N - 2, (*tag).into());
    } else {
        *tag = state.seal_end(&aes, data, N - 2).into();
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
            enter!(self.0, self.up_to::<D, 1>(blocks));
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

    #[inline(always)]
    fn encrypt_one(&self, block: &mut Block) {
        self.up_to::<Encrypt, 1>(core::slice::from_mut(block).into());
    }
}

impl<A: Aes, const N: usize> Decrypt128 for Inlined<'_, A, N> {
    #[inline(always)]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Decrypt>(blocks);
    }
}
