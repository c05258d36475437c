//! A long message has its GHASH between the rounds of its counter blocks, so that the units for AES
//! and for multiplication work at once.
//!
//! The number of rounds and the direction are run-time values, so each backend has one copy of this.

use super::keystream::Keystream;
use crate::ghash::powers::{Powers, SHORTEST_WIDEST, WidestTable};
use crate::ghash::{HashKey, batch::Batch, length_block};
use crate::mode::{Message, first_counter};
use aead::inout::InOutBuf;
use bitlane_simd::{Aligned, Block, Isa, Narrow, carryless::Carryless, frame, outline, registers};
use bitlane_support::authenticated::Call;

/// Encrypts or decrypts, and returns the whole tag.
#[inline(always)]
pub fn crypt<C: Carryless>(
    isa: C,
    round_keys: &[Aligned],
    hash: &HashKey,
    message: &mut Message<'_>,
) -> Block {
    let (call, ad, mut buffer) = (message.call, message.ad, message.buffer.reborrow());
    let first = isa.load_le(first_counter(hash, message.nonce));
    let powers = Powers::new(isa, &hash.table);
    let mut keystream = Keystream::new(isa, round_keys, first);
    let mut state = isa.zero();
    if !ad.is_empty() {
        state = powers.absorb(state, ad, None);
    }

    let is_long = const { C::Widest::BLOCKS > C::BLOCKS } && buffer.len() >= SHORTEST_WIDEST;
    let width = if is_long {
        C::Widest::BLOCKS
    } else {
        C::BLOCKS
    };
    let (len, batch_len) = (buffer.len(), 8 * 16 * width);
    let (done, mut hashed) = (len & !(batch_len - 1), 0);
    if done > 0 {
        let batches = buffer.reborrow().into_chunks().0;
        let (before, kind) = (isa.block(state, 0), (call, message.nonce.len() == 12));
        state = isa.widen(if is_long {
            outline!(isa, {
                let table = &mut WidestTable::default();
                stitch(
                    keystream.widest(),
                    powers.widest(table),
                    before,
                    kind,
                    batches,
                )
            })
        } else {
            outline!(isa, stitch(keystream, powers, before, kind, batches))
        });
        keystream.advance(done / 16);
        hashed = done - usize::from(call == Call::Seal) * batch_len;
    }

    let [mask] = keystream.finish([keystream.begin(isa.reverse_bytes(first))], [isa.zero()]);
    let lengths = Some(length_block(ad.len(), len));
    if call == Call::Open {
        state = powers.absorb(state, &buffer.get_in()[hashed..], lengths);
    }
    frame!(isa, keystream.add_to(buffer.reborrow().split_at(done).1));
    if call == Call::Seal {
        state = powers.absorb(state, &buffer.get_out()[hashed..], lengths);
    }
    isa.to_block(isa.reverse_bytes(state) ^ mask)
}

/// Encrypts or decrypts the whole batches of `blocks`, and returns the new state.
///
/// Sealing can only hash the batch before, and so leaves the last one to the caller.
#[inline(always)]
fn stitch<C: Carryless, const N: usize>(
    keystream: Keystream<'_, C>,
    powers: Powers<'_, C, N>,
    state: Narrow<C>,
    (call, usual_nonce): (Call, bool),
    blocks: InOutBuf<'_, '_, Block>,
) -> Narrow<C> {
    let (isa, mut state) = (powers.isa, powers.isa.widen(state));
    // As copies, which a store to the output cannot alias, the keys are free to stay in registers.
    let (copies, mut keystream) = (*keystream.last_keys, keystream);
    if C::HAS_32_REGISTERS {
        keystream.last_keys = &copies;
    }
    let mut batches = blocks.into_chunks::<C::EightRegisters>().0;
    let lag = usize::from(call == Call::Seal);
    if call == Call::Seal {
        let (states, mut first) = (keystream.next::<8>(), batches.get(0));
        let output = frame!(
            isa,
            keystream.finish(states, registers::load(isa, first.get_in()))
        );
        registers::store(isa, output, first.get_out());
    }
    for i in lag..batches.len() {
        let ciphertext = match call {
            Call::Seal => &batches.get_out()[i - 1],
            Call::Open => &batches.get_in()[i],
        };
        let mut hash = Batch::new(powers, state, ciphertext);
        let mut states = if usual_nonce && C::BLOCKS < 4 {
            keystream.next_usual_batch()
        } else {
            keystream.next()
        };
        keystream.rounds(
            &mut states,
            #[inline(always)]
            |step| state = frame!(isa, hash.step(step)),
        );
        let mut batch = batches.get(i);
        let input = registers::load(isa, batch.get_in());
        registers::store(isa, keystream.end(states, input), batch.get_out());
    }
    isa.block(state, 0)
}
