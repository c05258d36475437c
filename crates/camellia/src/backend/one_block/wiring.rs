//! The tables and orders of the path for one block, derived from the definition at compile time.

use crate::backend::sbox::{Surround, turn};
use crate::definition::{TURN_AFTER, TURN_BEFORE, p_addition};
use bitlane_simd::Aligned;
use bitlane_simd::bytewise::{Bytewise, NOTHING};
use bitlane_support::inversion::nibbles::{self, Tables};

/// A register holds a half twice, as a little-endian integer. This is the position of each byte.
const fn position(byte: usize) -> usize {
    7 - byte % 8
}

/// A linear map on only some bytes of a register. The others become zero.
#[derive(Clone, Copy)]
pub struct MaskedMap {
    tables: Tables,
    mask: Aligned,
}

impl MaskedMap {
    #[inline(always)]
    pub fn at<B: Bytewise>(&self, isa: B, [first, second]: [B::V; 2]) -> B::V {
        let mask = isa.splat(&self.mask);
        self.tables.at(isa, [first & mask, second & mask])
    }
}

/// The *mapped* form of a half: each byte is as the inversion takes it, but for a constant.
pub struct Basis {
    /// For the bytes that turn before the S-box by 0 and by 1.
    forth: [MaskedMap; 2],
    back: [MaskedMap; 2],
    constant: u8,
}

impl Basis {
    pub const fn new(surround: &Surround) -> Self {
        let empty = MaskedMap {
            tables: Tables::IDENTITY,
            mask: Aligned::ZERO,
        };
        let (mut forth, mut back) = ([empty; 2], [empty; 2]);
        let mut byte = 0;
        while byte < 16 {
            let bits = TURN_BEFORE[position(byte)];
            let i = bits as usize;
            if byte < 8 {
                forth[i].tables = turn(bits).then(&surround.before);
                back[i].tables = forth[i].tables.inverse();
            }
            (forth[i].mask.0[byte], back[i].mask.0[byte]) = (0xff, 0xff);
            byte += 1;
        }
        let constant = surround.before.constant();
        Self {
            forth,
            back,
            constant,
        }
    }

    /// From the plain form to the mapped one.
    #[inline(always)]
    pub fn map<B: Bytewise>(&self, isa: B, plain: B::V) -> B::V {
        apply(isa, &self.forth, plain)
    }

    /// The inverse of [`Self::map`].
    #[inline(always)]
    pub fn unmap<B: Bytewise>(&self, isa: B, mapped: B::V) -> B::V {
        apply(isa, &self.back, mapped)
    }

    /// What to add to a mapped half, so that it is ready for the inversion under a subkey.
    #[inline(always)]
    pub fn key<B: Bytewise>(&self, isa: B, subkey: B::V) -> B::V {
        self.map(isa, subkey) ^ isa.repeat(self.constant)
    }
}

#[inline(always)]
fn apply<B: Bytewise>(isa: B, [most, turned]: &[MaskedMap; 2], v: B::V) -> B::V {
    let indices = nibbles::split(isa, v);
    most.at(isa, indices) ^ turned.at(isa, indices)
}

/// The way from the inversion to the output of F, in the plain form or the mapped one.
///
/// An output byte is the sum of five or six inverses, each turned by its own S-box and then by the
/// next. Three registers hold those *terms*, and a shuffle of each gives two terms of every sum:
///
/// | register | in the first copy of the half | in the second |
/// | --- | --- | --- |
/// | 0 | not turned | not turned |
/// | 1 | turned by 1 | not turned |
/// | 2 | turned by 7 or by 2, whichever the byte needs | not turned |
pub struct Wiring {
    pub unturned: Tables,
    pub second_copy: Aligned,
    pub by_one: MaskedMap,
    pub by_seven: MaskedMap,
    /// Only the mapped form has any such term.
    pub by_two: Option<MaskedMap>,
    pub orders: [Aligned; 3],
    /// What the tables leave out, in the plain form.
    pub constant: u64,
}

/// For each position of P's output, a bit for each position that it sums.
const P_MATRIX: [u8; 8] = {
    let mut sums = [1, 2, 4, 8, 16, 32, 64, 128];
    let mut n = 0;
    while n < 16 {
        let (sum, addend) = p_addition(n);
        sums[sum] ^= sums[addend];
        n += 1;
    }
    u64::from_le_bytes(sums).rotate_left(32).to_le_bytes()
};

impl Wiring {
    pub const fn new(surround: &Surround, mapped: bool) -> Self {
        let basis = if mapped {
            &surround.before
        } else {
            &Tables::IDENTITY
        };
        let unturned = surround.after.linear();
        let mut turned = [MaskedMap {
            tables: unturned,
            mask: Aligned::ZERO,
        }; 8];
        let mut bits = 0;
        while bits < 8 {
            turned[bits].tables = unturned.then(&turn(bits as u32)).then(basis);
            bits += 1;
        }

        // Where the inversion leaves each copy of each position.
        let (mut places, mut second_copy) = ([[0; 2]; 8], Aligned::ZERO);
        let mut byte = 0;
        while byte < 16 {
            let input = surround.order.0[byte] as usize;
            places[position(input)][input / 8] = byte;
            second_copy.0[byte] = if input >= 8 { 0xff } else { 0 };
            byte += 1;
        }

        let sbox_constant = surround.after.constant() ^ surround.constant;
        let (mut orders, mut constant) = ([Aligned([NOTHING; 16]); 3], [0; 8]);
        // The turned terms go first, since each has only one register to come from.
        let mut n = 0;
        while n < 2 * 64 {
            let (to, from) = (n / 8 % 8, n % 8);
            let bits = (TURN_AFTER[from] + if mapped { TURN_BEFORE[to] } else { 0 }) as usize % 8;
            if P_MATRIX[to] >> from & 1 == 1 && (bits == 0) == (n >= 64) {
                let place = places[from][(bits == 0) as usize];
                turned[bits].mask.0[place] = 0xff;
                let mut slot = 2 * if bits < 2 { bits } else { 2 };
                while orders[slot / 2].0[8 * (slot % 2) + position(to)] != NOTHING {
                    slot += 1;
                }
                orders[slot / 2].0[8 * (slot % 2) + position(to)] = place as u8;
                constant[to] ^= sbox_constant.rotate_left(TURN_AFTER[from]);
            }
            n += 1;
        }
        Self {
            unturned: turned[0].tables,
            second_copy,
            by_one: turned[1],
            by_seven: turned[7],
            by_two: if mapped { Some(turned[2]) } else { None },
            orders,
            constant: u64::from_be_bytes(constant),
        }
    }
}
