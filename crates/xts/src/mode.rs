//! XTS as IEEE 1619 defines it. The sections cited are that document's, whose *data unit* is a sector.

use crate::Error;
use bitlane_simd::{Block, Block128, SMALL_CORE};
use bitlane_support::seam::Encrypt128;
use bitlane_support::seam::xex::{Masks, Xex128};
use bitlane_support::verdict::{Choice, declassify};

/// The most bytes of a sector: 2^20 blocks, by NIST SP 800-38E.
const MAX_SECTOR_LEN: u64 = 16 << 20;

/// Sectors of `len` bytes each, numbered from `first` up.
pub struct Sectors<'a> {
    pub first: u128,
    pub len: usize,
    pub data: &'a mut [u8],
}

impl Sectors<'_> {
    /// How many sectors there are, unless their lengths or their numbers are wrong.
    #[inline]
    fn count(&self) -> Result<usize, Error> {
        if !(16..=MAX_SECTOR_LEN).contains(&(self.len as u64)) {
            return Err(Error::SectorLength);
        }
        if !self.data.len().is_multiple_of(self.len) {
            return Err(Error::PartialSector);
        }
        let count = self.data.len() / self.len;
        let last = self.first.checked_add(count.saturating_sub(1) as u128);
        last.map(|_| count).ok_or(Error::SectorNumber)
    }
}

/// Encrypts or decrypts each sector, or refuses them all.
#[inline(never)]
pub fn crypt(
    key1: &impl Xex128,
    key2: &impl Encrypt128,
    equal_keys: Choice,
    decrypt: bool,
    sectors: &mut Sectors<'_>,
) -> Result<(), Error> {
    let count = sectors.count()?;
    if !decrypt && declassify(equal_keys) {
        return Err(Error::EqualKeys);
    }
    if count == 1 {
        let mut t = sectors.first.to_le_bytes().into();
        key2.encrypt_one(&mut t);
        crypt_sector(key1, decrypt, Tweak(t.into()), sectors.data);
    } else {
        crypt_many(key1, key2, decrypt, sectors, count);
    }
    Ok(())
}

/// Encrypts the sectors' numbers in batches, since one block by itself can cost as much as a batch.
#[inline(never)]
fn crypt_many(
    key1: &impl Xex128,
    key2: &impl Encrypt128,
    decrypt: bool,
    sectors: &mut Sectors<'_>,
    count: usize,
) {
    const BATCH: usize = if SMALL_CORE { 2 } else { 32 };
    let mut buffer = [Block::default(); BATCH];
    let mut data = sectors.data.chunks_exact_mut(sectors.len);
    for start in (0..count).step_by(BATCH) {
        let tweaks = &mut buffer[..BATCH.min(count - start)];
        for (t, i) in tweaks.iter_mut().zip(start..) {
            *t = (sectors.first + i as u128).to_le_bytes().into();
        }
        key2.encrypt(tweaks.into());
        for (&t, sector) in tweaks.iter().zip(&mut data) {
            crypt_sector(key1, decrypt, Tweak(t.into()), sector);
        }
    }
}

/// Sections 5.3.2 and 5.4.2, for a sector of one block or more. `t` is the tweak of its first block.
fn crypt_sector(key1: &impl Xex128, decrypt: bool, t: Tweak, sector: &mut [u8]) {
    let (blocks, piece) = Block::slice_as_chunks_mut(sector);
    // Decryption with stealing takes the last whole block out of turn.
    let in_turn = blocks.len() - usize::from(decrypt && !piece.is_empty());
    key1.xex(decrypt, t, (&mut blocks[..in_turn]).into());
    if piece.is_empty() {
        return;
    }

    // Ciphertext stealing. Block m - 1 is the last whole one. It goes through the cipher twice, and in
    // between trades its first bytes with the piece. Decryption takes the two tweaks in reverse order.
    let m = blocks.len();
    let (last, t) = (&mut blocks[m - 1], t.skip(m - 1));
    if decrypt {
        crypt_block(key1, decrypt, t.times_alpha(1), last);
    }
    last[..piece.len()].swap_with_slice(piece);
    let t = if decrypt { t } else { t.times_alpha(1) };
    crypt_block(key1, decrypt, t, last);
}

/// Sections 5.3.1 and 5.4.1: `C = E(P ^ T) ^ T`, or its inverse.
fn crypt_block(key1: &impl Xex128, decrypt: bool, Tweak(t): Tweak, block: &mut Block) {
    *block = (Block128::from(*block) ^ t).into();
    if decrypt {
        key1.decrypt_one(block);
    } else {
        key1.encrypt_one(block);
    }
    *block = (Block128::from(*block) ^ t).into();
}

/// `T = E(Key2, i) * α^j`, for block `j` of the sector with the number `i`.
#[derive(Clone, Copy)]
pub struct Tweak(pub Block128);

impl Tweak {
    /// The highest power for [`Self::times_alpha`]. The reduction has seven bits more, and fits 64.
    const LONGEST_STEP: usize = 56;

    /// Section 5.2: the product with `α^power`, of little-endian polynomials modulo
    /// x^128 + x^7 + x^2 + x + 1. The power is at least 1.
    #[inline(always)]
    fn times_alpha(self, power: usize) -> Self {
        let t = self.0.to_le();
        // If LLVM knew that this is a single bit, it might reduce with a branch.
        let overflow = core::hint::black_box((t >> 64) as u64 >> (64 - power));
        let reduction = overflow << 7 ^ overflow << 2 ^ overflow << 1 ^ overflow;
        Self(Block128::from_le(t << power ^ u128::from(reduction)))
    }
}

impl Masks for Tweak {
    const CHECKSUM: bool = false;

    #[inline(always)]
    fn next(&mut self) -> Block128 {
        core::mem::replace(self, self.times_alpha(1)).0
    }

    #[inline]
    fn skip(mut self, mut count: usize) -> Self {
        while count > 0 {
            let step = count.min(Self::LONGEST_STEP);
            (self, count) = (self.times_alpha(step), count - step);
        }
        self
    }
}
