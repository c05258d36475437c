//! The vector backends.
//!
//! ChaCha20 takes the bulk of a long text in [`Batches`]. The blocks that are left over are
//! computed first, in [`rows`] and together with block 0, so that even a short message waits for only
//! one chain of twenty rounds.

mod short;
mod short_seal;

use crate::chacha20::batches::Batches;
use crate::chacha20::mixed::{Initial, MIXED, Mixed, PIECES};
use crate::chacha20::{BLOCK_LEN, DOUBLE_ROUNDS, Seed, rows};
use crate::mode::{self, Message, Primitives, Text};
use crate::poly1305::columns::{self, Columns};
use crate::poly1305::{Poly1305, lanes, limbs64::Limbs64};
use aead::{array::Array, inout::InOutBuf};
use bitlane_simd::{Block, HAS_VECTORS, Isa, Shuffle, WordIsa, frame, integer_barrier, outline};
use bitlane_simd::{multiplier::Multiplier, registers, target::IN_ORDER_CORES, unroll};
use bitlane_support::{authenticated::Call, partial};
use {short::Short, short_seal::ShortSeal};

/// Whether Poly1305 takes [`Columns`] outside the batches. Products of 64 by 64 bits are faster still.
const IN_COLUMNS: bool = MIXED && matches!(Multiplier::FOR_SECRETS, Multiplier::Full32);

/// Seals or opens `message` on the backend `isa`. A short one has a dispatch of its own, and so a
/// smaller frame to wipe.
#[inline(always)]
pub fn dispatch(isa: WordIsa, message: Message<'_>) -> Block {
    if const { IN_COLUMNS } && ShortSeal::admits(&message) {
        return isa.dispatch(ShortSeal(message));
    }
    if const { HAS_VECTORS && !MIXED } && Short::admits(&message) {
        return isa.dispatch(Short(message));
    }
    isa.dispatch(message)
}

/// [`mode::crypt`] on the instruction set `I`.
#[inline(always)]
pub fn crypt<I: Shuffle>(isa: I, message: Message<'_>) -> Block {
    crypt_with(isa, &mut Vectors::new(isa), message)
}

#[inline(always)]
fn crypt_with<I: Shuffle>(isa: I, primitives: &mut impl Primitives, message: Message<'_>) -> Block {
    let (tag, isa) = (mode::crypt(primitives, message), isa.single());
    // The caller loads the tag whole, and would stall if it had been stored in two halves.
    isa.to_block(isa.value_barrier(isa.load_block(&tag)))
}

/// The primitives on the instruction set `I`.
pub struct Vectors<I: Shuffle> {
    isa: I,
    layout: rows::Layout,
    ahead: Ahead<I::Widest>,
}

/// Block 0, and then the keystream that the batches leave: at most twenty registers, or 24 if those
/// are [`MIXED`]. The empty array aligns it for a register.
#[repr(C)]
struct Ahead<I: Isa>([Array<Block, I::EightRegisters>; 3], [I::V; 0]);

impl<I: Shuffle> Vectors<I> {
    /// Whether Poly1305 runs in the integer units, between the rounds of a batch. That is slower than a
    /// pass of its own with 512-bit rounds, which it cannot keep up with.
    const STITCHED: bool = I::Widest::BLOCKS < 4;

    /// The bytes in a batch.
    const BATCH_LEN: usize = 16
        * if MIXED {
            MIXED_BLOCKS
        } else {
            Batches::<I::Widest>::BLOCKS
        };

    #[inline(always)]
    pub fn new(isa: I) -> Self {
        let (layout, ahead) = (rows::Layout::default(), Ahead(Default::default(), []));
        Self { isa, layout, ahead }
    }

    /// ChaCha20 by itself: XORs its keystream into `whole` blocks, and writes the block after to `next`.
    #[inline(always)]
    pub fn stream(&mut self, seed: Seed<'_>, whole: Text<'_>, next: Option<&mut [u8; BLOCK_LEN]>) {
        let (isa, len) = (self.isa.widest(), whole.len());
        let (batched, rest) = whole.split_at(len - len % Self::BATCH_LEN);
        let (after, left_over) = (seed.skip(batched.len() / BLOCK_LEN), rest.len() / BLOCK_LEN);
        if !batched.is_empty() {
            let blocks = batched.into_chunks().0;
            if const { MIXED } {
                outline!(isa, apply_mixed(isa, seed, blocks));
            } else {
                Batches::apply(isa, seed, blocks);
            }
        }
        let count = left_over + usize::from(next.is_some());
        if count == 0 {
            return;
        }
        self.layout.first = after.counter;
        let ahead = Array::slice_as_flattened_mut(&mut self.ahead.0);
        rows::keystream(isa, after.skip(1), self.layout, count, ahead);
        if let Some(next) = next {
            *next = Array::slice_as_flattened(ahead).as_chunks().0[left_over];
        }
        self.apply_ahead(0, rest);
    }

    /// XORs `text` with the keystream that was computed ahead, from its block `index` on.
    #[inline(always)]
    fn apply_ahead(&self, index: usize, mut text: Text<'_>) {
        let isa = self.isa.single();
        let mut keystream = &Array::slice_as_flattened(&self.ahead.0)[index * BLOCK_LEN / 16..];
        // An in-order core would wait for each load of `xor_bytes`.
        while IN_ORDER_CORES && text.len() >= BLOCK_LEN {
            let (block, rest) = text.split_at(BLOCK_LEN);
            xor_block(isa, keystream, block);
            (text, keystream) = (rest, &keystream[4..]);
        }
        xor_bytes(isa, keystream, text);
    }
}

/// XORs the start of `keystream` into one block of ChaCha20, in registers of 128 bits.
#[inline(always)]
fn xor_block<I: Isa>(isa: I, keystream: &[Block], block: Text<'_>) {
    let mut blocks = block.into_chunks().0;
    let input: [_; 4] = registers::load(isa, blocks.get_in());
    let sum = registers::xor(input, registers::load(isa, keystream));
    registers::store(isa, sum, blocks.get_out());
}

/// [`xor_block`] for a text of any length.
#[inline(always)]
fn xor_bytes<I: Isa>(isa: I, keystream: &[Block], text: Text<'_>) {
    let (blocks, rest) = text.into_chunks();
    let whole = blocks.len();
    for (mut block, keystream) in blocks.into_iter().zip(keystream) {
        let sum = isa.load_block(block.get_in()) ^ isa.load_block(keystream);
        *block.get_out() = isa.to_block(sum);
    }
    if !rest.is_empty() {
        partial::add(isa, isa.load_block(&keystream[whole]), rest);
    }
}

impl<I: Shuffle> Primitives for Vectors<I> {
    type Poly1305 = Limbs64;

    #[inline(always)]
    fn one_time_key(&mut self, call: Call, seed: Seed<'_>, len: usize) -> [Block; 2] {
        let mut left_over = len % Self::BATCH_LEN;
        // If block 0 and those left over fit one state of four registers, its rounds would leave the vector
        // units idle. So one batch is computed beside it, as four more states. A stitched open keeps
        // that batch, since Poly1305 runs between its rounds.
        let fits = !MIXED && left_over <= (I::Widest::BLOCKS - 1) * BLOCK_LEN;
        if fits && len > left_over && !(Self::STITCHED && call == Call::Open) {
            left_over += Self::BATCH_LEN;
        }
        // A stitched seal absorbs the ciphertext that precedes the batch being encrypted. So that the
        // first batch has some too, the whole blocks that are left over go before it.
        let leads = Self::STITCHED && call == Call::Seal && len > left_over;
        self.layout = rows::Layout {
            first: 0,
            lead: if leads { left_over / BLOCK_LEN } else { 0 },
            batched: (len - left_over) / BLOCK_LEN,
        };
        let count = 1 + left_over.div_ceil(BLOCK_LEN);
        let ahead = Array::slice_as_flattened_mut(&mut self.ahead.0);
        rows::keystream(self.isa.widest(), seed, self.layout, count, ahead);
        [ahead[0], ahead[1]]
    }

    #[inline(always)]
    fn fused(&self, call: Call, seed: Seed<'_>, poly1305: &mut Limbs64, text: Text<'_>) -> usize {
        let (isa, layout) = (self.isa.widest(), self.layout);
        if const { !Self::STITCHED } || layout.batched == 0 {
            return 0;
        }
        let len = BLOCK_LEN * (layout.lead + layout.batched);
        let mut text = text.split_at(len).0;
        self.apply_ahead(1, text.reborrow().split_at(BLOCK_LEN * layout.lead).0);

        let (state, blocks) = (&mut *poly1305, text.reborrow().into_chunks().0);
        let absorbed = if const { MIXED } {
            outline!(
                isa,
                stitch_mixed(isa, seed, layout.lead, call, state, blocks)
            )
        } else {
            outline!(isa, stitch(isa, seed, layout.lead, call, state, blocks))
        };
        // A seal absorbs behind what it encrypts, so at least its last batch is still to be absorbed.
        let ciphertext = Block::slice_as_chunks(text.get_out()).0;
        self.absorb(poly1305, &ciphertext[absorbed..]);
        len
    }

    #[inline(always)]
    fn apply_keystream(&self, seed: Seed<'_>, mut rest: Text<'_>) {
        let (isa, layout) = (self.isa.widest(), self.layout);
        if const { !Self::STITCHED } && layout.batched > 0 {
            let batched;
            (batched, rest) = rest.split_at(BLOCK_LEN * layout.batched);
            Batches::apply(isa, seed, batched.into_chunks().0);
        }
        self.apply_ahead(1 + layout.lead, rest);
    }

    #[inline(always)]
    fn absorb(&self, poly1305: &mut Limbs64, blocks: &[Block]) {
        let isa = self.isa.widest();
        if blocks.len() >= const { lanes::min_blocks::<I::Widest>() } {
            outline!(isa, lanes::absorb(isa, poly1305, blocks));
        } else if const { IN_COLUMNS } && blocks.len() >= columns::MIN_BLOCKS {
            let mut columns = Columns::from_limbs(*poly1305);
            columns.absorb(blocks);
            poly1305.h = columns.to_limbs().h;
        } else {
            poly1305.absorb(blocks);
        }
    }
}

/// Encrypts or decrypts the batches of `text`, which follow `lead` blocks already encrypted, with
/// Poly1305 between the rounds. Returns how many blocks of ciphertext it absorbed.
#[inline(always)]
fn stitch<I: Shuffle>(
    isa: I,
    seed: Seed<'_>,
    lead: usize,
    call: Call,
    state: &mut Limbs64,
    mut text: InOutBuf<'_, '_, Block>,
) -> usize {
    // A copy can stay in registers.
    let mut poly1305 = *state;
    let mut batches = Batches::new(isa, seed.skip(lead));
    let (batch_len, mut absorbed) = (Batches::<I>::BLOCKS, 0);
    // A batch's worth of blocks is spread over the rounds: `I::BLOCKS` after each of the ten diagonal
    // rounds, one fewer after each of the nine full column rounds, and the others at the two ends.
    let at_ends = batch_len.saturating_sub(10 * I::BLOCKS + 9 * (I::BLOCKS - 1));

    for start in (lead * BLOCK_LEN / 16..text.len()).step_by(batch_len) {
        // The lead of a seal can be longer than a batch, but the rounds absorb no more than one.
        let mut ciphertext = match call {
            Call::Open => &text.get_in()[absorbed..start + batch_len],
            Call::Seal => &text.get_out()[absorbed..start.min(absorbed + batch_len)],
        };
        absorbed += ciphertext.len();

        absorb_next(&mut poly1305, &mut ciphertext, at_ends / 2);
        let x = batches.rounds(
            #[inline(always)]
            |diagonal| {
                let count = I::BLOCKS - usize::from(!diagonal);
                absorb_next(&mut poly1305, &mut ciphertext, count);
            },
        );
        absorb_next(&mut poly1305, &mut ciphertext, at_ends.div_ceil(2));
        debug_assert!(ciphertext.is_empty());
        batches.finish(x, text.reborrow().split_at(start).1);
    }
    state.h = poly1305.h;
    absorbed
}

/// The 16-byte blocks in a [`Mixed`] batch of five blocks of ChaCha20: one for each round.
const MIXED_BLOCKS: usize = 2 * DOUBLE_ROUNDS;

/// [`Batches::apply`] for [`Mixed`] batches.
#[inline(always)]
fn apply_mixed<I: Shuffle>(isa: I, seed: Seed<'_>, mut text: InOutBuf<'_, '_, Block>) {
    let mut initial = Initial::<I, 1>::new(isa, seed, |i| seed.skip(i).counter);
    for start in (0..text.len()).step_by(MIXED_BLOCKS) {
        let mut x = initial.start();
        x.double_rounds(DOUBLE_ROUNDS);
        x.finish(&initial, text.reborrow().split_at(start).1);
        initial.advance();
    }
}

/// [`stitch`] for [`Mixed`] batches. Each round absorbs a block, a few instructions after each of its
/// pieces, so that an in-order core can pair them with those of the round.
#[inline(always)]
fn stitch_mixed<I: Shuffle>(
    isa: I,
    seed: Seed<'_>,
    lead: usize,
    call: Call,
    state: &mut Limbs64,
    mut text: InOutBuf<'_, '_, Block>,
) -> usize {
    let (mut poly1305, mut absorbed) = (*state, 0);
    let mut initial = Initial::<I, 1>::new(isa, seed, |i| seed.skip(lead + i).counter);
    for start in (lead * BLOCK_LEN / 16..text.len()).step_by(MIXED_BLOCKS) {
        let ciphertext = match call {
            Call::Open => &text.get_in()[absorbed..start + MIXED_BLOCKS],
            Call::Seal => &text.get_out()[absorbed..start],
        };
        absorbed += ciphertext.len();
        // It is whole blocks of ChaCha20, and at most a batch.
        let (pairs, _) = ciphertext.as_chunks::<2>();

        let mut x = initial.start();
        for pair in pairs {
            unroll!(for round in 0..2 {
                frame!(
                    isa,
                    absorbing_round(&mut x, round == 1, &mut poly1305, &pair[round])
                );
            });
        }
        x.double_rounds(DOUBLE_ROUNDS - pairs.len());
        x.finish(&initial, text.reborrow().split_at(start).1);
        initial.advance();
    }
    state.h = poly1305.h;
    absorbed
}

/// A round of `x`, interleaved with [`Poly1305::absorb`] of one block.
#[inline(always)]
fn absorbing_round<I: Shuffle>(
    x: &mut Mixed<I, 1>,
    diagonal: bool,
    poly1305: &mut Limbs64,
    block: &Block,
) {
    x.piece(diagonal, 0);
    let sum = poly1305.h.plus(u128::from_le_bytes(block.0), 1);
    poly1305.h = sum.times_around(
        poly1305.r,
        #[inline(always)]
        |i, value| {
            x.piece(diagonal, 1 + i);
            integer_barrier(value)
        },
    );
    x.piece(diagonal, PIECES - 1);
}

/// Absorbs and removes the first `count` of `blocks`. Does nothing if there are fewer.
#[inline(always)]
fn absorb_next(poly1305: &mut Limbs64, blocks: &mut &[Block], count: usize) {
    if let Some((next, later)) = blocks.split_at_checked(count) {
        poly1305.absorb(next);
        *blocks = later;
    }
}
