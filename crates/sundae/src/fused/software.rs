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
    type State = [Block; N];
    const WIDTH: usize = N;

    #[inline(always)]
    fn pack(self, blocks: &[Block]) -> [Block; N] {
        blocks.as_chunks().0[0]
    }

    #[inline(always)]
    fn unpack(self, state: [Block; N], blocks: &mut [Block]) {
        blocks[..N].copy_from_slice(&state);
    }

    #[inline(always)]
    fn xor(self, mut a: [Block; N], b: [Block; N]) -> [Block; N] {
        unroll!(for i in 0..N {
            a[i] = (Block128::from(a[i]) ^ b[i].into()).into();
        });
        a
    }

    #[inline(always)]
    fn encrypt(self, mut state: [Block; N]) -> [Block; N] {
        match &mut state[..] {
            [block] => self.0.encrypt_one(block),
            blocks => self.0.encrypt(blocks.into()),
        }
        state
    }
}
