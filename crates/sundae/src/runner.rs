//! What the mode asks of the block cipher `E`, for one message or for several at once.

use aead::inout::InOutBuf;
use bitlane_simd::{Block, Block128};
use bitlane_support::seam::Feedback128;

/// Runs a chain of encryptions for each message. Each method takes an input for each message, and
/// returns a block for each.
pub trait Runner {
    /// `E(X)`.
    fn encrypt(&mut self, inputs: impl Iterator<Item = Block128>) -> &[Block128];

    /// [`Feedback128::cbc_mac`].
    fn cbc_mac<'a>(&mut self, inputs: impl Iterator<Item = (Block128, &'a [Block])>)
    -> &[Block128];

    /// [`Feedback128::ofb`].
    fn ofb<'a>(
        &mut self,
        inputs: impl Iterator<Item = (Block128, InOutBuf<'a, 'a, Block>)>,
    ) -> &[Block128];
}

/// The runner for a single message.
pub struct Alone<'a, C> {
    cipher: &'a C,
    output: [Block128; 1],
}

impl<'a, C> Alone<'a, C> {
    #[inline(always)]
    pub fn new(cipher: &'a C) -> Self {
        let output = [Block128::ZERO];
        Self { cipher, output }
    }
}

impl<C: Feedback128> Runner for Alone<'_, C> {
    #[inline(always)]
    fn encrypt(&mut self, mut inputs: impl Iterator<Item = Block128>) -> &[Block128] {
        let x = inputs.next().expect("there is one message");
        self.output = [self.cipher.cbc_mac(x, &[])];
        &self.output
    }

    #[inline(always)]
    fn cbc_mac<'a>(
        &mut self,
        mut inputs: impl Iterator<Item = (Block128, &'a [Block])>,
    ) -> &[Block128] {
        let (first, rest) = inputs.next().expect("there is one message");
        self.output = [self.cipher.cbc_mac(first, rest)];
        &self.output
    }

    #[inline(always)]
    fn ofb<'a>(
        &mut self,
        mut inputs: impl Iterator<Item = (Block128, InOutBuf<'a, 'a, Block>)>,
    ) -> &[Block128] {
        let (iv, data) = inputs.next().expect("there is one message");
        self.output = [self.cipher.ofb(iv, data)];
        &self.output
    }
}
