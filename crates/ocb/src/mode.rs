//! OCB as RFC 7253 defines it, under its names. The sections cited are that document's.

use aead::inout::InOutBuf;
use bitlane_simd::{Block, Block128, SMALL_CORE, cold_path, target::WORD_BITS};
use bitlane_support::authenticated::Call;
use bitlane_support::partial;
use bitlane_support::seam::Encrypt128;
use bitlane_support::seam::xex::{Masks, Xex128};
use core::hint::black_box;

/// The most bytes of a message.
// Section 5: a key should encrypt at most 2^48 blocks.
pub const P_MAX: u64 = 1 << 52;

/// The most bytes of associated data.
pub const A_MAX: u64 = P_MAX;

/// The inputs of one call, which are within those limits.
pub struct Message<'a> {
    pub call: Call,
    /// From [`format_nonce`].
    pub nonce: u128,
    pub ad: &'a [u8],
    /// The plaintext P and then the ciphertext C, or the reverse.
    pub buffer: InOutBuf<'a, 'a, u8>,
}

/// OCB-ENCRYPT (section 4.2) or OCB-DECRYPT (section 4.3), up to the whole tag.
///
/// The caller is [`CryptCore`](bitlane_support::authenticated::CryptCore), which checks the lengths
/// before, and after an open compares the tags.
#[inline(always)]
pub fn crypt(cipher: &impl Xex128, l: &L, message: &mut Message<'_>) -> Block128 {
    let offsets = Offsets::new(l, offset_0(cipher, message.nonce));
    let hash = hash(cipher, l, message.ad);
    let decrypt = message.call == Call::Open;
    let (blocks, mut piece) = message.buffer.reborrow().into_chunks();

    // C_i = Offset_i ^ ENCIPHER(P_i ^ Offset_i), and Checksum_i = Checksum_{i-1} ^ P_i.
    let mut offset = offsets.skip(blocks.len()).offset;
    let mut checksum = cipher.xex(decrypt, offsets, blocks);

    if !piece.is_empty() {
        // C_* = P_* ^ Pad, and the checksum takes P_* || 1 || zeros.
        offset ^= l.star;
        let pad = encipher(cipher, offset).to_le();
        let input = partial::read(piece.get_in());
        partial::write(input ^ pad, piece.get_out());
        let plaintext = if decrypt { input ^ pad } else { input };
        checksum ^= partial::truncate_and_pad(Block128::from_le(plaintext), piece.len());
    }
    encipher(cipher, checksum ^ offset ^ l.dollar) ^ hash
}

/// Section 4.1: HASH.
#[inline(always)]
fn hash(cipher: &impl Xex128, l: &L, ad: &[u8]) -> Block128 {
    let (blocks, piece) = Block::slice_as_chunks(ad);
    let offsets = Offsets::new(l, Block128::ZERO);
    let mut sum = Block128::ZERO;
    if !blocks.is_empty() {
        sum = cipher.masked_sum(offsets, blocks);
    }
    if !piece.is_empty() {
        let padded = Block128::from_le(partial::pad(partial::read(piece), piece.len()));
        sum ^= encipher(cipher, padded ^ offsets.skip(blocks.len()).offset ^ l.star);
    }
    sum
}

/// `Nonce = num2str(TAGLEN mod 128, 7) || zeros || 1 || N`, as a big-endian integer. `N` has at most
/// 15 bytes.
#[inline(always)]
pub fn format_nonce(n: &[u8], tag_bytes: usize) -> u128 {
    let mut nonce = [0; 16];
    nonce[16 - n.len()..].copy_from_slice(n);
    let taglen = 8 * tag_bytes as u128;
    (taglen % 128) << 121 | 1 << (8 * n.len()) | u128::from_be_bytes(nonce)
}

/// `Offset_0 = Stretch[1 + bottom..128 + bottom]`.
#[inline(always)]
fn offset_0(cipher: &impl Xex128, nonce: u128) -> Block128 {
    let bottom = nonce as u32 % 64;
    let ktop = encipher(cipher, Block128::from_be(nonce >> 6 << 6));
    // Stretch = Ktop || (Ktop[1..64] ^ Ktop[9..72])
    let ktop = u128::from_be_bytes(ktop.to_bytes());
    let stretch_end = (ktop >> 64 ^ ktop >> 56) as u64;
    Block128::from_be(shift_left(ktop, stretch_end, bottom))
}

/// The first 128 bits of `(high || low) << count`, for a count under 64. It does not branch on the count.
#[inline(always)]
fn shift_left(mut high: u128, mut low: u64, count: u32) -> u128 {
    if WORD_BITS == 64 {
        // Two shifts to the right, since one by 64 would need a test.
        let word = |left: u64, right: u64| u128::from(left << count | right >> 1 >> (63 - count));
        return word((high >> 64) as u64, high as u64) << 64 | word(high as u64, low);
    }
    // A shift across several registers branches on its count. So shift by each power of two, and keep
    // the result under a mask, which `black_box` stops LLVM from turning back into a branch.
    for bit in 0..6 {
        let mask = (count >> bit & black_box(1)).wrapping_neg() as i32;
        let shifted = high << (1 << bit) | u128::from(low >> (64 - (1 << bit)));
        high ^= (high ^ shifted) & mask as u128;
        low ^= (low ^ low << (1 << bit)) & mask as u64;
    }
    high
}

#[inline(always)]
fn encipher(cipher: &impl Xex128, block: Block128) -> Block128 {
    cipher.crypt_one(false, block)
}

/// How many of `L_0`, `L_1` and so on a key stores. One block in `2^STORED` needs a later one, which is
/// then computed by doubling.
const STORED: usize = if SMALL_CORE { 2 } else { 8 };

/// The key-dependent variables of section 4.1.
#[derive(Clone)]
pub struct L {
    star: Block128,
    dollar: Block128,
    numbered: [Block128; STORED],
}

impl L {
    /// All zeros.
    pub const BLANK: Self = Self {
        star: Block128::ZERO,
        dollar: Block128::ZERO,
        numbered: [Block128::ZERO; STORED],
    };

    /// `L_* = ENCIPHER(zeros)`. Then `L_$`, `L_0`, `L_1` and so on are each the double of the one before.
    #[inline]
    pub fn derive(&mut self, cipher: &impl Encrypt128) {
        let mut star = Block::default();
        cipher.encrypt_one(&mut star);
        self.star = star.into();
        self.dollar = self.star.double();
        let mut latest = self.dollar;
        for l_i in &mut self.numbered {
            latest = latest.double();
            *l_i = latest;
        }
    }

    /// `L_{ntz(i)}`, where `ntz` counts the trailing zeros, and `i` is not zero.
    #[inline(always)]
    pub fn of_ntz(&self, i: usize) -> Block128 {
        // A small core may count zeros by a multiplication and a table.
        let nearest = match STORED {
            2 => !i & 1,
            _ => (i | 1 << (STORED - 1)).trailing_zeros() as usize,
        };
        let mut l = self.numbered[nearest];
        let mut low_bits = (1 << STORED) - 1;
        while i & low_bits == 0 {
            cold_path();
            (l, low_bits) = (l.double(), low_bits << 1 | 1);
        }
        l
    }
}

/// `Offset_i`, where `Offset_i = Offset_{i-1} ^ L_{ntz(i)}`. The next mask is `Offset_{i+1}`.
#[derive(Clone, Copy)]
pub struct Offsets<'a> {
    pub l: &'a L,
    pub i: usize,
    pub offset: Block128,
}

impl<'a> Offsets<'a> {
    #[inline(always)]
    fn new(l: &'a L, offset_0: Block128) -> Self {
        let (i, offset) = (0, offset_0);
        Self { l, i, offset }
    }
}

impl Masks for Offsets<'_> {
    const CHECKSUM: bool = true;

    #[inline(always)]
    fn next(&mut self) -> Block128 {
        self.i += 1;
        self.offset ^= self.l.of_ntz(self.i);
        self.offset
    }

    /// `Offset_i` is `Offset_0` XOR `L_b` for each bit `b` of the Gray code `i ^ i >> 1`.
    #[inline(always)]
    fn skip(mut self, count: usize) -> Self {
        let changed = self.i ^ (self.i + count);
        let mut bits = changed ^ changed >> 1;
        while bits != 0 {
            self.offset ^= self.l.of_ntz(bits);
            bits &= bits - 1;
        }
        self.i += count;
        self
    }
}
