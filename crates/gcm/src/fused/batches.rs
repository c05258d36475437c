//! Whole batches, with GHASH *stitched* between the rounds of AES, so that the units for AES and for
//! multiplication work at once.

use super::keystream::Keystream;
use crate::ghash::{powers::Powers, sum::Sum};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Block128, carryless::Carryless, frame, registers};
use bitlane_support::authenticated::Call;

/// Encrypts or decrypts the whole batches of `blocks`, and continues GHASH from `y` over their
/// ciphertext.
///
/// While a seal encrypts one batch it can only hash the one before, so it leaves the last unhashed.
#[inline(always)]
pub fn stitch<C: Carryless, const N: usize>(
    call: Call,
    keystream: Keystream<'_, C>,
    count_is_2: bool,
    powers: Powers<'_, C, N>,
    y: Block128,
    blocks: InOutBuf<'_, '_, Block>,
) -> Block128 {
    let (isa, mut state) = (powers.isa, powers.load_state(y));
    // LLVM keeps the keys in registers only if no store to the output can alias them. So copy them.
    let (copies, mut keystream) = (*keystream.last_keys, keystream);
    if C::HAS_32_REGISTERS {
        keystream.last_keys = &copies;
    }
    let mut batches = blocks.into_chunks::<C::EightRegisters>().0;
    if call == Call::Seal {
        let (states, mut first) = (keystream.next::<8>(), batches.get(0));
        let output = frame!(
            isa,
            keystream.finish(states, registers::load(isa, first.get_in()))
        );
        registers::store(isa, output, first.get_out());
    }
    for i in usize::from(call == Call::Seal)..batches.len() {
        let ciphertext = match call {
            Call::Seal => &batches.get_out()[i - 1],
            Call::Open => &batches.get_in()[i],
        };
        let ciphertext = &ciphertext[..8 * C::BLOCKS];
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
                    let blocks = &ciphertext[round * C::BLOCKS..];
                    frame!(
                        isa,
                        sum.add_two(state, blocks, powers.down_from(blocks.len()))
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
