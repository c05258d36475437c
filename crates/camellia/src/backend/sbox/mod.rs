//! The S-box on vectors. It is an inversion in GF(2^8) between two affine maps, so AES instructions
//! or GFNI can do the hard part.
//!
//! The test suite compares each backend with a reference that looks s1 up in a table.

pub mod affine;
pub mod instructions;
pub mod shuffles;

use bitlane_simd::target::IN_ORDER_CORES;
use bitlane_simd::{Aligned, Isa, Lookup, Vector, bytewise::Bytewise, enter, table, unroll};
use bitlane_support::inversion::nibbles::Tables;

// The S-box s1 is the first of these, the inversion in the field of AES, and the second.
const INTO_AES_FIELD: Tables = Tables::new(
    0x08091110_b9b8a0a1_a3a2babb_12130b0a,
    0x00a79334_61c6f255_d97e4aed_b81f2b8c,
);
const OUT_OF_AES_FIELD: Tables = Tables::new(
    0x6e9fd524_e0115baa_6796dc2d_e91852a3,
    0x00fad72d_21dbf60c_e11b36cc_c03a17ed,
);

/// An affine map of bytes, in the forms that look-ups and GFNI take.
#[derive(Clone, Copy)]
pub struct Map {
    tables: Tables,
    matrix: u64,
    constant: u8,
}

impl Map {
    pub const fn new(tables: Tables) -> Self {
        Self {
            tables,
            matrix: matrix(&tables),
            constant: tables.constant(),
        }
    }
}

/// The linear part of a map, as GFNI takes it.
const fn matrix(tables: &Tables) -> u64 {
    let columns = table!(for column in 0..8 => tables.linear_image(1 << column));
    let mut rows = [0; 8];
    let mut n = 0;
    while n < 64 {
        let (row, column) = (n / 8, n % 8);
        rows[row] |= (columns[column] >> row & 1) << column;
        n += 1;
    }
    u64::from_be_bytes(rows)
}

/// s1 in terms of one way to invert: `s1(x) = after(invert(before(x))) ^ constant`.
#[derive(Clone, Copy)]
pub struct Decomposition {
    /// The map before the inversion.
    pub before: Tables,
    /// The map after it.
    pub after: Tables,
    /// What must be added to that.
    pub constant: u8,
    /// Byte `i` of the result belongs to byte `order[i]` of the input.
    pub order: Aligned,
}

/// A way to invert, on whatever registers. Tables that depend only on this are computed once at compile
/// time, and not again for each instruction set.
pub trait Inversion {
    /// For the rounds that read the left half, and for the others. The two orders undo each other.
    const DECOMPOSITIONS: [Decomposition; 2];
}

/// An [`Inversion`] of each byte of a register, and the maps around it. The provided maps are look-ups.
pub trait Sbox: Copy {
    /// The features that it needs.
    type Isa: Isa;
    /// Their byte shuffles.
    type Bytewise: Bytewise;
    /// How it inverts.
    type Inversion: Inversion;
    /// The blocks that it inverts in the time of one.
    const BLOCKS_AT_ONCE: usize = 1;

    /// The token of [`Self::Isa`].
    fn isa(self) -> Self::Isa;

    /// The token of [`Self::Bytewise`].
    fn bytewise(self) -> Self::Bytewise;

    /// Starts to invert `v ^ key`.
    fn begin_inverse<const SIDE: usize>(self, v: V<Self>, key: V<Self>) -> V<Self>;

    /// Ends the inversion. Returns the two indices with which [`Decomposition::after`] is looked up.
    fn end_inverse(self, v: V<Self>) -> [V<Self>; 2];

    /// Maps each byte of what [`Self::end_inverse`] gave.
    #[inline(always)]
    fn map_inverse(self, map: &Map, inverse: [V<Self>; 2]) -> V<Self> {
        enter!(self.bytewise(), map.tables.at(self.bytewise(), inverse))
    }

    /// The same with two linear maps, for the first eight bytes of each block and for the last.
    #[inline(always)]
    fn map_inverse_by_halves(self, [first, last]: [&Map; 2], inverse: [V<Self>; 2]) -> V<Self> {
        const LAST: Aligned = Aligned((u128::MAX << 64).to_le_bytes());
        let last = self.map_inverse(last, inverse);
        let first = self.map_inverse(first, inverse);
        select(self.bytewise(), &LAST, last, first)
    }

    /// Takes each byte through a linear map.
    #[inline(always)]
    fn map(self, map: &Map, v: V<Self>) -> V<Self> {
        enter!(self.bytewise(), map.tables.map(self.bytewise(), v))
    }

    /// `sum ^ map(v)`, where each byte of `v` takes `maps[i]` if `masks[i]` covers it. The maps are linear.
    #[inline(always)]
    fn add_mapped(
        self,
        sum: V<Self>,
        maps: &[Map; 2],
        masks: &[Aligned; 2],
        v: V<Self>,
    ) -> V<Self> {
        let (isa, mut sum) = (self.bytewise(), sum);
        let indices = isa.nibbles(v);
        if const { IN_ORDER_CORES } {
            // This has a longer chain but fewer instructions, and such a core issues one at a time.
            let (first, second) = (
                maps[0].tables.at(isa, indices),
                maps[1].tables.at(isa, indices),
            );
            return sum ^ select(isa, &masks[0], first, second);
        }
        unroll!(for n in 0..4 {
            let (nibble, map) = (n / 2, n % 2);
            // An index of zero adds nothing.
            let masked = indices[nibble] & isa.splat(&masks[map]);
            sum = isa.value_barrier(sum ^ isa.lookup(&maps[map].tables.0[nibble], masked));
        });
        sum
    }
}

/// The register of the S-box `S`.
pub type V<S> = Vector<<S as Sbox>::Bytewise>;

/// The map that rotates a byte left by `bits`.
pub const fn rotation(bits: u32) -> Tables {
    Tables([
        table!(|low| (low as u8).rotate_left(bits)),
        table!(|high| (high as u8).rotate_left(4 + bits)),
    ])
}

/// Byte `i` comes from byte `step * i`, modulo 16. ShiftRows has step 5, and its inverse 13.
const fn stride(step: usize) -> Aligned {
    table!(|i| step * i % 16)
}

/// The bytes of `set` under `mask`, and otherwise those of `clear`. One instruction on Arm and with
/// AVX-512, or if the mask is of whole words.
#[inline(always)]
pub fn select<I: Isa>(isa: I, mask: &Aligned, set: I::V, clear: I::V) -> I::V {
    let mut mask = isa.splat(mask);
    if I::HAS_TERNARY_LOGIC {
        // Otherwise LLVM merges the mask into the instruction that makes `set`, doubling its latency.
        mask = isa.value_barrier(mask);
    }
    set & mask | clear & (mask ^ isa.repeat(0xff))
}
