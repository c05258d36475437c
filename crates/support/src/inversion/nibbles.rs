//! Inversion by 16-entry look-ups in registers, in GF(2^4)^2 (Hamburg, CHES 2009), and the maps of
//! bytes that such look-ups give.

use bitlane_simd::{Aligned, Lookup, table};

// In GF(2^4). An entry of `80` stands for 1/0: as an index it looks up zero.
const RECIPROCAL: Aligned = Aligned::from_be(0x8001090e_0d0b0706_0f020c05_0a040308);
const SCALED_RECIPROCAL: Aligned = Aligned::from_be(0x8002010f_09050e0c_0d040b0a_07080603);

/// The inverse of each byte, as two indices for [`Tables`] that lead out of the tower of fields.
#[inline(always)]
pub fn invert<L: Lookup>(isa: L, v: L::V) -> [L::V; 2] {
    let [k, i] = isa.nibbles(v);
    let j = i ^ k;
    let scaled = isa.lookup(&SCALED_RECIPROCAL, k);
    [
        isa.lookup(&RECIPROCAL, isa.lookup(&RECIPROCAL, i) ^ scaled) ^ j,
        isa.lookup(&RECIPROCAL, isa.lookup(&RECIPROCAL, j) ^ scaled) ^ i,
    ]
}

/// An affine map to bytes, as two look-ups whose results are added. The indices come from [`Lookup::nibbles`]
/// or from [`invert`]. The `const` methods index memory, and are only for constants.
#[derive(Clone, Copy)]
pub struct Tables(pub [Aligned; 2]);

impl Tables {
    /// Maps each byte to itself.
    pub const IDENTITY: Self = Self::new(
        0x00010203_04050607_08090a0b_0c0d0e0f,
        0x00102030_40506070_8090a0b0_c0d0e0f0,
    );

    /// Each table is written with its entry 0 first.
    pub const fn new(first: u128, second: u128) -> Self {
        Self([Aligned::from_be(first), Aligned::from_be(second)])
    }

    /// Looks up both indices.
    #[inline(always)]
    pub fn at<L: Lookup>(&self, isa: L, indices: [L::V; 2]) -> L::V {
        isa.lookup(&self.0[0], indices[0]) ^ isa.lookup(&self.0[1], indices[1])
    }

    /// Maps each byte.
    #[inline(always)]
    pub fn map<L: Lookup>(&self, isa: L, v: L::V) -> L::V {
        self.at(isa, isa.nibbles(v))
    }

    /// The image of zero, which only the first table holds.
    pub const fn constant(&self) -> u8 {
        self.0[0].0[0]
    }

    /// This map without its constant.
    pub const fn linear(mut self) -> Self {
        self.0[0] = table!(|i| self.0[0].0[i] ^ self.constant());
        self
    }

    /// The image of `byte` under the linear part of a map that is indexed by nibbles.
    pub const fn linear_image(&self, byte: u8) -> u8 {
        let [low, high] = &self.0;
        low.0[byte as usize % 16] ^ high.0[byte as usize / 16] ^ self.constant()
    }

    /// This map, and then the linear part of `next`.
    #[inline]
    pub const fn then(self, next: &Self) -> Self {
        Self(table!(for half in 0..2 => table!(|i| next.linear_image(self.0[half].0[i]))))
    }

    /// The inverse of the linear part of a map that is indexed by nibbles.
    pub const fn inverse(&self) -> Self {
        let mut inverse = [Aligned::ZERO; 2];
        let mut byte = u8::MAX;
        while byte > 0 {
            let image = self.linear_image(byte) as usize;
            if image < 16 {
                inverse[0].0[image] = byte;
            } else if image.is_multiple_of(16) {
                inverse[1].0[image / 16] = byte;
            }
            byte -= 1;
        }
        Self(inverse)
    }
}
