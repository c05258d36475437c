//! GIFT-128. Batches are summed while still bitsliced, so only their total is unpacked.

use super::{Sealed, own_cipher::own_engine};
use crate::chunks::Chunks;
use bitlane_gift::internal::{Batch, Bits128, Engine, Form, GiftKey, Job, Lanes};
use bitlane_gift::internal::{MAX_WIDTH, Nibbles};
use bitlane_simd::{Block, Encrypt, Isa, ShuffleIsa, frame, outline, unroll_long};
use cipher::Array;
use cipher::consts::U16;
use core::ops::Range;

/// The [`Engine`](crate::Engine) for GIFT-128.
#[derive(Clone)]
pub struct Gift128Engine(GiftKey<Nibbles<Bits128>>);

own_engine!(Gift128Engine on ShuffleIsa, batch: MAX_WIDTH, room: 15 * MAX_WIDTH, named: 8 => absorb_s64);

impl Gift128Engine {
    #[inline(always)]
    fn absorb_any<const S: usize>(&self, chunks: Chunks<'_, U16, S>, sum: &mut Block) {
        let batched = self.0.with_engine(AbsorbBatches(&chunks, sum));
        // Order does not matter, so the chunks before and after the batches can share one.
        chunks.absorb_staged(chunks.around(batched), |blocks| self.encrypt(blocks), sum);
    }
}

/// Returns the indices of the chunks that it took.
struct AbsorbBatches<'a, const S: usize>(&'a Chunks<'a, U16, S>, &'a mut Block);

impl<const S: usize> Job for AbsorbBatches<'_, S> {
    type Output = Range<usize>;

    #[inline(always)]
    fn run(
        self,
        engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl Lanes>,
    ) -> Range<usize> {
        absorb_batches(engine.isa, engine.batch, self.0, self.1)
    }
}

#[inline(always)]
fn absorb_batches<I: Isa, F: Batch, const S: usize>(
    isa: I,
    form: F,
    chunks: &Chunks<'_, U16, S>,
    sum: &mut Block,
) -> Range<usize> {
    let batched = chunks.batched(F::WIDTH);
    let mut narrow_parts = [batched.clone(), 0..0];
    if const { F::Widest::WIDTH > F::WIDTH } {
        let wide;
        (wide, narrow_parts) = chunks.widened(batched.clone(), F::Widest::WIDTH);
        let (form, sum) = (form.widest(), &mut *sum);
        outline!(
            isa,
            add_batches::<_, _, S, { 2 * MAX_WIDTH }>(isa, form, chunks, wide, sum)
        );
    }
    for part in narrow_parts {
        frame!(
            isa,
            add_batches::<_, _, S, MAX_WIDTH>(isa, form, chunks, part, sum)
        );
    }
    batched
}

/// Adds the encryptions of the chunks at `indices`, which are whole batches of at most `ROOM`.
#[inline(always)]
fn add_batches<I: Isa, F: Form, const S: usize, const ROOM: usize>(
    isa: I,
    form: F,
    chunks: &Chunks<'_, U16, S>,
    indices: Range<usize>,
    sum: &mut Block,
) {
    if indices.is_empty() {
        return;
    }
    let mut blocks = [Array([0; 16]); ROOM];
    let mut total = frame!(isa, form.pack(&blocks));
    let mut batches = chunks.batches(indices, F::WIDTH);
    while let (base, Some(windows)) = (batches.next_base(isa), batches.next()) {
        unroll_long!(for i in 0..(F::WIDTH / I::BLOCKS) {
            isa.store(
                windows.register(isa, i, isa.value_barrier(base)),
                &mut blocks[i * I::BLOCKS..],
            );
        });
        let state = frame!(isa, form.pack(&blocks));
        total = form.xor(total, frame!(isa, form.transform::<Encrypt>(state)));
    }
    frame!(isa, form.unpack(total, &mut blocks));
    let mut folded = isa.zero();
    for register in blocks[..F::WIDTH].chunks_exact(I::BLOCKS) {
        folded ^= isa.load(register);
    }
    let narrow = isa.narrow();
    *sum = narrow.to_block(narrow.load_block(sum) ^ isa.xor_blocks(folded));
}
