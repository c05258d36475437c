//! AES-GCM-SIV as RFC 8452 defines it. The sections cited, and the names, are that document's.
//!
//! [`crypt`] is written over [`Primitives`], so that it can be compiled once more for AES instructions.
//! [`Separate`] provides them on any backend.

use crate::{Nonce, Tag};
use aead::{Key, inout::InOutBuf};
use bitlane_galois::{ByteOrder::LittleEndian, Progress, hash::HashKey};
use bitlane_simd::Block128;
use bitlane_support::seam::{Counter, Encrypt128, Width};
use bitlane_support::{init::KeyCore, partial};

/// The most bytes of associated data.
pub const A_MAX: u64 = 1 << 36;

/// The most bytes of a message.
// Section 6. A message of this length uses each value of the 32-bit counter once.
pub const P_MAX: u64 = 1 << 36;

/// The most bytes of a ciphertext with its tag.
pub const C_MAX: u64 = P_MAX + 16;

/// The most significant bit of a block's last byte. It is clear in the input of a tag, and set in every
/// counter block.
const TOP_BIT: u128 = 1 << 127;

/// The inputs of one call, which are within the limits.
pub struct Message<'a> {
    pub nonce: &'a Nonce,
    pub ad: &'a [u8],
    /// The plaintext and then the ciphertext, or the reverse.
    pub buffer: InOutBuf<'a, 'a, u8>,
    /// When opening, the tag that came with the ciphertext.
    pub received: Option<&'a Tag>,
}

/// Encryption (section 4) or decryption (section 5). Returns the tag that belongs with the plaintext.
///
/// The caller checks the lengths before, and after an open compares the tags.
#[inline(always)]
pub fn crypt(mut primitives: impl Primitives, message: &mut Message<'_>) -> Block128 {
    let (nonce, ad, mut buffer) = (
        partial::read(message.nonce),
        message.ad,
        message.buffer.reborrow(),
    );
    let length_block = u128::from(8 * ad.len() as u64) | u128::from(8 * buffer.len() as u64) << 64;
    let counter_block = |tag| tag | Block128::from_le(TOP_BIT);

    // The keys are the first halves of AES(little_endian_uint32(i) || nonce), for i from 0.
    let input = |i| Block128::from_le(nonce << 32) | Block128::from_le(i);
    let inputs = [input(0), input(1), input(2), input(3), input(4), input(5)];
    let [authentication_key, encryption_key @ ..] = primitives.first_halves(inputs);
    primitives.set_keys(authentication_key, encryption_key);

    // S_s = POLYVAL(padded AD || padded plaintext || length_block)
    let mut s = Block128::ZERO;
    if !ad.is_empty() {
        s = primitives.polyval(s, ad, None);
    }
    let plaintext = match message.received {
        None => buffer.get_in(),
        Some(&tag) => {
            let counter = counter_block(tag.into());
            let done = primitives.advance(counter, &mut s, buffer.reborrow());
            primitives.ctr(
                counter,
                done.crypted / 16,
                buffer.reborrow().split_at(done.crypted).1,
            );
            &buffer.get_out()[done.hashed..]
        }
    };
    s = primitives.polyval(s, plaintext, Some(length_block));

    let tag = primitives.encrypt((s ^ Block128::from_le(nonce)) & Block128::from_le(!TOP_BIT));
    if message.received.is_none() {
        primitives.ctr(counter_block(tag), 0, buffer);
    }
    tag
}

/// AES under the key-generating key, and then POLYVAL and AES under the keys of one message.
pub trait Primitives {
    /// Encrypts the blocks under the key-generating key, and joins the first halves of each pair.
    /// AES-128 needs only two pairs, and may leave the third out.
    fn first_halves(&self, blocks: [Block128; 6]) -> [Block128; 3];

    /// Sets the keys that the methods below use. AES-128 takes only the first block of its key.
    fn set_keys(&mut self, authentication_key: Block128, encryption_key: [Block128; 2]);

    /// Continues POLYVAL (section 3) from `s`, as [`HashKey::absorb`] does.
    fn polyval(&self, s: Block128, bytes: &[u8], last: Option<u128>) -> Block128;

    /// Encrypts one block.
    fn encrypt(&self, block: Block128) -> Block128;

    /// XORs `data` with the keystream that starts `steps` blocks after `counter`. The first four bytes
    /// count, little-endian, and may wrap around anywhere in a message.
    fn ctr(&self, counter: Block128, steps: usize, data: InOutBuf<'_, '_, u8>);

    /// Decrypts some whole blocks at the start of `data`, perhaps none, and continues POLYVAL from `s`
    /// over some of their plaintext.
    #[inline(always)]
    fn advance(
        &self,
        _counter: Block128,
        _s: &mut Block128,
        _data: InOutBuf<'_, '_, u8>,
    ) -> Progress {
        Progress::default()
    }
}

/// A cipher and a hash that know nothing of each other. The keys of the message are blank at first.
pub struct Separate<'a, K> {
    pub key_generating_key: &'a K,
    pub authentication_key: &'a mut HashKey,
    pub encryption_key: &'a mut K,
}

impl<K: KeyCore + Encrypt128> Primitives for Separate<'_, K> {
    #[inline(always)]
    fn first_halves(&self, mut blocks: [Block128; 6]) -> [Block128; 3] {
        let needed = Block128::as_blocks_mut(&mut blocks[..2 + K::key_size() / 8]);
        self.key_generating_key.encrypt(needed.into());
        let half = |i: usize| u128::from(blocks[i].to_le() as u64);
        [0, 2, 4].map(|i| Block128::from_le(half(i) | half(i + 1) << 64))
    }

    #[inline(always)]
    fn set_keys(&mut self, authentication_key: Block128, encryption_key: [Block128; 2]) {
        self.authentication_key.expand_polyval(&authentication_key);
        let bytes = encryption_key.map(Block128::to_bytes);
        self.encryption_key
            .expand(&Key::<K>::slice_as_chunks(bytes.as_flattened()).0[0]);
    }

    #[inline(always)]
    fn polyval(&self, s: Block128, bytes: &[u8], last: Option<u128>) -> Block128 {
        self.authentication_key.absorb(LittleEndian, s, bytes, last)
    }

    #[inline(always)]
    fn encrypt(&self, block: Block128) -> Block128 {
        let mut block = block.into();
        self.encryption_key.encrypt_one(&mut block);
        block.into()
    }

    #[inline(always)]
    fn ctr(&self, counter: Block128, steps: usize, data: InOutBuf<'_, '_, u8>) {
        let (value, width) = (counter.to_le(), Width::Bits32Le);
        self.encryption_key
            .ctr(Counter { value, width }.plus(steps), data, None);
    }
}
