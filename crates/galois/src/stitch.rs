//! Whole batches, with the hash *stitched* between the rounds of AES, so that the units for AES and
//! for multiplication work at once.

use crate::hash::powers::{Powers, WIDEST_FROM, WidestTable};
use crate::hash::{HashKey, sum::Sum};
use crate::{ByteOrder, Progress, keystream::Keystream};
use bitlane_simd::carryless::{Carryless, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aligned, Block, Block128, Isa, frame, outline, registers};
use bitlane_support::cipher::InOutBuf;

/// The side of counter mode that is hashed.
#[derive(Clone, Copy, PartialEq)]
pub enum Hashed {
    /// As when GCM opens.
    Input,
    /// As when GCM seals, or GCM-SIV opens.
    Output,
}

/// Counter mode with a 32-bit count, and the hash of one of its sides.
pub struct Stitch<'a> {
    /// The keys for AES instructions.
    pub round_keys: &'a [Aligned],
    /// Unless this key [has instructions](HashKey::has_instructions), nothing is taken.
    pub hash_key: &'a HashKey,
    /// The order of the hash and of the counter.
    pub order: ByteOrder,
    /// The side to hash.
    pub hashed: Hashed,
    /// The first counter block, as a little-endian integer.
    pub counter: Block128,
    /// A promise that this block ends in the big-endian 32-bit number 2, as after GCM's usual IV.
    pub count_is_2: bool,
    /// The hash so far, which is continued.
    pub y: &'a mut Block128,
    /// The text, of any length.
    pub data: InOutBuf<'a, 'a, u8>,
}

impl Stitch<'_> {
    /// Takes whole batches of eight registers from the start of the data, if it has any.
    #[inline(never)]
    pub fn run(&mut self) -> Progress {
        self.hash_key.isa().dispatch(self)
    }

    /// [`Self::run`] on the registers of `powers`.
    #[inline(always)]
    fn run_on<C: Carryless, const N: usize>(&mut self, powers: Powers<'_, C, N>) -> Progress {
        let (isa, batch_len) = (powers.isa, 8 * 16 * C::BLOCKS);
        let counter = isa.load_block(&self.counter.into());
        let keystream = Keystream::new(isa, self.round_keys, self.order, counter, 0);
        let blocks = self.data.reborrow().into_chunks().0;
        *self.y = batches(
            self.hashed,
            keystream,
            self.count_is_2,
            powers,
            *self.y,
            blocks,
        );
        let crypted = self.data.len() / batch_len * batch_len;
        let hashed = crypted - usize::from(self.hashed == Hashed::Output) * batch_len;
        Progress { crypted, hashed }
    }
}

impl CarrylessMethods for &mut Stitch<'_> {
    type Output = Progress;

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) -> Progress {
        if self.data.len() < 8 * 16 * C::BLOCKS {
            return Progress::default();
        }
        let powers = Powers::new(isa, self.hash_key, self.order);
        if const { C::Widest::BLOCKS > C::BLOCKS } && self.data.len() >= WIDEST_FROM {
            return outline!(isa, self.run_on(powers.widest(&mut WidestTable::default())));
        }
        frame!(isa, self.run_on(powers))
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, _: S) -> Progress {
        Progress::default()
    }

    #[inline(always)]
    fn portable(self) -> Progress {
        Progress::default()
    }
}

/// Applies the keystream to the whole batches of `blocks`, and continues the hash from `y`.
///
/// A batch's output can be hashed only during the next batch, so that of the last stays unhashed.
#[inline(always)]
fn batches<C: Carryless, const N: usize>(
    hashed: Hashed,
    keystream: Keystream<'_, C>,
    count_is_2: bool,
    powers: Powers<'_, C, N>,
    y: Block128,
    blocks: InOutBuf<'_, '_, Block>,
) -> Block128 {
    let (isa, mut state) = (powers.isa, powers.load_state(y));
    let copies = *keystream.last_keys;
    let mut keystream = keystream.in_registers(&copies);
    let mut batches = blocks.into_chunks::<C::EightRegisters>().0;
    if hashed == Hashed::Output {
        let (states, mut first) = (keystream.next::<8>(), batches.get(0));
        let output = frame!(
            isa,
            keystream.finish(states, registers::load(isa, first.get_in()))
        );
        registers::store(isa, output, first.get_out());
    }
    for i in usize::from(hashed == Hashed::Output)..batches.len() {
        let text = match hashed {
            Hashed::Output => &batches.get_out()[i - 1],
            Hashed::Input => &batches.get_in()[i],
        };
        let text = &text[..8 * C::BLOCKS];
        let (powers, mut sum) = (powers.pointer_barrier(), Sum::zero(isa));
        let mut states = if count_is_2 && C::BLOCKS < 4 {
            keystream.next_batch_from_2()
        } else {
            keystream.next()
        };
        keystream.rounds_around(
            &mut states,
            #[inline(always)]
            |round| {
                // Rounds 0, 2, 4 and 6 each hash two registers. The hash so far joins the first block.
                if round % 2 == 0 && round < 8 {
                    let state = if round == 0 { state } else { isa.zero() };
                    let blocks = &text[round * C::BLOCKS..];
                    frame!(
                        isa,
                        sum.add_two(powers.order, state, blocks, powers.down_from(blocks.len()))
                    );
                }
            },
        );
        state = isa.value_barrier(frame!(isa, sum.state()));
        let mut batch = batches.get(i);
        let input = registers::load(isa, batch.get_in());
        registers::store(isa, keystream.end(states, input), batch.get_out());
    }
    powers.store_state(state)
}
