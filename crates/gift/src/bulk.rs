//! GIFT-128 and GIFTb-128 behind the seam.

use crate::backend::lanes::Lanes;
use crate::engine::{Batch, Engine, Form, Job, MAX_WIDTH};
use crate::key::GiftKey;
use crate::variant::{Bits128, Nibbles, Slices};
use bitlane_simd::{Block, Block128, Encrypt, Isa, frame, outline};
use bitlane_support::block::BlockCore;
use bitlane_support::seam::{Encrypt128, sum_through_buffer};
use cipher::InOutBuf;

impl Encrypt128 for GiftKey<Nibbles<Bits128>> {
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Encrypt>(blocks);
    }

    fn encrypt_one(&self, block: &mut Block) {
        self.one::<Encrypt>(block.into());
    }

    fn sum(&self, mut blocks: &[Block]) -> Block128 {
        let mut sum = Block128::ZERO;
        if blocks.len() >= self.batch_width() {
            sum = self.with_engine(SumBatches(&mut blocks));
        }
        sum ^ sum_through_buffer::<MAX_WIDTH>(self, blocks)
    }
}

impl Encrypt128 for GiftKey<Slices> {
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Encrypt>(blocks);
    }

    fn encrypt_one(&self, block: &mut Block) {
        self.one::<Encrypt>(block.into());
    }
}

/// Takes all whole batches from the start of a slice, and returns the XOR of their encryptions.
struct SumBatches<'a, 'b>(&'a mut &'b [Block]);

impl Job for SumBatches<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn run(
        self,
        engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl Lanes>,
    ) -> Block128 {
        sum_wide_then_narrow(engine.isa, engine.batch, self.0)
    }
}

#[inline(always)]
fn sum_wide_then_narrow<F: Batch>(isa: impl Isa, form: F, blocks: &mut &[Block]) -> Block128 {
    let mut sum = Block128::ZERO;
    if const { F::Widest::WIDTH > F::WIDTH } {
        sum = sum_batches(isa, form.widest(), blocks);
    }
    sum ^ sum_batches(isa, form, blocks)
}

/// The batches are added while still bitsliced, so only their total is unpacked.
#[inline(always)]
fn sum_batches<F: Form>(isa: impl Isa, form: F, blocks: &mut &[Block]) -> Block128 {
    let batches = blocks.chunks_exact(F::WIDTH);
    *blocks = batches.remainder();
    if batches.len() == 0 {
        return Block128::ZERO;
    }
    outline!(isa, {
        let mut buffer = [Block::default(); 2 * MAX_WIDTH];
        let mut total = frame!(isa, form.pack(&buffer));
        for batch in batches {
            let state = frame!(isa, form.pack(batch));
            total = form.xor(total, frame!(isa, form.transform::<Encrypt>(state)));
        }
        frame!(isa, form.unpack(total, &mut buffer));
        let mut sum = Block128::ZERO;
        for &block in &buffer[..F::WIDTH] {
            sum ^= block.into();
        }
        sum
    })
}
