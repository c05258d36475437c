//! XTS as IEEE 1619 defines it. The sections cited are that document's, whose *data unit* is a sector.

use crate::Error;
use bitlane_simd::{Block, Block128, Portable, SMALL_CORE, outline};
use bitlane_support::partial;
use bitlane_support::seam::xex::{Masks, Xex128};
use bitlane_support::verdict::{Choice, declassify};

/// The most bytes of a sector: 2^20 blocks, by NIST SP 800-38E.
const MAX_SECTOR_LEN: u64 = 16 << 20;

/// A call on sectors of `len` bytes each, numbered from `first` up.
pub struct Sectors<'a> {
    pub decrypt: bool,
    /// A little-endian number.
    pub first: Block128,
    pub len: usize,
    pub data: &'a mut [u8],
}

impl Sectors<'_> {
    /// How many sectors there are, unless their lengths or their numbers are wrong.
    #[inline(always)]
    fn count(&self) -> Result<usize, Error> {
        if !(16..=MAX_SECTOR_LEN).contains(&(self.len as u64)) {
            return Err(Error::SectorLength);
        }
        if self.data.len() == self.len {
            return Ok(1);
        }
        if !self.data.len().is_multiple_of(self.len) {
            return Err(Error::PartialSector);
        }
        let count = self.data.len() / self.len;
        let last = self
            .first
            .to_le()
            .checked_add(count.saturating_sub(1) as u128);
        last.map(|_| count).ok_or(Error::SectorNumber)
    }
}

/// Encrypts or decrypts each sector, or refuses them all. `run` is [`crypt_batch`] under the two keys.
#[inline(always)]
pub fn crypt(
    sectors: &mut Sectors<'_>,
    equal_keys: Choice,
    run: impl Fn(&mut Batch<'_, '_>),
) -> Result<(), Error> {
    let count = sectors.count()?;
    if !sectors.decrypt && declassify(equal_keys) {
        return Err(Error::EqualKeys);
    }
    if count == 1 {
        let numbers = &mut [sectors.first.into()];
        run(&mut Batch { sectors, numbers });
    } else {
        in_batches(sectors, &run);
    }
    Ok(())
}

/// Some sectors, and the number of each.
pub struct Batch<'a, 'b> {
    sectors: &'a mut Sectors<'b>,
    numbers: &'a mut [Block],
}

/// Cuts `sectors` into batches. `run` encrypts their numbers in place, which makes them secret, so the
/// buffer lies in a frame that is wiped.
fn in_batches(sectors: &mut Sectors<'_>, run: &dyn Fn(&mut Batch<'_, '_>)) {
    const BATCH: usize = if SMALL_CORE { 2 } else { 32 };
    outline!(Portable, {
        let (decrypt, len, mut number) = (sectors.decrypt, sectors.len, sectors.first.to_le());
        let mut buffer = [Block::default(); BATCH];
        for data in sectors.data.chunks_mut(len.saturating_mul(BATCH)) {
            let numbers = &mut buffer[..data.len() / len];
            for block in &mut *numbers {
                // It can wrap only past the last sector.
                (*block, number) = (number.to_le_bytes().into(), number.wrapping_add(1));
            }
            let first = numbers[0].into();
            let sectors = &mut Sectors {
                decrypt,
                first,
                len,
                data,
            };
            run(&mut Batch { sectors, numbers });
        }
    });
}

/// Encrypts the sectors' numbers together, since one block by itself can cost as much as many. Then takes
/// each sector in turn.
#[inline(always)]
pub fn crypt_batch(key1: &impl Xex128, key2: &impl Xex128, batch: &mut Batch<'_, '_>) {
    let Batch { sectors, numbers } = batch;
    let mut t = if numbers.len() == 1 {
        key2.crypt_one(false, sectors.first)
    } else {
        key2.crypt(false, numbers);
        numbers[0].into()
    };
    for (i, sector) in sectors.data.chunks_mut(sectors.len).enumerate() {
        if i > 0 {
            t = numbers[i].into();
        }
        crypt_sector(key1, sectors.decrypt, Tweak(t), sector);
    }
}

/// Sections 5.3.2 and 5.4.2, for a sector of one block or more. `t` is the tweak of its first block.
#[inline(always)]
fn crypt_sector(key1: &impl Xex128, decrypt: bool, t: Tweak, sector: &mut [u8]) {
    let (blocks, piece) = Block::slice_as_chunks_mut(sector);
    // When decrypting before a partial block, the last whole block is left to `steal`.
    let in_turn = blocks.len() - usize::from(decrypt && !piece.is_empty());
    key1.xex(decrypt, t, (&mut blocks[..in_turn]).into());
    if !piece.is_empty() {
        let m = blocks.len();
        steal(key1, decrypt, t.skip(m - 1), &mut blocks[m - 1], piece);
    }
}

/// Ciphertext stealing. The `last` whole block, whose tweak is `t`, goes through the cipher twice, and in
/// between trades its first bytes with the `piece`. Encryption has done the first time already.
/// Decryption takes the two tweaks in reverse order.
#[inline(always)]
fn steal(key1: &impl Xex128, decrypt: bool, t: Tweak, last: &mut Block, piece: &mut [u8]) {
    let next = t.times_alpha(1);
    if decrypt {
        crypt_block(key1, true, next, last);
    }
    let (block, stolen) = (Block128::from(*last).to_le(), partial::read(piece));
    partial::write(block, piece);
    let kept = u128::MAX << (8 * piece.len());
    *last = Block128::from_le(block & kept | stolen).into();
    crypt_block(key1, decrypt, if decrypt { t } else { next }, last);
}

/// Sections 5.3.1 and 5.4.1: `C = E(Key1, P ^ T) ^ T`, or its inverse.
#[inline(always)]
fn crypt_block(key1: &impl Xex128, decrypt: bool, Tweak(t): Tweak, block: &mut Block) {
    *block = (key1.crypt_one(decrypt, t ^ (*block).into()) ^ t).into();
}

/// `T = E(Key2, i) * α^j`, for block `j` of the sector with the number `i`.
#[derive(Clone, Copy)]
pub struct Tweak(pub Block128);

impl Tweak {
    /// The highest power for [`Self::times_alpha`]. The bits that are shifted out get multiplied by
    /// x^7 + x^2 + x + 1, and that product must fit a `u64`.
    const LONGEST_STEP: usize = 56;

    /// Section 5.2: the product with `α^power`, of little-endian polynomials modulo
    /// x^128 + x^7 + x^2 + x + 1. The power is at least 1.
    #[inline(always)]
    fn times_alpha(self, power: usize) -> Self {
        let t = self.0.to_le();
        // With a power of 1 this is a single bit. If LLVM knew that, it might reduce with a branch.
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
