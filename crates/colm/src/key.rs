//! An expanded key, and the choice of code for each part of a message under it.

use crate::fused::{AesKey, inlined, long_ad, pipeline};
use crate::mode::{self, FirstMasks, Header, State};
use aead::{Key, KeySizeUser, consts::U16};
use bitlane_simd::{AesIsa, Block, Cursors, Decrypt, Direction, Encrypt};
use bitlane_support::aes::instructions::Fused;
use bitlane_support::{init::KeyCore, partial::body_blocks, secret::Secret, verdict::Choice};
use core::marker::PhantomData;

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

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        let _ = Self::TAU;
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

    /// Seals a whole message, and returns the last 16 bytes of the wire. `data` takes the others.
    pub fn seal(&self, tau: usize, nonce: &[u8; 8], ad: &[u8], data: &mut Cursors<'_>) -> Block {
        let state = &mut self.new_state(tau);
        self.absorb(state, nonce, ad);
        self.seal_rest(state, data)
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
    ) -> Choice {
        let state = &mut self.new_state(tau);
        self.absorb(state, nonce, ad);
        self.open_rest(state, data, tag)
    }

    /// The state after the nonce and the associated data.
    pub fn start(&self, tau: usize, nonce: &[u8; 8], ad: &[u8]) -> Secret<State> {
        let mut state = self.new_state(tau);
        self.absorb(&mut state, nonce, ad);
        state
    }

    /// Seals `blocks` body blocks, and the tags that fall after any of them.
    pub fn seal_body(&self, state: &mut State, data: &mut Cursors<'_>, blocks: usize) {
        let left = self.run_pipeline::<Encrypt>(state, data, blocks);
        state.seal_body(&self.aes, data, left);
    }

    /// Opens `blocks` body blocks, and checks the tags that fall after any of them.
    pub fn open_body(&self, state: &mut State, data: &mut Cursors<'_>, blocks: usize) -> Choice {
        let left = self.run_pipeline::<Decrypt>(state, data, blocks);
        state.open_body(&self.aes, data, left);
        state.checks.passed()
    }

    /// [`Self::seal`] for what is left of a message.
    pub fn seal_rest(&self, state: &mut State, data: &mut Cursors<'_>) -> Block {
        let (aes, blocks) = (&self.aes, body_blocks(data.input().len()));
        let left = self.run_pipeline::<Encrypt>(state, data, blocks);
        if left <= state.position.blocks_without_tag()
            && let Some(tag) = (inlined::Seal { aes, state, data }).try_on(aes.selection())
        {
            return tag.into();
        }
        seal_through_seam(aes, state, data)
    }

    /// [`Self::open`] for what is left of a wire.
    pub fn open_rest(&self, state: &mut State, data: &mut Cursors<'_>, tag: &Block) -> Choice {
        let (aes, blocks) = (&self.aes, body_blocks(data.output().len()));
        let left = self.run_pipeline::<Decrypt>(state, data, blocks);
        if left <= state.position.blocks_without_tag()
            && let Some(checks) = (inlined::Open {
                aes,
                state,
                data,
                tag,
            })
            .try_on(aes.selection())
        {
            return checks.passed();
        }
        open_through_seam(aes, state, data, tag)
    }

    #[inline(always)]
    fn new_state(&self, tau: usize) -> Secret<State> {
        Secret::new(State::new(&self.first_masks, tau))
    }

    #[inline(always)]
    fn absorb(&self, state: &mut State, nonce: &[u8; 8], ad: &[u8]) {
        let (aes, isa) = (&self.aes, self.aes.selection());
        let header = &mut Header::new(&self.first_masks, state.position.tau, nonce, ad);
        if ad.len() >= long_ad::SHORTEST {
            long_ad::Absorb { aes, state, header }.try_on(isa);
        }
        if (inlined::Absorb { aes, state, header })
            .try_on(isa)
            .is_none()
        {
            absorb_through_seam(aes, state, header);
        }
    }

    /// Lets the pipeline take what it can of `blocks` body blocks, and returns the number left.
    #[inline(always)]
    fn run_pipeline<D: Direction>(
        &self,
        state: &mut State,
        data: &mut Cursors<'_>,
        blocks: usize,
    ) -> usize {
        if blocks < pipeline::SHORTEST {
            return blocks;
        }
        let body = pipeline::Body {
            aes: &self.aes,
            state,
            data,
            blocks,
            direction: PhantomData::<D>,
        };
        body.try_on(self.aes.selection()).unwrap_or(blocks)
    }
}

// These three are the mode as it runs without AES instructions. Out of line, they are compiled once.

#[inline(never)]
fn absorb_through_seam(aes: &AesKey, state: &mut State, header: &Header<'_>) {
    state.absorb(aes, header);
}

#[inline(never)]
fn seal_through_seam(aes: &AesKey, state: &mut State, data: &mut Cursors<'_>) -> Block {
    state.seal(aes, data).into()
}

#[inline(never)]
fn open_through_seam(
    aes: &AesKey,
    state: &mut State,
    data: &mut Cursors<'_>,
    tag: &Block,
) -> Choice {
    state.open(aes, data, (*tag).into());
    state.checks.passed()
}
