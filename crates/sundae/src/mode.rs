//! SUNDAE, as in the specification of SUNDAE-GIFT v1.0, over any block cipher `E`.
//!
//! ```text
//! V = E(flags || 0..)
//! V = absorb(V, N || A)
//! T = absorb(V, M)
//! C = M ^ (E(T) || E(E(T)) || ..)
//! ```
//!
//! `absorb` passes over an empty string. It takes `V = E(V ^ B)` for each block `B` but the last,
//! and then `V = E(`[`end_string`]`(V ^ B))`. The code keeps `X`, the block that is to be encrypted
//! next, in place of `V = E(X)`.
//!
//! Each step goes through a slice of messages: one, or a group from a batch. A small core takes one
//! message of SUNDAE-GIFT through the same steps in [`compact`](crate::compact).

use crate::last_block::{self, add_bytes, body, body_mut};
use crate::runner::{Alone, Runner};
use aead::inout::InOutBuf;
use bitlane_simd::{Block128, HAS_VECTORS, SMALL_CORE, inline_with_vectors};
use bitlane_support::verdict::{Choice, tags_match};
use bitlane_support::{partial, seam::Feedback128};

/// The block that the tag's chain starts from. The *header* is `N || A`.
#[inline(always)]
fn flags(nonce_len: usize, has_header: bool, has_message: bool) -> Block128 {
    let nonce_flags = match nonce_len {
        0 => 0x00,
        8 => 0x10,
        12 => 0x20,
        _ => 0x30,
    };
    let first_byte = u8::from(has_header) << 7 | u8::from(has_message) << 6 | nonce_flags;
    Block128::from_le(first_byte.into())
}

/// `E(flags)` for two cases: one string is empty, and neither is. In the first, the string that is
/// present is the header if the member has a nonce, and otherwise the message. Both blocks are as
/// secret as the key.
#[derive(Clone, Copy)]
pub struct FirstBlocks([Block128; 2]);

impl FirstBlocks {
    pub const BLANK: Self = Self([Block128::ZERO; 2]);

    /// The flags themselves, which are yet to be [encrypted](Self::encrypt).
    #[inline(always)]
    pub fn flags(nonce_len: usize) -> Self {
        let one_string = flags(nonce_len, nonce_len > 0, nonce_len == 0);
        Self([one_string, flags(nonce_len, true, true)])
    }

    #[inline(always)]
    pub fn encrypt(&mut self, cipher: &impl Feedback128) {
        // Without data, this encrypts two blocks at once.
        self.0 = cipher.ofb_and_cbc_mac(self.0[0], self.0[1], (&mut [][..]).into());
    }

    /// Both blocks, for a caller that encrypts them one at a time.
    #[inline(always)]
    pub fn blocks_mut(&mut self) -> &mut [Block128; 2] {
        &mut self.0
    }

    /// Sets up the first `X`, which needs neither the cipher nor the plaintext. Where `E(flags)` is
    /// stored, that takes in the header's first block.
    ///
    /// Returns what is left of the header, and `E(flags)` if the message is the only string.
    #[inline(always)]
    pub fn start<'a>(
        &self,
        x: &mut Block128,
        nonce: &[u8],
        ad: &'a [u8],
        has_message: bool,
    ) -> (&'a [u8], Option<&Block128>) {
        let has_header = !nonce.is_empty() || !ad.is_empty();
        let header = if has_header && has_message || !nonce.is_empty() {
            *x = self.0[usize::from(has_message)];
            begin_string(x, nonce, ad)
        } else {
            *x = flags(0, has_header, has_message);
            ad
        };
        (header, (has_message && !has_header).then_some(&self.0[0]))
    }
}

/// Multiplies by `x` modulo `x^16 + x^5 + x^3 + x + 1`, where byte `i` holds eight coefficients of
/// `x^(15 - i)`. This is not the doubling of CMAC.
#[inline(always)]
#[rustfmt::skip]
fn double(block: &mut Block128) {
    if HAS_VECTORS {
        let [b0, b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15] = block.to_bytes();
        let rotated = [b1, b2, b3, b4, b5, b6, b7, b8, b9, b10, b11, b12, b13, b14, b15, b0];
        let feedback = [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, b0, 0, b0, 0, b0, 0];
        *block = Block128::from_bytes(rotated) ^ Block128::from_bytes(feedback);
        return;
    }
    // In an integer, LLVM would make the feedback by a long multiplication.
    let bytes = block.as_block_mut();
    let b0 = bytes[0];
    let mut carried = b0;
    for byte in bytes.iter_mut().rev() {
        carried = core::mem::replace(byte, carried);
    }
    bytes[10] ^= b0;
    bytes[12] ^= b0;
    bytes[14] ^= b0;
}

/// Ends a string, given `V ^ B` for its last block `B` of `len` bytes. A short block is padded with
/// `80 00 ..` and doubled, and a full one is doubled twice.
#[inline(always)]
fn end_string(sum: &mut Block128, len: usize) {
    inline_with_vectors!({
        if len < 16 {
            last_block::add_padding(sum, len);
            double(sum);
        } else {
            double(sum);
            double(sum);
        }
    })
}

/// Turns `V` into `X`: takes in the last block of `string`, and ends it.
#[inline(always)]
pub fn take_last_block(v: &mut Block128, string: &[u8]) {
    inline_with_vectors!({
        last_block::add(v, string);
        end_string(v, last_block::len(string.len()));
    })
}

/// Turns `V` into `X`: takes in the first block of `nonce || bytes`, and ends the string if that
/// block is its last. Returns the bytes that are left.
#[inline(always)]
pub fn begin_string<'a>(v: &mut Block128, nonce: &[u8], bytes: &'a [u8]) -> &'a [u8] {
    let (head, rest) = bytes.split_at(bytes.len().min(16 - nonce.len()));
    if SMALL_CORE {
        add_bytes(v.as_block_mut(), nonce);
        add_bytes(&mut v.as_block_mut()[nonce.len()..], head);
    } else if nonce.is_empty() {
        *v ^= last_block::read(head);
    } else {
        let head = partial::read(head).wrapping_shl(8 * nonce.len() as u32);
        *v ^= Block128::from_le(partial::read(nonce) | head);
    }
    if rest.is_empty() {
        end_string(v, nonce.len() + head.len());
    }
    rest
}

/// What a seal or an open is given.
pub struct Input<'a> {
    pub first_blocks: &'a FirstBlocks,
    pub nonce: &'a [u8],
    pub ad: &'a [u8],
    pub text: InOutBuf<'a, 'a, u8>,
}

impl Input<'_> {
    /// Copies field by field. One wide copy would stall on the caller's narrow stores.
    #[inline(always)]
    fn reborrow(&mut self) -> Input<'_> {
        let text = self.text.reborrow();
        Input { text, ..*self }
    }
}

/// A message on its way through the mode.
pub struct Message<'a> {
    /// The plaintext and the ciphertext.
    pub text: InOutBuf<'a, 'a, u8>,
    /// `T`, which [`seal`] writes and [`open`] reads.
    pub tag: Block128,
    /// `X`, and after [`open`] the tag that was computed.
    x: Block128,
    /// What is left of the header.
    header: &'a [u8],
    /// `E(flags)`, if the message is the only string. Its first block can then be taken in at once.
    cached: Option<&'a Block128>,
    /// The bytes of the message that `X` has taken in ahead of [`absorb`].
    taken: usize,
}

impl<'a> Message<'a> {
    /// A message at its first `X`.
    #[inline(always)]
    pub fn new(input: Input<'a>, tag: Block128) -> Self {
        let (first_blocks, nonce, ad, text) =
            (input.first_blocks, input.nonce, input.ad, input.text);
        let mut x = Block128::ZERO;
        let (header, cached) = first_blocks.start(&mut x, nonce, ad, !text.is_empty());
        Self {
            text,
            tag,
            x,
            header,
            cached,
            taken: 0,
        }
    }

    /// A placeholder for a lane that has no message yet.
    #[inline(always)]
    pub fn empty() -> Self {
        Self {
            text: (&mut [][..]).into(),
            tag: Block128::ZERO,
            x: Block128::ZERO,
            header: &[],
            cached: None,
            taken: 0,
        }
    }

    /// After [`open`], whether the tag was right. Until then the plaintext is not fit to be seen.
    #[inline(always)]
    pub fn is_authentic(&self) -> Choice {
        tags_match(&self.x.to_bytes(), &self.tag.to_bytes())
    }
}

/// Computes each tag, and encrypts each text.
#[inline(always)]
pub fn seal(e: &mut impl Runner, messages: &mut [Message<'_>]) {
    let tags = compute_tags(e, messages);
    for (m, &tag) in messages.iter_mut().zip(tags) {
        m.tag = tag;
    }
    add_keystreams(e, messages);
}

/// Decrypts each text, which must be in place, and computes its tag for [`Message::is_authentic`].
#[inline(always)]
pub fn open(e: &mut impl Runner, messages: &mut [Message<'_>]) {
    add_keystreams(e, messages);
    let tags = compute_tags(e, messages);
    for (m, &tag) in messages.iter_mut().zip(tags) {
        m.x = tag;
    }
}

#[inline(always)]
fn compute_tags<'e>(e: &'e mut impl Runner, messages: &mut [Message<'_>]) -> &'e [Block128] {
    absorb(e, messages, |m| m.header);
    for m in &mut *messages {
        if let Some(&v) = m.cached {
            m.x = v;
            m.taken = m.text.len() - begin_string(&mut m.x, &[], m.text.get_in()).len();
        }
    }
    absorb(e, messages, |m| &m.text.get_in()[m.taken..]);
    e.encrypt(messages.iter().map(|m| m.x))
}

/// Absorbs each message's `string`, up to the `X` of its last block. An empty string leaves `X` as
/// it is.
#[inline(always)]
fn absorb<'a>(
    e: &mut impl Runner,
    messages: &mut [Message<'a>],
    string: impl for<'m> Fn(&'m Message<'a>) -> &'m [u8],
) {
    if messages.iter().all(|m| string(m).is_empty()) {
        return;
    }
    let v = e.cbc_mac(messages.iter().map(|m| (m.x, body(string(m)))));
    for (m, &v) in messages.iter_mut().zip(v) {
        let string = string(m);
        if !string.is_empty() {
            let mut x = v;
            take_last_block(&mut x, string);
            m.x = x;
        }
    }
}

#[inline(always)]
fn add_keystreams(e: &mut impl Runner, messages: &mut [Message<'_>]) {
    if messages.iter().all(|m| m.text.is_empty()) {
        return;
    }
    let keystreams = e.ofb(messages.iter_mut().map(|m| (m.tag, body_mut(&mut m.text))));
    let in_batch = messages.len() > 1;
    for (m, &keystream) in messages.iter_mut().zip(keystreams) {
        last_block::xor_into(m.text.reborrow(), keystream, in_batch);
    }
}

/// [`seal`] for one message. Returns the tag.
#[inline(always)]
pub fn seal_one(cipher: &impl Feedback128, mut input: Input<'_>) -> Block128 {
    let mut messages = [Message::new(input.reborrow(), Block128::ZERO)];
    seal(&mut Alone::new(cipher), &mut messages);
    messages[0].tag
}

/// [`open`] for one message, in place or not. The keystream does not depend on the tag's chain, so
/// both run at once.
#[inline(always)]
pub fn open_one(cipher: &impl Feedback128, mut input: Input<'_>, tag: Block128) -> Choice {
    let mut messages = [Message::new(input.reborrow(), tag)];
    absorb(&mut Alone::new(cipher), &mut messages, |m| m.header);
    let [m] = &mut messages;
    if !m.text.is_empty() {
        let last = last_block::read(m.text.get_in());
        let len = last_block::len(m.text.len());
        let [keystream, v] = cipher.ofb_and_cbc_mac(m.tag, m.x, body_mut(&mut m.text));
        m.x = v ^ last ^ last_block::truncate(keystream, len);
        end_string(&mut m.x, len);
        last_block::xor_into(m.text.reborrow(), keystream, false);
    }
    m.x = cipher.cbc_mac(m.x, &[]);
    m.is_authentic()
}
