//! Many blocks in one call, with a tweak each.

use super::{Entry, filler};
use crate::Job;
use bitlane::cipher::inout::NotEqualError;
use bitlane::cipher::{Block, KeyInit, Tweak};
use bitlane::skinny::TweakBlocks;
use std::hint::black_box;

type Call<C> = fn(&C, &[Tweak<C>], &mut [Block<C>]) -> Result<(), NotEqualError>;

impl<C: KeyInit + TweakBlocks + 'static> Entry<'_, C> {
    /// `encrypt-many` and `decrypt-many`. The length is that of the blocks, without their tweaks.
    pub fn tweak_blocks(self) -> Self {
        self.on_tweaked_blocks("encrypt-many", C::encrypt_blocks)
            .on_tweaked_blocks("decrypt-many", C::decrypt_blocks)
    }

    fn on_tweaked_blocks(self, name: &'static str, call: Call<C>) -> Self {
        self.operation(name, C::block_size(), move |cipher, length| {
            let mut bytes = filler(length);
            let tweak = |i| Tweak::<C>::from_fn(|j| (i + j) as u8);
            let tweaks: Vec<_> = (0..length / C::block_size()).map(tweak).collect();
            Job::repeating(move || {
                let (blocks, _) = Block::<C>::slice_as_chunks_mut(&mut bytes);
                call(black_box(&cipher), black_box(&tweaks), black_box(blocks))
                    .expect("each block has a tweak");
            })
        })
    }
}
