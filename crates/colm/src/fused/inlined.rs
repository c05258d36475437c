//! The steps of [`mode`](crate::mode), compiled once more for each instruction set.
//!
//! Through the seam, blocks go to memory and back around each layer, which a short message feels.
//! Here AES is inlined and each batch has a constant size, so the blocks stay in registers.

use super::rounds::{self, AesKey};
use crate::mode::{Checks, Header, State};
use aead::inout::InOutBuf;
use bitlane_simd::registers::{load, store};
use bitlane_simd::{Aes, Block, Block128, Cursors, Decrypt, Direction, Encrypt, frame};
use bitlane_support::aes::instructions::Fused;
use bitlane_support::partial::body_blocks;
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
        let Self { aes, state, header } = self;
        let aes = &Inlined {
            isa: isa.narrow(),
            aes,
        };
        if header.ad.is_empty() {
            // The same call, but here LLVM knows that the batch is the nonce's block alone.
            frame!(isa, state.absorb(aes, header));
        } else {
            frame!(isa, state.absorb(aes, header));
        }
    }
}

/// [`State::seal`], if no intermediate tag is left to write.
pub struct Seal<'a, 'd> {
    pub aes: &'a AesKey,
    pub state: &'a State,
    pub data: &'a mut Cursors<'d>,
}

impl Fused for Seal<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Block128 {
        let aes = &Inlined {
            isa: isa.narrow(),
            aes: self.aes,
        };
        let (mut state, data) = (*self.state, &mut self.data.reborrow());
        let b = body_blocks(data.input().len());
        for _ in 0..b / 4 {
            frame!(isa, state.seal_batch(aes, data, 4));
        }
        match b % 4 {
            0 => frame!(isa, state.seal_end(aes, data, 0)),
            1 => frame!(isa, state.seal_end(aes, data, 1)),
            2 => frame!(isa, state.seal_end(aes, data, 2)),
            _ => frame!(isa, state.seal_end(aes, data, 3)),
        }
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
    type Output = Checks;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Checks {
        let aes = &Inlined {
            isa: isa.narrow(),
            aes: self.aes,
        };
        let (mut state, data) = (*self.state, &mut self.data.reborrow());
        let (b, tag) = (body_blocks(data.output().len()), (*self.tag).into());
        for _ in 0..b / 4 {
            frame!(isa, state.open_batch(aes, data, 4));
        }
        match b % 4 {
            0 => frame!(isa, state.open_end(aes, data, 0, tag)),
            1 => frame!(isa, state.open_end(aes, data, 1, tag)),
            2 => frame!(isa, state.open_end(aes, data, 2, tag)),
            _ => frame!(isa, state.open_end(aes, data, 3, tag)),
        }
        state.checks
    }
}

/// The seam on registers of one block. The mode writes its blocks one by one, and a wider load could
/// not be forwarded from those stores.
struct Inlined<'a, A> {
    isa: A,
    aes: &'a AesKey,
}

impl<A: Aes> Inlined<'_, A> {
    #[inline(always)]
    fn transform<D: Direction>(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        while blocks.len() > 5 {
            let (four, rest) = blocks.split_at(4);
            self.exactly::<D, 4>(four);
            blocks = rest;
        }
        match blocks.len() {
            0 => {}
            1 => self.exactly::<D, 1>(blocks),
            2 => self.exactly::<D, 2>(blocks),
            3 => self.exactly::<D, 3>(blocks),
            4 => self.exactly::<D, 4>(blocks),
            _ => self.exactly::<D, 5>(blocks),
        }
    }

    #[inline(always)]
    fn exactly<D: Direction, const N: usize>(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        let isa = self.isa;
        frame!(isa, {
            let output = rounds::cipher::<D, A, N>(isa, self.aes, load(isa, blocks.get_in()));
            store(isa, output, blocks.get_out());
        })
    }
}

impl<A: Aes> Encrypt128 for Inlined<'_, A> {
    #[inline(always)]
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Encrypt>(blocks);
    }
}

impl<A: Aes> Decrypt128 for Inlined<'_, A> {
    #[inline(always)]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Decrypt>(blocks);
    }
}
