//! AES-GCM-SIV as RFC 8452 defines it. The sections cited, and the names, are that document's.

use crate::{Nonce, Tag, fused};
use aead::{Key, inout::InOutBuf};
use bitlane_galois::{ByteOrder::LittleEndian, hash::HashKey};
use bitlane_simd::{AesIsa, Aligned, Block, Block128, HAS_VECTORS, carryless::CarrylessIsa};
use bitlane_support::seam::{self, Counter, Encrypt128, KeyOf, Width};
use bitlane_support::secret::{Secret, wipe};
use bitlane_support::{init::KeyCore, partial};

/// The most bytes of associated data.
pub const A_MAX: u64 = 1 << 36;

/// The most bytes of a message.
// Section 6. The count then takes each of its 2^32 values once.
pub const P_MAX: u64 = 1 << 36;

/// The most bytes of a ciphertext with its tag.
pub const C_MAX: u64 = P_MAX + 16;

/// The most significant bit of a block's last byte. It is clear in the input of a tag, and set in every
/// counter block.
const TOP_BIT: u128 = 1 << 127;

/// AES with keys of 16 or 32 bytes.
pub trait Aes: seam::Cipher<Key: KeyCore<Selection = AesIsa> + Encrypt128> {
    /// The round keys, if `key` has AES instructions.
    fn instruction_keys(key: &KeyOf<Self>) -> Option<&[Aligned]>;
}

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
#[inline(never)]
pub fn crypt<A: Aes>(
    key_generating_key: &KeyOf<A>,
    isa: CarrylessIsa,
    message: &mut Message<'_>,
) -> Block128 {
    let (nonce, ad, mut buffer) = (
        partial::read(message.nonce),
        message.ad,
        message.buffer.reborrow(),
    );
    let mut authentication_key = Secret::new(HashKey::blank(isa));
    let mut encryption_key = Secret::new(KeyOf::<A>::blank(isa.aes()));
    let most_blocks = ad.len().div_ceil(16).max(buffer.len().div_ceil(16) + 1);
    derive_keys(
        key_generating_key,
        nonce,
        most_blocks,
        &mut authentication_key,
        &mut *encryption_key,
    );
    let round_keys = A::instruction_keys(&encryption_key).filter(|_| HAS_VECTORS);
    let aes_ctr = |counter, mut data: InOutBuf<'_, '_, u8>| match round_keys {
        Some(round_keys) => fused::ctr(isa, round_keys, counter, &mut data),
        None => encryption_key.ctr(counter, data, None),
    };

    // S_s = POLYVAL(padded AD || padded plaintext || length_block)
    let mut s = Block128::ZERO;
    if !ad.is_empty() {
        s = authentication_key.absorb(LittleEndian, s, ad, None);
    }
    let length_block = u128::from(8 * ad.len() as u64) | u128::from(8 * buffer.len() as u64) << 64;
    let plaintext = match message.received {
        None => buffer.get_in(),
        Some(tag) => {
            let counter = initial_counter((*tag).into());
            let done = fused::decrypt(
                round_keys,
                &authentication_key,
                counter,
                &mut s,
                buffer.reborrow(),
            );
            let rest = buffer.reborrow().split_at(done.crypted).1;
            aes_ctr(counter.plus(done.crypted / 16), rest);
            &buffer.get_out()[done.hashed..]
        }
    };
    s = authentication_key.absorb(LittleEndian, s, plaintext, Some(length_block));

    let mut tag = ((s ^ Block128::from_le(nonce)) & Block128::from_le(!TOP_BIT)).into();
    encryption_key.encrypt_one(&mut tag);
    if message.received.is_none() {
        aes_ctr(initial_counter(tag.into()), buffer);
    }
    tag.into()
}

/// Section 4: the keys are the first halves of `AES(little_endian_uint32(i) || nonce)`, for `i` from 0.
/// Two make the authentication key, which is to hash `most_blocks` at once, and the rest the encryption key.
#[inline(always)]
fn derive_keys<K: KeyCore + Encrypt128>(
    key_generating_key: &K,
    nonce: u128,
    most_blocks: usize,
    authentication_key: &mut HashKey,
    encryption_key: &mut K,
) {
    let mut blocks = [Block::default(); 6];
    let blocks = &mut blocks[..2 + K::key_size() / 8];
    for (block, i) in blocks.iter_mut().zip(0..) {
        block.0 = (i | nonce << 32).to_le_bytes();
    }
    key_generating_key.encrypt(blocks.into());

    let mut keys = Secret::<[[u8; 16]; 3]>::default();
    for (half, block) in keys.as_flattened_mut().chunks_mut(8).zip(&*blocks) {
        half.copy_from_slice(&block[..8]);
    }
    wipe(Block::slice_as_flattened_mut(blocks));
    let key = Key::<K>::slice_as_chunks(keys[1..].as_flattened()).0;
    authentication_key.expand_polyval(Block128::from_bytes(keys[0]), most_blocks);
    encryption_key.expand(&key[0]);
}

/// The first counter block. The count may wrap around anywhere in a message.
#[inline(always)]
fn initial_counter(tag: Block128) -> Counter {
    let (value, width) = (tag.to_le() | TOP_BIT, Width::Bits32Le);
    Counter { value, width }
}
