//! Sealing a message that needs no batch, where the batches are [`Mixed`](crate::chacha20::mixed::Mixed).
//!
//! Its keystream goes from the registers straight into the text, so there is no buffer to clear and wipe.
//! An open needs that buffer, since Poly1305 must read the ciphertext before it is overwritten.

use super::{xor_block, xor_bytes};
use crate::chacha20::{BLOCK_LEN, Seed, rows};
use crate::mode::{self, Message, Primitives, Text};
use crate::poly1305::{Poly1305, columns::Columns};
use bitlane_simd::{Block, Shuffle, ShuffleMethods, frame, unroll};
use bitlane_support::authenticated::Call;

/// From this length on, associated data is faster in [`lanes`](crate::poly1305::lanes).
const MAX_AAD_LEN: usize = 512;

/// A message that passes [`Self::admits`].
pub struct ShortSeal<'a>(pub Message<'a>);

impl ShortSeal<'_> {
    /// Whether this is a seal of up to five blocks, whose associated data is short too.
    #[inline(always)]
    pub fn admits(message: &Message<'_>) -> bool {
        message.call == Call::Seal
            && (1..=5 * BLOCK_LEN).contains(&message.text.len())
            && message.aad.len() < MAX_AAD_LEN
    }
}

impl ShuffleMethods for ShortSeal<'_> {
    type Output = Block;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Block {
        // With the direction a constant, no code is left for opening.
        let (call, mut message) = (Call::Seal, self.0);
        let (key, nonce, text) = (message.key, message.nonce, message.text.reborrow());
        // Block 0 gives Poly1305's key, so the text starts at block 1.
        let seed = Seed {
            key,
            counter: 1,
            nonce,
        };
        let whole = (text.len() - 1) / BLOCK_LEN;
        let (body, last) = text.split_at(whole * BLOCK_LEN);
        let [first, keystream] = match whole {
            0 => frame!(isa, encrypt::<I, 0>(isa, seed, body)),
            1 => frame!(isa, encrypt::<I, 1>(isa, seed, body)),
            2 => frame!(isa, encrypt::<I, 2>(isa, seed, body)),
            3 => frame!(isa, encrypt::<I, 3>(isa, seed, body)),
            _ => frame!(isa, encrypt::<I, 4>(isa, seed, body)),
        };
        if last.len() == BLOCK_LEN {
            xor_block(isa, &keystream, last);
        } else {
            // Only this copy is indexed at run time, so only it must be in memory.
            xor_bytes(isa, &{ keystream }, last);
        }
        mode::crypt(
            &mut Encrypted([first[0], first[1]]),
            Message { call, ..message },
        )
    }

    #[inline(always)]
    fn portable(self) -> Block {
        self.0.portable()
    }
}

/// Encrypts the `N` blocks of `text`. Returns block 0 of the keystream, and the block after the text's.
#[inline(always)]
fn encrypt<I: Shuffle, const N: usize>(isa: I, seed: Seed<'_>, text: Text<'_>) -> [[Block; 4]; 2] {
    let mut keystream = [[Block::default(); 4]; 6];
    let layout = rows::Layout::default();
    rows::keystream(isa, seed, layout, N + 2, keystream.as_flattened_mut());
    let mut text = text.split_at(N * BLOCK_LEN).0;
    unroll!(for i in 0..4 {
        if i < N {
            let block = text.reborrow().split_at(i * BLOCK_LEN).1;
            xor_block(isa, &keystream[1 + i], block);
        }
    });
    [keystream[0], keystream[N + 1]]
}

/// What is left to do once the text is encrypted: Poly1305, under this one-time key.
struct Encrypted([Block; 2]);

impl Primitives for Encrypted {
    type Poly1305 = Columns;

    #[inline(always)]
    fn one_time_key(&mut self, _: Call, _: Seed<'_>, _: usize) -> [Block; 2] {
        self.0
    }

    #[inline(always)]
    fn apply_keystream(&self, _: Seed<'_>, _: Text<'_>) {}

    #[inline(always)]
    fn absorb(&self, poly1305: &mut Columns, blocks: &[Block]) {
        poly1305.absorb(blocks);
    }
}
