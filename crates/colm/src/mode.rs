//! COLM v1, under the names of its specification.
//!
//! `E` and `D` are AES-128. A block is an element of GF(2^128), in which `^` adds. A message is `b`
//! whole *body* blocks and a *last piece* of `r` bytes, where `r` is 1 to 16, or 0 if it is empty.
//!
//! [`State::absorb`] starts a message, and [`State::seal`] or [`State::open`] does the rest.
//!
//! Blocks cross each layer of AES several at a time, since that costs little more than one does.
//! How many share a batch never changes the result.

use crate::block::{self, times_3, times_7, window};
use crate::position::Position;
use bitlane_simd::{Block, Block128, Cursors, SMALL_CORE, outline_on_narrow_cores};
use bitlane_support::partial::{self, body_blocks, truncate_and_pad};
use bitlane_support::seam::{Decrypt128, Encrypt128};
use bitlane_support::verdict::{Choice, tags_match};
use core::iter::zip;

/// The most blocks in a batch: enough to fill the bit planes of any backend, and to make the call of
/// the cipher cheap beside its work.
const BATCH: usize = if SMALL_CORE { 2 } else { 16 };
/// The most in the last batch of a message. Clearing a larger buffer would slow short messages.
pub const LAST_BATCH: usize = if SMALL_CORE { 2 } else { 8 };

/// The masks of one block: on the message's side, and on the ciphertext's.
#[derive(Clone, Copy)]
pub struct Masks {
    pub delta_m: Block128,
    pub delta_c: Block128,
}

impl Masks {
    const BLANK: Self = Self {
        delta_m: Block128::ZERO,
        delta_c: Block128::ZERO,
    };

    /// Fills in the masks of the next `blocks`: both double from one block to the next.
    #[inline(always)]
    fn double_for(&mut self, blocks: &mut [Self]) {
        outline_on_narrow_cores!(for masks in blocks {
            self.delta_m = self.delta_m.double();
            self.delta_c = self.delta_c.double();
            *masks = *self;
        })
    }

    /// The same for the end of a message: some body blocks, and then the checksum twice. For the first
    /// checksum the masks are multiplied by 7 instead, and by 7 again if the last piece has `r < 16`.
    #[inline(always)]
    fn step_for_end(&mut self, blocks: &mut [Self], r: usize) {
        outline_on_narrow_cores!({
            let count = blocks.len() - 2;
            self.double_for(&mut blocks[..count]);
            for delta in [&mut self.delta_m, &mut self.delta_c] {
                *delta = times_7(*delta);
                if r < 16 {
                    *delta = times_7(*delta);
                }
            }
            blocks[count] = *self;
            self.double_for(&mut blocks[count + 1..]);
        })
    }
}

/// The masks at the start of every message: multiples of `L = E(0)`.
#[derive(Clone, Copy)]
pub struct FirstMasks {
    masks: Masks,
    delta_a: Block128,
}

impl FirstMasks {
    pub const BLANK: Self = Self {
        masks: Masks::BLANK,
        delta_a: Block128::ZERO,
    };

    #[inline(always)]
    pub fn new(aes: &impl Encrypt128) -> Self {
        let l = e_one(aes, Block128::ZERO);
        let (delta_m, delta_a, delta_c) = (l, times_3(l), times_3(times_3(l)));
        Self {
            masks: Masks { delta_m, delta_c },
            delta_a,
        }
    }
}

/// The nonce and the associated data, whose encrypted blocks add up to the first `W`.
pub struct Header<'a> {
    /// `(nonce || param) ^ delta_a`.
    nonce_block: Block128,
    /// What is left of the associated data.
    pub ad: &'a [u8],
    /// The mask of the latest block.
    pub delta_a: Block128,
}

impl<'a> Header<'a> {
    #[inline(always)]
    pub fn new(first: &FirstMasks, tau: usize, nonce: &[u8; 8], ad: &'a [u8]) -> Self {
        // `tau` in 16 bits, then the bits in an intermediate tag. COLM0 has neither.
        let tag_bits = if tau == 0 { 0 } else { 128 };
        let param = [0, tau as u8, tag_bits, 0, 0, 0, 0, 0];
        Self {
            nonce_block: block::join(*nonce, param) ^ first.delta_a,
            ad,
            delta_a: first.delta_a,
        }
    }
}

/// Every bit in which some check of an opening has failed. There are three: of each intermediate tag,
/// of the padding, and of the wire's last `r` bytes.
#[derive(Clone, Copy)]
pub struct Checks(Block128);

impl Checks {
    #[inline(always)]
    fn require_equal(&mut self, a: Block128, b: Block128) {
        outline_on_narrow_cores!(self.0 = self.0 | (a ^ b));
    }

    /// Check 1 from the other side of `E`: a tag is `E(W) ^ delta_c` exactly if `D(tag ^ delta_c)`
    /// is `W`. This is for code that has only the round keys of `D` at hand.
    #[inline(always)]
    pub fn decrypted_tag(&mut self, decrypted: Block128, w: Block128) {
        self.require_equal(decrypted, w);
    }

    /// The one verdict on all the checks so far.
    #[inline(always)]
    pub fn passed(&self) -> Choice {
        tags_match(&self.0.to_bytes(), &[0; 16])
    }
}

/// A message in progress.
#[derive(Clone, Copy)]
pub struct State {
    /// The state of the linear mix between the two layers of AES.
    pub w: Block128,
    /// The checksum: the XOR of the message's blocks so far.
    pub s: Block128,
    /// The masks of the latest block.
    pub masks: Masks,
    pub checks: Checks,
    pub position: Position,
}

/// The start, which is the same in both directions.
impl State {
    #[inline(always)]
    pub fn new(first: &FirstMasks, tau: usize) -> Self {
        Self {
            w: Block128::ZERO,
            s: Block128::ZERO,
            masks: first.masks,
            checks: Checks(Block128::ZERO),
            position: Position::start(tau),
        }
    }

    /// Adds to `W` the encryption of the nonce's block, and of each padded and masked piece of the
    /// associated data.
    #[inline(always)]
    pub fn absorb(&mut self, aes: &impl Encrypt128, header: &Header<'_>) {
        if !SMALL_CORE && header.ad.is_empty() {
            // Only a shortcut, which a small core has no room for.
            self.w ^= e_one(aes, header.nonce_block);
            return;
        }
        let (mut batch, mut filled) = ([header.nonce_block; BATCH], 1);
        let mut delta_a = header.delta_a;
        for a in header.ad.chunks(16) {
            if filled == BATCH {
                self.absorb_batch(aes, &mut batch);
                filled = 0;
            }
            delta_a = if a.len() == 16 {
                delta_a.double()
            } else {
                times_7(delta_a)
            };
            batch[filled] = pad(a) ^ delta_a;
            filled += 1;
        }
        self.absorb_batch(aes, &mut batch[..filled]);
    }

    #[inline(always)]
    fn absorb_batch(&mut self, aes: &impl Encrypt128, blocks: &mut [Block128]) {
        e(aes, blocks);
        block::add_all(&mut self.w, blocks);
    }
}

/// The three steps that sealing and opening are made of.
impl State {
    /// For each block `p`: `X = E(p ^ delta_m)`, `Y = X ^ 3 W`, `W = X ^ 2 W`, and the result is
    /// `E(Y) ^ delta_c`.
    #[inline(always)]
    fn forward(&mut self, aes: &impl Encrypt128, blocks: &mut [Block128], masks: &[Masks]) {
        outline_on_narrow_cores!({
            for (p, masks) in zip(&mut *blocks, masks) {
                *p ^= masks.delta_m;
            }
            e(aes, blocks);
            for block in &mut *blocks {
                let (x, w) = (*block, self.w);
                self.w = x ^ w.double();
                *block = self.w ^ w; // X ^ 2 W ^ W
            }
            e(aes, blocks);
            for (c, masks) in zip(blocks, masks) {
                *c ^= masks.delta_c;
            }
        })
    }

    /// For each block `c`: `Y = D(c ^ delta_c)`, `X = Y ^ 3 W`, `W = Y ^ W`, and the result is
    /// `D(X) ^ delta_m`.
    #[inline(always)]
    fn backward(&mut self, aes: &impl Decrypt128, blocks: &mut [Block128], masks: &[Masks]) {
        outline_on_narrow_cores!({
            for (c, masks) in zip(&mut *blocks, masks) {
                *c ^= masks.delta_c;
            }
            d(aes, blocks);
            for block in &mut *blocks {
                let (y, w) = (*block, self.w);
                self.w = y ^ w;
                *block = self.w ^ w.double(); // Y ^ W ^ 2 W
            }
            d(aes, blocks);
            for (p, masks) in zip(blocks, masks) {
                *p ^= masks.delta_m;
            }
        })
    }

    /// `E(W) ^ delta_c`, after a doubling of `delta_c` alone.
    #[inline(always)]
    fn intermediate_tag(&mut self, aes: &impl Encrypt128) -> Block128 {
        self.masks.delta_c = self.masks.delta_c.double();
        e_one(aes, self.w) ^ self.masks.delta_c
    }
}

/// Sixteen bytes stay as they are. Fewer are followed by the byte `80`, and then by zeros.
#[inline(always)]
fn pad(piece: &[u8]) -> Block128 {
    outline_on_narrow_cores!(match Block::slice_as_array(piece) {
        Some(whole) => (*whole).into(),
        None => Block128::from_le(partial::pad(partial::read(piece), piece.len())),
    })
}

#[inline(always)]
fn e(aes: &impl Encrypt128, blocks: &mut [Block128]) {
    outline_on_narrow_cores!(aes.encrypt(Block128::as_blocks_mut(blocks).into()));
}

#[inline(always)]
fn e_one(aes: &impl Encrypt128, block: Block128) -> Block128 {
    let mut block = block.into();
    aes.encrypt_one(&mut block);
    block.into()
}

#[inline(always)]
fn d(aes: &impl Decrypt128, blocks: &mut [Block128]) {
    outline_on_narrow_cores!(aes.decrypt(Block128::as_blocks_mut(blocks).into()));
}

/// Sealing. `data` reads the message, and writes all of the wire but its last 16 bytes.
impl State {
    /// Seals the rest of a message, and returns the last 16 bytes of the wire.
    pub fn seal(&mut self, aes: &impl Encrypt128, data: &mut Cursors<'_>) -> Block128 {
        let b = body_blocks(data.input().len());
        let count = self.blocks_beside_last_piece(b);
        self.seal_body(aes, data, b - count);
        self.seal_end(aes, data, count)
    }

    /// Seals some body blocks, with a tag after every `tau` of them.
    pub fn seal_body(&mut self, aes: &impl Encrypt128, data: &mut Cursors<'_>, mut blocks: usize) {
        while blocks > 0 {
            let run = self.position.advance(blocks.min(BATCH));
            blocks -= run.blocks;
            self.seal_batch(aes, data, run.blocks);
            if run.tag {
                self.write_tag(aes, data);
            }
        }
    }

    /// Writes an intermediate tag.
    #[inline(always)]
    pub fn write_tag(&mut self, aes: &impl Encrypt128, data: &mut Cursors<'_>) {
        block::write(data, &[self.intermediate_tag(aes)]);
    }

    /// Seals `count` body blocks, at most a batch.
    #[inline(always)]
    pub fn seal_batch(&mut self, aes: &impl Encrypt128, data: &mut Cursors<'_>, count: usize) {
        let blocks = &mut [Block128::ZERO; BATCH][..count];
        block::read(data, blocks);
        block::add_all(&mut self.s, blocks);
        let masks = &mut [Masks::BLANK; BATCH][..count];
        self.masks.double_for(masks);
        self.forward(aes, blocks, masks);
        block::write(data, blocks);
    }

    /// Seals `count` body blocks and the last piece, and returns the last 16 bytes of the wire.
    ///
    /// The checksum goes forward in the place of the last piece, and then once more. The wire ends
    /// with the first result, and `r` bytes of the second.
    #[inline(always)]
    pub fn seal_end(
        &mut self,
        aes: &impl Encrypt128,
        data: &mut Cursors<'_>,
        count: usize,
    ) -> Block128 {
        let blocks = &mut [Block128::ZERO; LAST_BATCH][..count + 2];
        block::read(data, &mut blocks[..count]);
        block::add_all(&mut self.s, &blocks[..count]);
        let r = data.input().len();
        self.s ^= pad(data.input());
        (blocks[count], blocks[count + 1]) = (self.s, self.s);
        let masks = &mut [Masks::BLANK; LAST_BATCH][..count + 2];
        self.masks.step_for_end(masks, r);
        self.forward(aes, blocks, masks);
        block::write(data, &blocks[..count]);
        block::store_start(blocks[count], &mut data.output()[..r]);
        window(blocks[count], blocks[count + 1], r)
    }

    /// How many of the `b` body blocks that are left can share the batch of the last piece.
    #[inline(always)]
    fn blocks_beside_last_piece(&self, b: usize) -> usize {
        let count = self.position.blocks_after_last_tag(b) % LAST_BATCH;
        if count + 2 <= LAST_BATCH { count } else { 0 }
    }
}

/// Opening. `data` reads all of the wire but its last 16 bytes, and writes the message, which nobody
/// may see until [`Checks::passed`].
impl State {
    /// Opens the rest of a wire, whose last 16 bytes are `tag`.
    pub fn open(&mut self, aes: &impl Decrypt128, data: &mut Cursors<'_>, tag: Block128) {
        let b = body_blocks(data.output().len());
        let count = self.blocks_beside_last_piece(b);
        self.open_body(aes, data, b - count);
        self.open_end(aes, data, count, tag);
    }

    /// Opens some body blocks, and checks the tag after every `tau` of them.
    pub fn open_body(&mut self, aes: &impl Decrypt128, data: &mut Cursors<'_>, mut blocks: usize) {
        while blocks > 0 {
            let run = self.position.advance(blocks.min(BATCH));
            blocks -= run.blocks;
            self.open_batch(aes, data, run.blocks);
            if run.tag {
                self.check_tag(aes, data);
            }
        }
    }

    /// Check 1: the next block of the wire is the intermediate tag.
    #[inline(always)]
    pub fn check_tag(&mut self, aes: &impl Encrypt128, data: &mut Cursors<'_>) {
        let mut received = [Block128::ZERO];
        block::read(data, &mut received);
        let computed = self.intermediate_tag(aes);
        self.checks.require_equal(computed, received[0]);
    }

    /// Opens `count` body blocks, at most a batch.
    #[inline(always)]
    pub fn open_batch(&mut self, aes: &impl Decrypt128, data: &mut Cursors<'_>, count: usize) {
        let blocks = &mut [Block128::ZERO; BATCH][..count];
        block::read(data, blocks);
        let masks = &mut [Masks::BLANK; BATCH][..count];
        self.masks.double_for(masks);
        self.backward(aes, blocks, masks);
        block::add_all(&mut self.s, blocks);
        block::write(data, blocks);
    }

    /// Opens `count` body blocks and the last piece, and checks the end of the wire.
    ///
    /// The first of the two results in [`Self::seal_end`] gives back the sender's checksum `F`, and so
    /// the padded last piece. Checks 2 and 3 cover `16 - r` and `r` bytes: together, a whole tag.
    #[inline(always)]
    pub fn open_end(
        &mut self,
        aes: &impl Decrypt128,
        data: &mut Cursors<'_>,
        count: usize,
        tag: Block128,
    ) {
        let blocks = &mut [Block128::ZERO; LAST_BATCH][..count + 2];
        block::read(data, &mut blocks[..count]);
        let r = data.input().len();
        let first = block::prepend(data.input(), tag);
        (blocks[count], blocks[count + 1]) = (first, tag);
        let masks = &mut [Masks::BLANK; LAST_BATCH][..count + 2];
        self.masks.step_for_end(masks, r);

        // Check 3: the second result comes from `F` too.
        if r == 16 {
            // All of it was sent, so it can go backward in the same batch, which saves time.
            self.backward(aes, blocks, masks);
            self.checks.require_equal(blocks[count], blocks[count + 1]);
        } else {
            self.backward(aes, &mut blocks[..count + 1], masks);
            let mut second = [blocks[count]];
            self.forward(aes, &mut second, &masks[count + 1..]);
            // The first `r` bytes of the second result were sent, as the last of the wire. Both sides
            // are cut to those, and get the same padding.
            let sent = truncate_and_pad(window(tag, Block128::ZERO, 16 - r), r);
            let computed = truncate_and_pad(second[0], r);
            self.checks.require_equal(computed, sent);
        }

        let f = blocks[count];
        block::add_all(&mut self.s, &blocks[..count]);
        block::write(data, &blocks[..count]);
        let p = f ^ self.s;
        let piece = &mut data.output()[..r];
        block::store_start(p, piece);
        // Check 2: the rest of `P` is the padding of that piece.
        self.checks.require_equal(p, pad(piece));
    }
}

/// A message is shorter than this many bytes. So is associated data, which no memory could exceed.
pub const LIMIT: u64 = 1 << 61;

/// The length of a message with its final tag, and a tag after every `tau` body blocks. `None` if
/// `usize` overflows.
#[inline(always)]
pub const fn wire_len(tau: usize, message_len: usize) -> Option<usize> {
    let tags = match body_blocks(message_len).checked_div(tau) {
        Some(tags) => tags,
        None => 0,
    };
    match message_len.checked_add(16 * tags) {
        Some(len) => len.checked_add(16),
        None => None,
    }
}

/// The inverse of [`wire_len`]. `None` if no message has this wire length.
#[inline(always)]
pub const fn message_len(tau: usize, wire_len: usize) -> Option<usize> {
    let Some(mut len) = wire_len.checked_sub(16) else {
        return None;
    };
    if tau > 0 {
        let blocks = body_blocks(len);
        if blocks % (tau + 1) == tau {
            // The last piece would start where a tag belongs.
            return None;
        }
        len -= 16 * (blocks / (tau + 1));
    }
    Some(len)
}
