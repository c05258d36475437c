//! Chains without AES instructions, where a call costs little beside the rounds.

use bitlane_simd::{Block, Block128, Portable, unroll};
use bitlane_support::seam::{Chain, Chains, Encrypt128, Feedback128, KeyOf};

/// An AES-128 key that only encrypts.
pub type Key = KeyOf<bitlane_aes::Aes128Enc>;

/// The blocks that fill a bitsliced batch in vectors.
pub const LANES: usize = 8;

/// The chains of a single message.
#[inline(always)]
pub fn chains(key: &Key) -> impl Feedback128 {
    Chains {
        isa: Portable,
        one: Software::<1>(key),
        two: Software::<2>(key),
    }
}

/// `N` blocks in their plain form.
#[derive(Clone, Copy)]
pub struct Software<'a, const N: usize>(pub &'a Key);

impl<const N: usize> Chain for Software<'_, N> {
    type State = [Block128; N];
    const WIDTH: usize = N;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> Self::State {
        let mut state = [Block128::ZERO; N];
        unroll!(for i in 0..N {
            state[i] = blocks[i].into();
        });
        state
    }

    #[inline(always)]
    fn unpack(self, state: Self::State, blocks: &mut [Block]) {
        unroll!(for i in 0..N {
            blocks[i] = state[i].into();
        });
    }

    #[inline(always)]
    fn xor(self, mut a: Self::State, b: Self::State) -> Self::State {
        unroll!(for i in 0..N {
            a[i] ^= b[i];
        });
        a
    }

    #[inline(always)]
    fn encrypt(self, mut state: Self::State) -> Self::State {
        match Block128::as_blocks_mut(&mut state) {
            [block] => self.0.encrypt_one(block),
            blocks => self.0.encrypt(blocks.into()),
        }
        state
    }
}
