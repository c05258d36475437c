//! An expanded key, and the steps of a message under it.

use crate::backend::{compact, pipelined, staged};
use crate::lengths::{self, Position};
use crate::mask::times_3;
use crate::state::{Body, Chain, Header, LastPiece, State};
use aead::{Key, KeySizeUser, consts::U16};
use bitlane_aes::internal::{AesKey, Engine, Job};
use bitlane_simd::{AesIsa, Aligned, Block, Cursors, Decrypt, Direction, Encrypt, Isa, SMALL_CORE};
use bitlane_support::{
    init::KeyCore,
    partial::body_blocks,
    secret::{Secret, Zero},
    verdict::Choice,
};
use core::marker::PhantomData;

#[derive(Clone)]
pub struct ColmKey {
    aes: AesKey<11, true>,
    /// `L`, `3 * L` and `3 * 3 * L`, where `L` is the encryption of zero. The masks of the message,
    /// the associated data and the wire start from them.
    first_masks: [Aligned; 3],
}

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
        lengths::LIMIT - 1
    };

    #[inline(always)]
    pub const fn wire_len(message_len: usize) -> Option<usize> {
        if message_len as u64 > Self::MAX_MESSAGE_LEN {
            return None;
        }
        lengths::wire_len(Self::TAU, message_len)
    }

    #[inline(always)]
    pub const fn message_len(wire_len: usize) -> Option<usize> {
        match lengths::message_len(Self::TAU, wire_len) {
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
        let (aes, first_masks) = (AesKey::blank(isa), Zero::ZERO);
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

struct FirstMasks;

impl Job for FirstMasks {
    type Output = [Aligned; 3];

    #[inline(always)]
    fn run<E: Engine>(self, engine: E) -> [Aligned; 3] {
        let isa = engine.isa().narrow();
        let l = engine.one::<Encrypt>(isa.zero());
        [
            isa.to_aligned(l),
            isa.to_aligned(times_3(l)),
            isa.to_aligned(times_3(times_3(l))),
        ]
    }
}

impl ColmKey {
    fn expand(&mut self, key: &[u8; 16]) {
        self.aes.expand(key.into());
        self.first_masks = self.aes.with_engine(FirstMasks);
    }

    /// Seals a whole message, and returns the last 16 bytes of the wire. `data` takes the others.
    pub fn seal(&self, tau: usize, nonce: &[u8; 8], ad: &[u8], data: &mut Cursors<'_>) -> Block {
        let mut header = self.header(tau, nonce, ad);
        self.shorten(&mut header);
        self.seal_to_end(&mut self.first_state(tau), Some(&header), data)
    }

    /// Opens a whole wire, of which `tag` is the last 16 bytes. The output is not yet fit to be seen.
    pub fn open(
        &self,
        tau: usize,
        nonce: &[u8; 8],
        ad: &[u8],
        data: &mut Cursors<'_>,
        tag: &Block,
    ) -> Choice {
        let mut header = self.header(tau, nonce, ad);
        self.shorten(&mut header);
        self.open_to_end(&mut self.first_state(tau), Some(&header), data, tag)
    }

    /// The state after the nonce and the associated data.
    pub fn start(&self, tau: usize, nonce: &[u8; 8], ad: &[u8]) -> State {
        let mut state = self.first_state(tau);
        let mut header = self.header(tau, nonce, ad);
        self.shorten(&mut header);
        self.absorb(&mut state, &header);
        state
    }

    /// Seals `blocks` body blocks, and the tags that fall after any of them.
    pub fn seal_body(&self, state: &mut State, data: &mut Cursors<'_>, blocks: usize) {
        self.transform::<Encrypt>(state, None, data, blocks, None);
    }

    /// Opens `blocks` body blocks, and checks the tags that fall after any of them.
    pub fn open_body(&self, state: &mut State, data: &mut Cursors<'_>, blocks: usize) -> Choice {
        self.transform::<Decrypt>(state, None, data, blocks, None);
        state.chain.is_authentic()
    }

    /// [`Self::seal`] for what is left of a message.
    #[inline(always)]
    pub fn seal_to_end(
        &self,
        state: &mut State,
        header: Option<&Header<'_>>,
        data: &mut Cursors<'_>,
    ) -> Block {
        let len = data.input().len();
        let mut last = LastPiece::of(len, Block::default());
        self.transform::<Encrypt>(state, header, data, body_blocks(len), Some(&mut last));
        last.tag
    }

    /// [`Self::open`] for what is left of a wire.
    #[inline(always)]
    pub fn open_to_end(
        &self,
        state: &mut State,
        header: Option<&Header<'_>>,
        data: &mut Cursors<'_>,
        tag: &Block,
    ) -> Choice {
        let len = data.output().len();
        let mut last = LastPiece::of(len, *tag);
        self.transform::<Decrypt>(state, header, data, body_blocks(len), Some(&mut last));
        state.chain.is_authentic()
    }

    #[inline(always)]
    fn first_state(&self, tau: usize) -> State {
        let [message_mask, _, wire_mask] = self.first_masks;
        let chain = Secret::new(Chain {
            message_mask,
            wire_mask,
            ..Chain::ZERO
        });
        State {
            chain,
            position: Position::start(tau),
        }
    }

    #[inline(always)]
    fn header<'a>(&'a self, tau: usize, nonce: &'a [u8; 8], ad: &'a [u8]) -> Header<'a> {
        // The interval in 16 bits, then the bits in an intermediate tag. COLM0 has neither.
        let tag_bits = if tau == 0 { 0 } else { 128 };
        let parameters = u64::from_le_bytes([0, tau as u8, tag_bits, 0, 0, 0, 0, 0]);
        let first_mask = &self.first_masks[1];
        Header {
            nonce,
            parameters,
            first_mask,
            ad,
            mask: *first_mask,
            sum: Aligned::ZERO,
        }
    }

    /// Lets the pipeline take the bulk of long associated data.
    #[inline(always)]
    fn shorten(&self, header: &mut Header<'_>) {
        if header.ad.len() >= pipelined::SHORTEST_AD {
            self.aes.if_stitched(header);
        }
    }

    #[inline(never)]
    fn absorb(&self, state: &mut State, header: &Header<'_>) {
        if SMALL_CORE {
            let data = &mut Cursors::apart(&[], &mut []);
            return compact::finish(&self.aes, false, Some(header), (state, data, 0), None);
        }
        state.chain.w = self.aes.with_engine(staged::Start(header));
    }

    #[inline(always)]
    fn transform<D: Direction>(
        &self,
        state: &mut State,
        mut header: Option<&Header<'_>>,
        data: &mut Cursors<'_>,
        blocks: usize,
        last: Option<&mut LastPiece>,
    ) {
        if SMALL_CORE {
            return compact::finish(&self.aes, D::DECRYPT, header, (state, data, blocks), last);
        }
        let direction = PhantomData::<D>;
        let body = &mut Body {
            state,
            data,
            blocks,
            direction,
        };
        if blocks >= pipelined::SHORTEST_BODY {
            if let Some(header) = header.take() {
                self.absorb(body.state, header);
            }
            self.aes.if_stitched(&mut *body);
        }
        self.aes.with_engine(staged::Finish { header, body, last });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bitlane_simd::Selection;
    use bitlane_support::init::expand;

    const NONCE: &[u8; 8] = b"a nonce.";

    fn run_compact(
        key: &ColmKey,
        (decrypt, tau, ad): (bool, usize, &[u8]),
        data: &mut Cursors<'_>,
        (len, tag): (usize, Block),
    ) -> (Block, bool) {
        let (header, mut state) = (key.header(tau, NONCE, ad), key.first_state(tau));
        let mut last = LastPiece::of(len, tag);
        let body = (&mut state, data, body_blocks(len));
        compact::finish(&key.aes, decrypt, Some(&header), body, Some(&mut last));
        (last.tag, state.chain.is_authentic().into())
    }

    #[test]
    fn the_path_for_microcontrollers_gives_the_same_wire_and_checks_every_byte() {
        let key = expand::<VariantKey<1, true>>(&[7; 16].into(), AesIsa::detect_fastest());
        let key = &key.key;
        let text: [u8; 100] = core::array::from_fn(|i| (i * i + 3) as u8);
        for tau in [0, 1, 2, 3, 127] {
            for len in 0..=text.len() {
                let (message, ad) = (&text[..len], &text[..len * 7 % 50]);
                let tags = body_blocks(len).checked_div(tau).unwrap_or(0);
                let size = len + 16 * tags;
                let (mut expected, mut wire) = ([0; 216], [0; 216]);
                let data = &mut Cursors::apart(message, &mut expected[..size]);
                let expected_tag = key.seal(tau, NONCE, ad, data);
                let data = &mut Cursors::apart(message, &mut wire[..size]);
                let (tag, _) = run_compact(key, (false, tau, ad), data, (len, Block::default()));
                assert_eq!((wire, tag), (expected, expected_tag), "{tau} {len}");

                wire[size..][..16].copy_from_slice(&tag);
                let open = |wire: &[u8; 216]| {
                    let mut opened = [0; 100];
                    let tag = Block::try_from(&wire[size..][..16]).unwrap();
                    let data = &mut Cursors::apart(&wire[..size], &mut opened[..len]);
                    let (_, authentic) = run_compact(key, (true, tau, ad), data, (len, tag));
                    authentic.then_some(opened)
                };
                assert_eq!(&open(&wire).unwrap()[..len], message);
                for place in 0..size + 16 {
                    let mut changed = wire;
                    changed[place] ^= 1;
                    assert!(open(&changed).is_none(), "{tau} {len} {place}");
                }
            }
        }
    }
}
