//! For the firmware's tests: each routine in assembly beside its portable twin.

use crate::{backend::bitsliced::Bitsliced, key_schedule::key_expansion};
use bitlane_simd::leaves::aes::{Cipher, DECRYPT, ENCRYPT, SUB_WORD, TAKES_PLAIN_KEYS};
use bitlane_simd::{Aligned, Block, Decrypt, Direction, Encrypt};
use bitlane_support::aes::RoundKeys;
use bitlane_support::aes::fixsliced::{Slicing, Words, sub_word};
use bitlane_support::block::Kernel;
use cipher::InOutBuf;

/// Runs both on arguments made from `input`, and gives their results to `same`.
pub fn compare(input: &[u8; 256], same: &mut dyn FnMut(&[u8], &[u8])) {
    if let Some(routine) = SUB_WORD {
        // These words hold every byte once.
        for first in (0..=255).step_by(4) {
            let word = u32::from_le_bytes([0, 1, 2, 3].map(|i| (first + i) ^ input[0]));
            same(&routine(word).to_le_bytes(), &sub_word(word).to_le_bytes());
        }
    }
    if let Some(routine) = ENCRYPT {
        each_key_size::<Encrypt>(routine, input, same);
    }
    if let Some(routine) = DECRYPT {
        each_key_size::<Decrypt>(routine, input, same);
    }
}

fn each_key_size<D: Direction>(routine: Cipher, input: &[u8], same: &mut dyn FnMut(&[u8], &[u8])) {
    one_key_size::<D, 11>(routine, input, same);
    one_key_size::<D, 13>(routine, input, same);
    one_key_size::<D, 15>(routine, input, same);
}

fn one_key_size<D: Direction, const KEYS: usize>(
    routine: Cipher,
    input: &[u8],
    same: &mut dyn FnMut(&[u8], &[u8]),
) {
    let (key, text) = input.split_at(4 * (KEYS - 7));
    let (mut plain, mut stored) = ([Aligned::ZERO; KEYS], RoundKeys::<KEYS>::BLANK);
    key_expansion(key, sub_word, &mut plain);
    Words.store_round_keys(&plain, stored.planes_mut());
    let (slicing, keys) = (Words, stored.any_size().planes());

    // An odd number of blocks, so that one is left over from the pairs.
    let blocks = &Block::slice_as_chunks(text).0[..5];
    let [mut result, mut twin] = [[Block::default(); 5]; 2];
    let routine_keys = if TAKES_PLAIN_KEYS { &plain } else { keys };
    let onto = |output| InOutBuf::new(blocks, output).expect("the lengths are equal");
    routine(Aligned::as_arrays(routine_keys), onto(&mut result));
    Bitsliced { slicing, keys }.many::<D>(onto(&mut twin));
    same(
        Block::slice_as_flattened(&result),
        Block::slice_as_flattened(&twin),
    );
}
