//! The tables and orders of the path for one block, derived from the definition at compile time.

use crate::backend::sbox::{Map, Sbox, Surround, V, turn};
use crate::definition::{TURN_AFTER, TURN_BEFORE, p_addition};
use bitlane_simd::{Aligned, Isa, SELECT_ZERO};
use bitlane_support::inversion::nibbles::Tables;

/// A register holds a half twice, as a little-endian integer. This is the position of each byte.
const fn position(byte: usize) -> usize {
    7 - byte % 8
}

/// The *mapped* form of a half: each byte is as the inversion takes it, but for a constant.
pub struct Basis {
    /// For the bytes that turn before the S-box by 0 and by 1: their mask, and their maps.
    masks: [Aligned; 2],
    forth: [Map; 2],
    back: [Map; 2],
    constant: u8,
}

impl Basis {
    pub const fn new(surround: &Surround) -> Self {
        let mut masks = [Aligned::ZERO; 2];
        let mut byte = 0;
        while byte < 16 {
            masks[TURN_BEFORE[position(byte)] as usize].0[byte] = 0xff;
            byte += 1;
        }
        let [unturned, turned] = [surround.before.linear(), turn(1).then(&surround.before)];
        Self {
            masks,
            forth: [Map::new(unturned), Map::new(turned)],
            back: [Map::new(unturned.inverse()), Map::new(turned.inverse())],
            constant: surround.before.constant(),
        }
    }

    /// From the plain form to the mapped one.
    #[inline(always)]
    pub fn map<S: Sbox>(&self, sbox: S, plain: V<S>) -> V<S> {
        self.map_and_add(sbox, plain, sbox.bytewise().zero())
    }

    /// The same, with an addition that costs no time.
    #[inline(always)]
    pub fn map_and_add<S: Sbox>(&self, sbox: S, plain: V<S>, addend: V<S>) -> V<S> {
        sbox.add_mapped(addend, &self.forth, &self.masks, plain)
    }

    /// The inverse of [`Self::map`].
    #[inline(always)]
    pub fn unmap<S: Sbox>(&self, sbox: S, mapped: V<S>) -> V<S> {
        sbox.add_mapped(sbox.bytewise().zero(), &self.back, &self.masks, mapped)
    }

    /// What to add to a mapped half, so that it is ready for the inversion under a subkey.
    #[inline(always)]
    pub fn key<S: Sbox>(&self, sbox: S, subkey: V<S>) -> V<S> {
        self.map_and_add(sbox, subkey, sbox.bytewise().repeat(self.constant))
    }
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
    /// The maps after the inversion that turn by 0, 1, 2 and 7.
    pub turned: [Map; 4],
    /// Only the mapped form has terms that turn by 2.
    pub mapped: bool,
    /// The bytes of the first copy that turn by 2 rather than by 7.
    pub twos: Aligned,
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
        let (after, mut turned) = (surround.after.linear(), [Map::new(Tables::IDENTITY); 4]);
        let mut i = 0;
        while i < 4 {
            turned[i] = Map::new(after.then(&turn([0, 1, 2, 7][i])).then(basis));
            i += 1;
        }

        // Where the inversion leaves each position. It too gives two copies.
        let mut places = [0; 8];
        let mut byte = 0;
        while byte < 8 {
            places[position(surround.order.0[byte] as usize)] = byte;
            byte += 1;
        }

        // A whole word for each byte of s2, less the bytes of s3.
        let mut twos = 0u128;
        let mut n = 0;
        while n < 16 {
            match (n < 8, TURN_AFTER[n % 8]) {
                (true, 1) => twos |= 0xffff_ffff << (places[n] / 4 * 32),
                (false, 7) => twos &= !(0xff << (8 * places[n % 8])),
                _ => {}
            }
            n += 1;
        }

        let sbox_constant = surround.after.constant() ^ surround.constant;
        let (mut orders, mut constant) = ([Aligned([SELECT_ZERO; 16]); 3], [0; 8]);
        // The turned terms go first, since each has only one register to come from.
        let mut n = 0;
        while n < 2 * 64 {
            let (to, from) = (n / 8 % 8, n % 8);
            let bits = (TURN_AFTER[from] + if mapped { TURN_BEFORE[to] } else { 0 }) as usize % 8;
            if P_MATRIX[to] >> from & 1 == 1 && (bits == 0) == (n >= 64) {
                let place = places[from] + if bits == 0 { 8 } else { 0 };
                let mut slot = 2 * if bits < 2 { bits } else { 2 };
                while orders[slot / 2].0[8 * (slot % 2) + position(to)] != SELECT_ZERO {
                    slot += 1;
                }
                orders[slot / 2].0[8 * (slot % 2) + position(to)] = place as u8;
                constant[to] ^= sbox_constant.rotate_left(TURN_AFTER[from]);
            }
            n += 1;
        }
        Self {
            turned,
            mapped,
            twos: Aligned(twos.to_le_bytes()),
            orders,
            constant: u64::from_be_bytes(constant),
        }
    }
}
