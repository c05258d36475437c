//! Deoxys-I and Deoxys-II, over any tweakable block cipher.
//!
//! `E(T, x)` is the encryption of `x` under the tweak `T`. A string is `n` whole blocks and then a
//! *rest* of 0 to 15 bytes. An empty rest is skipped, and `pad` appends the byte `80` and zeros to any
//! other. Tweaks are big-endian integers.
//!
//! An open returns whether the tag matches. If it does not, the caller must wipe the plaintext.

use aead::AeadCore;
use aead::consts::{U15, U16};
use bitlane_simd::{Block, Block128};
use bitlane_support::seam::{TweakDecrypt128, TweakEncrypt128, Tweaked};
use bitlane_support::verdict::{Choice, release, tags_match};
use bitlane_support::{authenticated::Call, batch::BatchMessage, partial};
use cipher::InOutBuf;

// The first four bits of a tweak say what it is for.
const MESSAGE: u128 = 0b0000 << 124;
const TAG: u128 = 0b0001 << 124;
const ASSOCIATED_DATA: u128 = 0b0010 << 124;
/// ORed into one of the above for a string's rest, and for Deoxys-I's tag after a rest.
const REST: u128 = 0b0100 << 124;
/// Set in the tweaks of Deoxys-II's keystream, and in no other.
const KEYSTREAM: u128 = 1 << 127;

/// Deoxys-I encrypts each block under the nonce and its index, and then their checksum.
pub mod deoxys_i {
    use super::*;

    #[inline(always)]
    pub fn seal(
        cipher: &impl TweakDecrypt128,
        nonce: &[u8; 8],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Block {
        crypt::<false>(cipher, nonce, ad, buffer).into()
    }

    #[inline(always)]
    pub fn open(
        cipher: &impl TweakDecrypt128,
        nonce: &[u8; 8],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        tags_match(&crypt::<true>(cipher, nonce, ad, buffer).to_bytes(), tag)
    }

    /// Encrypts or decrypts the message, and returns the tag of its plaintext.
    #[inline(always)]
    fn crypt<const DECRYPT: bool>(
        cipher: &impl TweakDecrypt128,
        nonce: &[u8; 8],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Block128 {
        // A tweak is 4 bits of prefix, the nonce, and 60 bits of index.
        let nonce = u128::from(u64::from_be_bytes(*nonce)) << 60;
        let tweak = |prefix: u128, index: usize| Block128::from_be(prefix | nonce | index as u128);
        let (blocks, rest) = buffer.into_chunks();
        let n = blocks.len();

        // C[i] = E(tweak(MESSAGE, i), M[i]). The rest is XORed with an encryption of zeros.
        let mut keystream = (!rest.is_empty()).then_some(Tweaked {
            tweak: tweak(MESSAGE | REST, n),
            block: Block128::ZERO,
        });
        let mut checksum = if DECRYPT {
            cipher.decrypt(tweak(MESSAGE, 0), blocks, keystream.as_mut())
        } else {
            cipher.encrypt(tweak(MESSAGE, 0), blocks, keystream.as_mut())
        };

        let mut final_tweak = tweak(TAG, n);
        if let Some(keystream) = keystream {
            let [input, output] = xor_rest(keystream.block, rest);
            checksum ^= if DECRYPT { output } else { input };
            final_tweak = tweak(TAG | REST, n + 1);
        }
        cipher.encrypt_one(final_tweak, checksum) ^ absorb(cipher, ASSOCIATED_DATA, split(ad))
    }
}

/// Deoxys-II computes the tag from the plaintext, and the tag then selects the keystream.
pub mod deoxys_ii {
    use super::*;

    #[inline(always)]
    pub fn seal(
        cipher: &impl TweakEncrypt128,
        nonce: &[u8; 15],
        ad: &[u8],
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Block {
        let nonce = nonce_block(nonce);
        let tag = tag_of(cipher, nonce, auth(cipher, ad, split(buffer.get_in())));
        apply_keystream(cipher, nonce, tag, buffer);
        tag.into()
    }

    #[inline(always)]
    pub fn open(
        cipher: &impl TweakEncrypt128,
        nonce: &[u8; 15],
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        let nonce = nonce_block(nonce);
        let padded_rest = apply_keystream(cipher, nonce, (*tag).into(), buffer.reborrow());
        let (blocks, _) = Block::slice_as_chunks(buffer.into_out());
        let expected = tag_of(cipher, nonce, auth(cipher, ad, (blocks, padded_rest)));
        tags_match(&expected.to_bytes(), tag)
    }

    /// One of the messages of [`crypt_many`], with its key as a `K`.
    pub struct Message<'a, K> {
        key: K,
        nonce: Block128,
        ad: &'a [u8],
        text: &'a mut [u8],
        auth: Block128,
        tag: &'a mut Block,
        result: &'a mut aead::Result<()>,
    }

    impl<'a, K> Message<'a, K> {
        #[inline(always)]
        pub fn new<A>(key: K, message: &'a mut BatchMessage<'_, A>) -> Self
        where
            A: AeadCore<NonceSize = U15, TagSize = U16>,
        {
            Self {
                key,
                nonce: nonce_block(&message.nonce.0),
                ad: message.associated_data,
                text: message.buffer,
                auth: Block128::ZERO,
                tag: message.tag,
                result: &mut message.result,
            }
        }
    }

    /// [`seal`] or [`open`] for many messages. It leaves zeros in one that is not authentic.
    ///
    /// All of them take one step before any takes the next. A short message alone would mostly wait for
    /// its previous step, but the CPU overlaps the steps of different messages.
    #[inline(always)]
    pub fn crypt_many<K: Copy, C: TweakEncrypt128>(
        call: Call,
        messages: &mut [Option<Message<'_, K>>],
        cipher: impl Fn(K) -> C,
    ) {
        // A seal authenticates first, and an open last. The loop lets the two share their code.
        for authenticate in [call == Call::Seal, call == Call::Open] {
            if !authenticate {
                for m in messages.iter_mut().flatten() {
                    apply_keystream(&cipher(m.key), m.nonce, (*m.tag).into(), m.text.into());
                }
                continue;
            }
            for m in messages.iter_mut().flatten() {
                m.auth = auth(&cipher(m.key), m.ad, split(m.text));
            }
            for m in messages.iter_mut().flatten() {
                let tag = tag_of(&cipher(m.key), m.nonce, m.auth);
                match call {
                    Call::Seal => (*m.tag, *m.result) = (tag.into(), Ok(())),
                    Call::Open => *m.result = release(tags_match(&tag.to_bytes(), m.tag), m.text),
                }
            }
        }
    }

    /// A zero byte, and then the nonce.
    #[inline(always)]
    fn nonce_block(nonce: &[u8; 15]) -> Block128 {
        Block128::from_le(partial::read(nonce) << 8)
    }

    /// `Auth = absorb(AD) ^ absorb(M)`.
    #[inline(always)]
    fn auth(cipher: &impl TweakEncrypt128, ad: &[u8], message: Split<'_>) -> Block128 {
        absorb(cipher, MESSAGE, message) ^ absorb(cipher, ASSOCIATED_DATA, split(ad))
    }

    /// `tag = E(TAG | nonce, Auth)`.
    #[inline(always)]
    fn tag_of(cipher: &impl TweakEncrypt128, nonce: Block128, auth: Block128) -> Block128 {
        cipher.encrypt_one(Block128::from_be(TAG) | nonce, auth)
    }

    /// XORs `E((tag | KEYSTREAM) ^ i, nonce)` into block `i`. Returns the output's rest, padded,
    /// since reading it back would stall on its narrow stores.
    #[inline(always)]
    fn apply_keystream(
        cipher: &impl TweakEncrypt128,
        nonce: Block128,
        tag: Block128,
        buffer: InOutBuf<'_, '_, u8>,
    ) -> Option<Block128> {
        let tweak = tag | Block128::from_be(KEYSTREAM);
        let (blocks, rest) = buffer.into_chunks();
        let mut last = (!rest.is_empty()).then_some(Tweaked {
            tweak: tweak ^ Block128::from_be(blocks.len() as u128),
            block: nonce,
        });
        cipher.keystream(tweak, nonce, blocks, last.as_mut());
        let [_, output] = xor_rest(last?.block, rest);
        Some(output)
    }
}

/// The whole blocks of a string, and `pad(rest)` if it has a rest.
type Split<'a> = (&'a [Block], Option<Block128>);

#[inline(always)]
fn split(string: &[u8]) -> Split<'_> {
    match Block::slice_as_chunks(string) {
        (blocks, []) => (blocks, None),
        (blocks, rest) => {
            let padded = partial::pad(partial::read(rest), rest.len());
            (blocks, Some(Block128::from_le(padded)))
        }
    }
}

/// The XOR of `E(prefix | i, B[i])` over the whole blocks, and of `E(prefix | REST | n, pad(rest))`.
#[inline(always)]
fn absorb(cipher: &impl TweakEncrypt128, prefix: u128, (blocks, rest): Split<'_>) -> Block128 {
    if blocks.is_empty() && rest.is_none() {
        return Block128::ZERO;
    }
    let tweak = Block128::from_be(prefix | REST | blocks.len() as u128);
    let mut last = rest.map(|block| Tweaked { tweak, block });
    let sum = cipher.sum(Block128::from_be(prefix), blocks, last.as_mut());
    last.map_or(sum, |last| sum ^ last.block)
}

/// XORs the start of `keystream` into `rest`. Returns `pad` of its input and of its output.
#[inline(always)]
fn xor_rest(keystream: Block128, mut rest: InOutBuf<'_, '_, u8>) -> [Block128; 2] {
    let input = Block128::from_le(partial::read(rest.get_in()));
    let output = input ^ keystream;
    partial::write(output.to_le(), rest.get_out());
    [
        partial::truncate_and_pad(input, rest.len()),
        partial::truncate_and_pad(output, rest.len()),
    ]
}
