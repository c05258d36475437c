//! GCM as NIST SP 800-38D defines it. The sections cited are that document's.
//!
//! [`crypt`] is written over [`Primitives`], so that it can be compiled once more for each instruction
//! set that has a fused kernel. [`Separate`] provides them for any cipher.

use aead::inout::InOutBuf;
use bitlane_galois::{ByteOrder::BigEndian, Progress, hash::HashKey};
use bitlane_simd::{Block, Block128, SMALL_CORE, outline_on_narrow_cores};
use bitlane_support::authenticated::Call;
use bitlane_support::seam::{Counter, Encrypt128, Width};

/// The most bytes of associated data.
// Section 5.2.1.1: its length in bits must fit 64.
pub const A_MAX: u64 = (1 << 61) - 1;

/// The most bytes of a message.
// Section 5.2.1.1: 2^39 - 256 bits. After an IV of 96 bits, the count then runs from 2 to 2^32 - 1.
pub const P_MAX: u64 = (1 << 36) - 32;

/// The inputs of one call, which are within those limits.
pub struct Message<'a> {
    pub call: Call,
    pub iv: &'a [u8],
    pub ad: &'a [u8],
    /// The plaintext P and then the ciphertext C, or the reverse.
    pub buffer: InOutBuf<'a, 'a, u8>,
    /// The place for the whole tag.
    pub tag: &'a mut Block,
}

/// Step 1 of section 7.1: the hash subkey is `H = CIPH(0)`.
#[inline(always)]
pub fn derive_hash_key(cipher: &impl Encrypt128, hash_key: &mut HashKey) {
    let mut h = Block::default();
    cipher.encrypt_one(&mut h);
    hash_key.expand_ghash(&h);
}

/// GCM-AE (section 7.1) or GCM-AD (section 7.2), up to the whole tag. Steps are numbered as in 7.1.
///
/// The caller checks the lengths before. Afterwards it shortens the tag, and after an open compares it.
#[inline(always)]
pub fn crypt(primitives: impl Primitives, h: &HashKey, message: &mut Message<'_>) {
    let (call, ad, mut buffer) = (message.call, message.ad, message.buffer.reborrow());
    let j0 = primitives.load(pre_counter_block(h, message.iv));

    // Step 3: C = GCTR(inc_32(J0), P).
    // Steps 4 and 5: S = GHASH(A || 0^v || C || 0^u || [len(A)]_64 || [len(C)]_64).
    let mut y = Block128::ZERO;
    if !ad.is_empty() {
        primitives.ghash(&mut y, ad, None);
    }
    let count_is_2 = message.iv.len() == 12;
    let done = primitives.advance(call, j0, count_is_2, &mut y, buffer.reborrow());

    let lengths = length_block(ad.len(), buffer.len());
    if call == Call::Open {
        primitives.ghash(&mut y, &buffer.get_in()[done.hashed..], Some(&lengths));
    }
    let rest = buffer.reborrow().split_at(done.crypted).1;
    let encrypted_j0 = primitives.gctr(j0, 1 + done.crypted / 16, rest);
    if call == Call::Seal {
        primitives.ghash(&mut y, &buffer.get_out()[done.hashed..], Some(&lengths));
    }

    // Step 6: GCTR(J0, S).
    *message.tag = (y ^ encrypted_j0.into()).into();
}

/// Step 2: J0, whose last 32 bits count (`inc_32`, section 6.2). Unless the IV has 96 bits, J0 depends
/// on H and is secret.
#[inline(always)]
fn pre_counter_block(hash_key: &HashKey, iv: &[u8]) -> Block {
    outline_on_narrow_cores!(if iv.len() == 12 {
        // IV || 0^31 || 1
        let mut j0 = 1_u128.to_be_bytes();
        j0[..12].copy_from_slice(iv);
        j0.into()
    } else {
        // GHASH(IV || 0^(s + 64) || [len(IV)]_64)
        let mut j0 = Block128::ZERO;
        hash_key.absorb_in_place(BigEndian, &mut j0, iv, Some(&length_block(0, iv.len())));
        j0.into()
    })
}

/// Two lengths in bits, of 64 bits each.
#[inline(always)]
fn length_block(first_bytes: usize, second_bytes: usize) -> Block {
    outline_on_narrow_cores!({
        let bits = |bytes: usize| u128::from(8 * bytes as u64);
        (bits(first_bytes) << 64 | bits(second_bytes))
            .to_be_bytes()
            .into()
    })
}

/// The counter block that is `steps` after `j0`.
#[inline(always)]
fn counter(j0: &Block, steps: usize) -> Counter {
    let (value, width) = (u128::from_be_bytes(j0.0), Width::Bits32);
    Counter { value, width }.plus(steps)
}

/// GHASH and GCTR under one key.
pub trait Primitives: Copy {
    /// A counter block, in the form in which GCTR counts.
    type Counter: Copy;

    /// Converts J0 to that form.
    fn load(self, j0: Block) -> Self::Counter;

    /// Continues GHASH (section 6.4) from `y`, as [`HashKey::absorb_in_place`] does.
    fn ghash(self, y: &mut Block128, bytes: &[u8], last: Option<&Block>);

    /// Applies GCTR (section 6.5) to `data`, from the counter block that is `steps` after `j0`.
    /// Returns `CIPH(j0)`, which can share the cipher's batch.
    fn gctr(self, j0: Self::Counter, steps: usize, data: InOutBuf<'_, '_, u8>) -> Block;

    /// Applies GCTR from `inc_32(j0)` to some whole blocks at the start of `data`, perhaps none, and
    /// continues GHASH over their ciphertext. Only a seal may hash fewer than it encrypts.
    ///
    /// `count_is_2` promises that `inc_32(j0)` ends in the 32-bit number 2, as after an IV of 96 bits.
    fn advance(
        self,
        call: Call,
        j0: Self::Counter,
        count_is_2: bool,
        y: &mut Block128,
        data: InOutBuf<'_, '_, u8>,
    ) -> Progress;
}

/// A cipher and a hash that know nothing of each other.
pub struct Separate<'a, C>(pub &'a C, pub &'a HashKey);

impl<C: Encrypt128> Primitives for &Separate<'_, C> {
    type Counter = Block;

    #[inline(always)]
    fn load(self, j0: Block) -> Block {
        j0
    }

    #[inline(always)]
    fn ghash(self, y: &mut Block128, bytes: &[u8], last: Option<&Block>) {
        self.1.absorb_in_place(BigEndian, y, bytes, last);
    }

    #[inline(always)]
    fn gctr(self, mut j0: Block, steps: usize, mut data: InOutBuf<'_, '_, u8>) -> Block {
        let (cipher, block, data) = (self.0, &mut j0, &mut data);
        outline_on_narrow_cores!(cipher.ctr(counter(block, steps), data.reborrow(), Some(block)));
        j0
    }

    /// Takes a long message in chunks that are still in the first-level cache for their second pass.
    #[inline(always)]
    fn advance(
        self,
        call: Call,
        j0: Block,
        _: bool,
        y: &mut Block128,
        mut data: InOutBuf<'_, '_, u8>,
    ) -> Progress {
        const CHUNK: usize = 8192;
        let mut done = 0;
        while !SMALL_CORE && data.len() > CHUNK {
            let (mut chunk, rest) = data.split_at(CHUNK);
            if call == Call::Open {
                self.ghash(y, chunk.get_in(), None);
            }
            self.0
                .ctr(counter(&j0, 1 + done / 16), chunk.reborrow(), None);
            if call == Call::Seal {
                self.ghash(y, chunk.get_out(), None);
            }
            (data, done) = (rest, done + CHUNK);
        }
        Progress {
            crypted: done,
            hashed: done,
        }
    }
}
