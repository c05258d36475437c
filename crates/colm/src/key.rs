//! An expanded key. Each part of a message goes to [`fused`] if the key has AES instructions, and
//! otherwise to [`mode`] over the seam.

use crate::fused::{self, AesKey, Body};
use crate::mode::{self, FirstMasks, Header, State};
use aead::{Key, KeySizeUser, consts::U16};
use bitlane_simd::leaves::SMALL_FRAMES;
use bitlane_simd::{
    AesIsa, Block, Cursors, Decrypt, Direction, Encrypt, HAS_VECTORS, Portable, guard,
    guard::Stack, outline,
};
use bitlane_support::verdict::{Choice, declassify};
use bitlane_support::{init::KeyCore, partial::body_blocks};
use core::marker::PhantomData;

/// How deep key set-up and every call may go.
pub const STACK: Stack = Stack {
    vectors: 256,
    integers: 4096,
    small_core: if SMALL_FRAMES { 1344 } else { 1792 },
};

/// A key for messages with a tag after every `TAU` blocks, or with none if that is zero. If it is
/// `LIMITED`, it refuses the lengths at which such messages can be forged.
#[derive(Clone)]
pub struct VariantKey<const TAU: usize, const LIMITED: bool> {
    pub key: ColmKey,
}

impl<const TAU: usize, const LIMITED: bool> VariantKey<TAU, LIMITED> {
    pub const TAU: usize = {
        assert!(
            TAU <= 127,
            "COLM can be forged with over 127 blocks between tags"
        );
        TAU
    };

    /// The forgery needs 129 blocks with no check of `W` among them.
    pub const MAX_MESSAGE_LEN: u64 = if TAU == 0 && LIMITED {
        16 * 128
    } else {
        mode::LIMIT - 1
    };

    #[inline(always)]
    pub const fn wire_len(message_len: usize) -> Option<usize> {
        if message_len as u64 > Self::MAX_MESSAGE_LEN {
            return None;
        }
        mode::wire_len(Self::TAU, message_len)
    }

    #[inline(always)]
    pub const fn message_len(wire_len: usize) -> Option<usize> {
        match mode::message_len(Self::TAU, wire_len) {
            Some(len) if len as u64 <= Self::MAX_MESSAGE_LEN => Some(len),
            _ => None,
        }
    }
}

impl<const TAU: usize, const LIMITED: bool> KeySizeUser for VariantKey<TAU, LIMITED> {
    type KeySize = U16;
}

impl<const TAU: usize, const LIMITED: bool> KeyCore for VariantKey<TAU, LIMITED> {
    type Selection = AesIsa;
    const STACK: Stack = STACK;

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let _ = Self::TAU; // Evaluates its assertion, so that a bad interval does not compile.
        let (aes, first_masks) = (AesKey::blank(isa), FirstMasks::BLANK);
        let key = ColmKey { aes, first_masks };
        Self { key }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.key.expand(&key.0);
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.key.aes.selection()
    }
}

/// What all variants share. The interval is a value here, so that its code is compiled once.
///
/// The methods for parts of a message need a guard around them. Those for a whole one have their own.
#[derive(Clone)]
pub struct ColmKey {
    aes: AesKey,
    first_masks: FirstMasks,
}

impl ColmKey {
    fn expand(&mut self, key: &[u8; 16]) {
        self.aes.expand(key.into());
        self.first_masks = FirstMasks::new(&self.aes);
    }

    /// Seals a whole message. `tag` takes the last 16 bytes of the wire, and `data` the others.
    pub fn seal(
        &self,
        tau: usize,
        nonce: &[u8; 8],
        ad: &[u8],
        data: &mut Cursors<'_>,
        tag: &mut Block,
    ) {
        guard!(STACK, {
            let state = &mut self.new_state(tau);
            self.absorb(state, nonce, ad);
            self.seal_rest(state, data, tag);
        });
    }

    /// Opens a whole wire, of which `tag` is the last 16 bytes. The output may be seen only if the
    /// result is true.
    pub fn open(
        &self,
        tau: usize,
        nonce: &[u8; 8],
        ad: &[u8],
        data: &mut Cursors<'_>,
        tag: &Block,
    ) -> bool {
        guard!(STACK, {
            let state = &mut self.new_state(tau);
            self.absorb(state, nonce, ad);
            declassify(self.open_rest(state, data, tag))
        })
    }

    /// The state after the nonce and the associated data.
    pub fn start(&self, tau: usize, nonce: &[u8; 8], ad: &[u8]) -> State {
        let mut state = self.new_state(tau);
        self.absorb(&mut state, nonce, ad);
        state
    }

    /// Seals `blocks` body blocks, and the tags that fall after any of them.
    pub fn seal_body(&self, state: &mut State, data: &mut Cursors<'_>, blocks: usize) {
        if !self.fused::<Encrypt>(state, data, blocks, None) {
            through_seam(|| state.seal_body(&self.aes, data, blocks));
        }
    }

    /// Opens `blocks` body blocks, and checks the tags that fall after any of them.
    pub fn open_body(&self, state: &mut State, data: &mut Cursors<'_>, blocks: usize) -> Choice {
        if !self.fused::<Decrypt>(state, data, blocks, None) {
            through_seam(|| state.open_body(&self.aes, data, blocks));
        }
        state.checks.passed()
    }

    /// [`Self::seal`] for what is left of a message.
    pub fn seal_rest(&self, state: &mut State, data: &mut Cursors<'_>, tag: &mut Block) {
        let blocks = body_blocks(data.input().len());
        if !self.fused::<Encrypt>(state, data, blocks, Some(tag)) {
            through_seam(|| *tag = state.seal(&self.aes, data).into());
        }
    }

    /// [`Self::open`] for what is left of a wire.
    pub fn open_rest(&self, state: &mut State, data: &mut Cursors<'_>, tag: &Block) -> Choice {
        let blocks = body_blocks(data.output().len());
        if !self.fused::<Decrypt>(state, data, blocks, Some(&mut { *tag })) {
            through_seam(|| state.open(&self.aes, data, (*tag).into()));
        }
        state.checks.passed()
    }

    #[inline(always)]
    fn fused<D: Direction>(
        &self,
        state: &mut State,
        data: &mut Cursors<'_>,
        blocks: usize,
        tag: Option<&mut Block>,
    ) -> bool {
        let (aes, direction) = (&self.aes, PhantomData::<D>);
        fused::transform(
            &mut Body {
                aes,
                state,
                data,
                blocks,
                direction,
            },
            tag,
        )
    }

    #[inline(always)]
    fn new_state(&self, tau: usize) -> State {
        State::new(&self.first_masks, tau)
    }

    #[inline(always)]
    fn absorb(&self, state: &mut State, nonce: &[u8; 8], ad: &[u8]) {
        let header = &mut Header::new(&self.first_masks, state.position.tau, nonce, ad);
        if !fused::absorb(&self.aes, state, header) {
            absorb_through_seam(&self.aes, state, header);
        }
    }
}

/// Out of line, so that sealing and opening share it.
#[inline(never)]
fn absorb_through_seam(aes: &AesKey, state: &mut State, header: &Header<'_>) {
    outline!(Portable, state.absorb(aes, header));
}

/// Runs steps of [`mode`], which keep batches of blocks on the stack, and wipes that.
#[inline(always)]
fn through_seam(steps: impl FnOnce()) {
    if HAS_VECTORS {
        outline!(Portable, callee_stack: 2560, steps());
    } else {
        steps();
    }
}
