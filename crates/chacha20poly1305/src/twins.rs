//! For the firmware's tests: each routine in assembly beside its portable twin.

use crate::chacha20::words;
use crate::poly1305::{Poly1305, clamp, limbs32::Limbs32, products};
use aead::inout::InOutBuf;
use bitlane_simd::{Block, leaves};

/// Runs both on arguments made from `input`, and gives their results to `same`.
pub fn compare(input: &[u8; 256], same: &mut dyn FnMut(&[u8], &[u8])) {
    let words = input.as_chunks().0;
    let word = |i: usize| u32::from_le_bytes(words[i]);

    if let Some(routine) = leaves::chacha20::ENCRYPT {
        // The key and the nonce are a byte out of step, so that one of them has an odd address.
        let (key, nonce) = (&input.as_chunks().0[1], &input[1..].as_chunks().0[0]);
        for len in [0, 1, 63, 64, 145] {
            let [mut ours, mut twins] = [[0; 146]; 2];
            for (encrypt, output) in [(routine, &mut ours), (words::encrypt_in_rust, &mut twins)] {
                let text = InOutBuf::new(&input[101..][..len], &mut output[..len]);
                encrypt(key, word(4), nonce, text.expect("the lengths are equal"));
            }
            same(&ours, &twins);
        }
    }

    if let Some(routine) = leaves::poly1305::ABSORB {
        let blocks = Block::slice_as_chunks(&input[21..]).0;
        for top in [0, 4] {
            let mut ours = Limbs32::new(&clamp(&blocks[0]));
            ours.h = [word(0), word(1), word(2), word(3), top];
            let mut twins = ours.clone();
            for blocks in [&[], &blocks[1..2], &blocks[2..4]] {
                routine(&mut ours.h, &ours.r, Block::cast_slice_to_core(blocks));
                twins.absorb_by(blocks, products::for_this_target);
                // The two may leave different numbers that are equal modulo p.
                let s = &Block::default();
                same(&ours.finish(s), &twins.finish(s));
            }
        }
    }
}
