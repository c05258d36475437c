//! The tables and orders of the path for one block, derived from the definition at compile time.

use crate::backend::sbox::{Decomposition, Map, Sbox, V, rotation};
use crate::definition::{ROTATION_AFTER, ROTATION_BEFORE, p_addition};
use bitlane_simd::{Aligned, Isa, SELECT_ZERO, table};
use bitlane_support::inversion::nibbles::Tables;

/// A register holds a half twice, as a little-endian integer. This is the position of each byte.
const fn position(byte: usize) -> usize {
    7 - byte % 8
}

/// The *mapped* form of a half: each byte is as the inversion takes it, but for a constant.
#[derive(Clone, Copy)]
pub struct Basis {
    /// For the bytes that are rotated before the S-box by 0 and by 1: their mask, and their maps.
    masks: [Aligned; 2],
    forth: [Map; 2],
    back: [Map; 2],
    constant: u8,
}

impl Basis {
    #[inline]
    pub const fn new(s1: &Decomposition) -> Self {
        let masks = table!(for bits in 0..2 => table!(|byte| {
            if ROTATION_BEFORE[position(byte)] == bits as u32 { 0xff } else { 0 }
        }));
        let [unrotated, rotated] = [s1.before.linear(), rotation(1).then(&s1.before)];
        Self {
            masks,
            forth: [Map::new(unrotated), Map::new(rotated)],
            back: [Map::new(unrotated.inverse()), Map::new(rotated.inverse())],
            constant: s1.before.constant(),
        }
    }

    /// From the plain form to the mapped one.
    #[inline(always)]
    pub fn map<S: Sbox>(&self, sbox: S, plain: V<S>) -> V<S> {
        self.map_and_add(sbox, plain, sbox.bytewise().zero())
    }

    /// `map(plain) ^ addend`. With look-ups, the addend starts their sum, and so adds no latency.
    #[inline(always)]
    pub fn map_and_add<S: Sbox>(&self, sbox: S, plain: V<S>, addend: V<S>) -> V<S> {
        sbox.add_mapped(addend, &self.forth, &self.masks, plain)
    }

    /// The inverse of [`Self::map`].
    #[inline(always)]
    pub fn unmap<S: Sbox>(&self, sbox: S, mapped: V<S>) -> V<S> {
        sbox.add_mapped(sbox.bytewise().zero(), &self.back, &self.masks, mapped)
    }

    /// A subkey in the mapped form, with the constant that the inversion's input needs.
    #[inline(always)]
    pub fn key<S: Sbox>(&self, sbox: S, subkey: V<S>) -> V<S> {
        self.map_and_add(sbox, subkey, sbox.bytewise().repeat(self.constant))
    }
}

/// The tables and shuffles from the inversion to the output of F, in the plain form or the mapped one.
///
/// An output byte is the sum of five or six inverses, each rotated as its own S-box asks and then as
/// the next round's does. Three registers hold those *terms*, and a shuffle of each gives two terms of every sum:
///
/// | register | in the first copy of the half | in the second |
/// | --- | --- | --- |
/// | 0 | not rotated | not rotated |
/// | 1 | rotated by 1 | not rotated |
/// | 2 | rotated by 7 or by 2, whichever the byte needs | not rotated |
pub struct Wiring {
    /// The maps after the inversion, with a rotation by 0, 1, 2 and 7.
    pub rotated: [Map; 4],
    /// Only the mapped form has terms that are rotated by 2.
    pub mapped: bool,
    /// The bytes of the first copy that are rotated by 2 rather than by 7.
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
    #[inline]
    pub const fn new(s1: &Decomposition, mapped: bool) -> Self {
        let basis = if mapped {
            &s1.before
        } else {
            &Tables::IDENTITY
        };
        let rotated = table!(for i in 0..4 => {
            Map::new(s1.after.linear().then(&rotation([0, 1, 2, 7][i])).then(basis))
        });

        // Where the inversion leaves each position. It too gives two copies.
        let mut places = [0; 8];
        let mut byte = 0;
        while byte < 8 {
            places[position(s1.order.0[byte] as usize)] = byte;
            byte += 1;
        }

        // The mask must cover the bytes of s2 and miss those of s3. Where it can, it takes whole words,
        // which `select` does in one instruction. So a first pass sets words, and a second clears bytes.
        let mut twos = 0u128;
        let mut n = 0;
        while n < 16 {
            match (n < 8, ROTATION_AFTER[n % 8]) {
                (true, 1) => twos |= 0xffff_ffff << (places[n] / 4 * 32),
                (false, 7) => twos &= !(0xff << (8 * places[n % 8])),
                _ => {}
            }
            n += 1;
        }

        let sbox_constant = s1.after.constant() ^ s1.constant;
        let (mut orders, mut constant) = ([Aligned([SELECT_ZERO; 16]); 3], [0; 8]);
        // Two passes over P's matrix give each term a free `slot`: register `slot / 2`, copy `slot % 2`.
        // The rotated terms go first, since each has only one register to come from.
        let mut n = 0;
        while n < 2 * 64 {
            let (to, from) = (n / 8 % 8, n % 8);
            let bits =
                (ROTATION_AFTER[from] + if mapped { ROTATION_BEFORE[to] } else { 0 }) as usize % 8;
            if P_MATRIX[to] >> from & 1 == 1 && (bits == 0) == (n >= 64) {
                let place = places[from] + if bits == 0 { 8 } else { 0 };
                let mut slot = 2 * if bits < 2 { bits } else { 2 };
                while orders[slot / 2].0[8 * (slot % 2) + position(to)] != SELECT_ZERO {
                    slot += 1;
                }
                orders[slot / 2].0[8 * (slot % 2) + position(to)] = place as u8;
                constant[to] ^= sbox_constant.rotate_left(ROTATION_AFTER[from]);
            }
            n += 1;
        }
        Self {
            rotated,
            mapped,
            twos: Aligned(twos.to_le_bytes()),
            orders,
            constant: u64::from_be_bytes(constant),
        }
    }
}
