//! For the firmware's tests: each routine in assembly beside its portable twin.

use crate::ByteOrder::{BigEndian, LittleEndian};
use crate::hash::integers::{ROUTINE, absorb_portably};
use bitlane_simd::Block;

/// Runs both on arguments made from `input`, and gives their results to `same`.
pub fn compare(input: &[u8; 256], same: &mut dyn FnMut(&[u8], &[u8])) {
    let Some(routine) = ROUTINE else { return };
    let integers = Block::slice_as_chunks(input).0;
    let [key, start] = [0, 1].map(|i| LittleEndian.read(integers[i].0));
    for order in [BigEndian, LittleEndian] {
        // Each number of blocks comes with another alignment.
        for count in 0..4 {
            let blocks = &Block::slice_as_chunks(&input[32 + count..]).0[..count];
            let mut y = start;
            routine(
                &mut y,
                &key,
                Block::cast_slice_to_core(blocks),
                order == BigEndian,
            );
            let expected = absorb_portably(key, order, start, blocks);
            same(&y.to_le_bytes(), &expected.to_le_bytes());
        }
    }
}
