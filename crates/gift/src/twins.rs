//! For the firmware's tests: each routine in assembly beside its portable twin.

use crate::backend::fixsliced::rounds;
use crate::backend::lanes::{Lanes, OneLane};
use crate::variant::Bits128;
use bitlane_simd::leaves::gift::{ENCRYPT, RoundKeys};
use bitlane_simd::{Block, Encrypt};
use core::array::from_fn;

/// Runs both on arguments made from `input`, and gives their results to `same`.
pub fn compare(input: &[u8; 256], same: &mut dyn FnMut(&[u8], &[u8])) {
    let Some(encrypt) = ENCRYPT else { return };
    let word = |start: usize| u32::from_le_bytes(from_fn(|i| input[start + i]));
    // The words overlap, since the round keys are longer than the input.
    let keys: RoundKeys = from_fn(|round| [word(6 * round), word(6 * round + 3)]);
    let mut block = from_fn(|i| input[240 + i]);

    let mut twin = [Block::from(block)];
    let mut state = OneLane.load_blocks(&twin);
    rounds::<Bits128, Encrypt, _, _>(OneLane, &keys, &mut state);
    OneLane.store_blocks(state, &mut twin);

    encrypt(&mut block, &keys);
    same(&block, &twin[0]);
}
