//! The seam for modes with feedback, where each encryption waits for the one before.
//!
//! Only latency counts there. So the loops stay in the cipher's inner form, and convert only what
//! they take in or give out.

use bitlane_simd::{Block, Block128, Isa, SMALL_CORE, frame, outline};
use cipher::{InOut, InOutBuf};

/// A keyed cipher `E` with blocks of 128 bits, in the modes CBC-MAC and OFB.
pub trait Feedback128 {
    /// The CBC-MAC of `first || rest`: `V = E(first)`, and then `V = E(V ^ B)` for each block `B`.
    fn cbc_mac(&self, first: Block128, rest: &[Block]) -> Block128;

    /// XORs the keystream `E(iv), E(E(iv)), ..` into `data`, and returns its next block.
    fn ofb(&self, iv: Block128, data: InOutBuf<'_, '_, Block>) -> Block128;

    /// [`Self::ofb`], and [`Self::cbc_mac`] of its output. A cipher may run both chains at once.
    #[inline]
    fn ofb_and_cbc_mac(
        &self,
        iv: Block128,
        first: Block128,
        data: InOutBuf<'_, '_, Block>,
    ) -> [Block128; 2] {
        ofb_then_cbc_mac(self, iv, first, data)
    }

    /// [`Self::cbc_mac`] with the result in place of `first`. A small core cannot afford to move blocks.
    #[inline]
    fn cbc_mac_in_place(&self, first: &mut Block128, rest: &[Block]) {
        *first = self.cbc_mac(*first, rest);
    }

    /// [`Self::ofb`] with the result in place of `iv`.
    #[inline]
    fn ofb_in_place(&self, iv: &mut Block128, data: InOutBuf<'_, '_, Block>) {
        *iv = self.ofb(*iv, data);
    }
}

/// [`Feedback128::ofb_and_cbc_mac`], one chain after the other.
#[inline]
pub fn ofb_then_cbc_mac(
    cipher: &(impl Feedback128 + ?Sized),
    iv: Block128,
    first: Block128,
    mut data: InOutBuf<'_, '_, Block>,
) -> [Block128; 2] {
    let keystream = cipher.ofb(iv, data.reborrow());
    [keystream, cipher.cbc_mac(first, data.get_out())]
}

/// A keyed cipher on a few blocks, which it holds in the form that its rounds work on.
///
/// Call the methods with the features of its instruction set entered.
pub trait Chain: Copy {
    /// The blocks, in the inner form.
    type State: Copy;
    /// How many blocks of 16 bytes a state holds.
    const WIDTH: usize;

    /// Converts the first [`Self::WIDTH`] blocks to the inner form, and panics if there are fewer.
    fn pack(self, blocks: &[Block]) -> Self::State;

    /// The inverse of [`Self::pack`].
    fn unpack(self, state: Self::State, blocks: &mut [Block]);

    /// The XOR of each block of `a` with its block of `b`.
    fn xor(self, a: Self::State, b: Self::State) -> Self::State;

    /// Encrypts each block.
    fn encrypt(self, state: Self::State) -> Self::State;

    /// [`Self::encrypt`] and then [`Self::xor`], with the least latency.
    #[inline(always)]
    fn encrypt_and_xor(self, state: Self::State, blocks: &[Block]) -> Self::State {
        // Packed first, so that the core has them ready when the rounds end.
        let packed = self.pack(blocks);
        self.xor(self.encrypt(state), packed)
    }

    /// Encrypts the first [`Self::WIDTH`] blocks in their plain form.
    #[inline(always)]
    fn encrypt_blocks(self, blocks: &mut [Block]) {
        self.unpack(self.encrypt(self.pack(blocks)), blocks);
    }
}

/// [`Feedback128`] from a [`Chain`] of one block and one of two. Call it with the features entered.
#[allow(missing_docs)]
pub struct Chains<I, One, Two> {
    pub isa: I,
    pub one: One,
    pub two: Two,
}

/// From this many blocks, it pays to spend one more encryption on letting the keystream get ahead.
const SHORTEST_STAGGERED: usize = 16;

impl<I: Isa, One: Chain, Two: Chain> Feedback128 for Chains<I, One, Two> {
    #[inline(always)]
    fn cbc_mac(&self, first: Block128, rest: &[Block]) -> Block128 {
        let Self { isa, one, .. } = *self;
        let mut state = frame!(isa, one.pack(&[first.into()]));
        for &block in rest {
            state = frame!(isa, one.encrypt_and_xor(state, &[block]));
        }
        frame!(isa, unpack(one, one.encrypt(state))[0])
    }

    #[inline(always)]
    fn ofb(&self, iv: Block128, data: InOutBuf<'_, '_, Block>) -> Block128 {
        let Self { isa, one, .. } = *self;
        let mut state = frame!(isa, one.encrypt(one.pack(&[iv.into()])));
        for block in data {
            // A block is stored during the encryption for the next, so that an in-order core does
            // not wait for it.
            let keystream = state;
            state = frame!(isa, one.encrypt(state));
            xor_into(block, frame!(isa, unpack(one, keystream)[0]));
        }
        frame!(isa, unpack(one, state)[0])
    }

    #[inline(always)]
    fn ofb_and_cbc_mac(
        &self,
        iv: Block128,
        first: Block128,
        data: InOutBuf<'_, '_, Block>,
    ) -> [Block128; 2] {
        if !SMALL_CORE && data.len() >= SHORTEST_STAGGERED {
            return self.staggered(iv, first, data);
        }
        let (mut keystream, mut mac, mut data) = (iv, first, data.into_iter());
        loop {
            let mut both = [keystream.into(), mac.into()];
            frame!(self.isa, self.two.encrypt_blocks(&mut both));
            (keystream, mac) = (both[0].into(), both[1].into());
            match data.next() {
                Some(block) => mac ^= xor_into(block, keystream),
                None => return [keystream, mac],
            }
        }
    }
}

impl<I: Isa, One: Chain, Two: Chain> Chains<I, One, Two> {
    /// [`Feedback128::ofb_and_cbc_mac`] with the keystream a block ahead, so that neither chain
    /// waits while the output is unpacked and packed again.
    #[inline(always)]
    fn staggered(
        &self,
        iv: Block128,
        first: Block128,
        data: InOutBuf<'_, '_, Block>,
    ) -> [Block128; 2] {
        let Self { isa, two, .. } = *self;
        let keystream = self.encrypt_one(iv);
        let mut state = frame!(isa, two.pack(&[keystream.into(), first.into()]));
        for block in data {
            let output = xor_into(block, frame!(isa, unpack(two, state)[0]));
            let addends = [Block128::ZERO.into(), output.into()];
            state = frame!(isa, two.encrypt_and_xor(state, &addends));
        }
        let [keystream, last_input] = frame!(isa, unpack(two, state));
        [keystream, self.encrypt_one(last_input)]
    }

    /// Outlined, so that the first and the last encryption of `staggered` share one copy of the
    /// rounds.
    #[inline(always)]
    fn encrypt_one(&self, block: Block128) -> Block128 {
        let (one, mut blocks) = (self.one, [block.into()]);
        outline!(self.isa, {
            one.encrypt_blocks(&mut blocks);
            blocks[0].into()
        })
    }
}

/// The blocks of a chain of at most two.
#[inline(always)]
fn unpack<C: Chain>(chain: C, state: C::State) -> [Block128; 2] {
    let mut blocks = [Block128::ZERO.into(); 2];
    chain.unpack(state, &mut blocks);
    [blocks[0].into(), blocks[1].into()]
}

/// XORs `keystream` into `block`, and returns the result.
#[inline(always)]
fn xor_into(mut block: InOut<'_, '_, Block>, keystream: Block128) -> Block128 {
    let output = Block128::from(*block.get_in()) ^ keystream;
    *block.get_out() = output.into();
    output
}
