//! AES rounds on one block, from 16-entry look-ups in registers (Hamburg, CHES 2009).
//!
//! The S-box's inversion is done in GF(2^4)^2. Between rounds the state stays in that basis: the
//! output tables and the round keys are mapped into it instead.

use super::field::{INV_MIX_ROW, SBOX_CONSTANT, multiply};
use super::state::{ROTATE, SHIFT_ROWS};
use crate::inversion::nibbles::{self, Tables};
use bitlane_simd::{AesRounds, Direction, Lookup, table, unroll};

// Indexed by the low and the high nibble of a byte.
const TO_TOWER: Tables = Tables::new(
    0x009071e1_d242a333_8212f363_50c021b1,
    0x00b80fb7_f840f74f_d76fd860_2f972098,
);
const INV_AFFINE_TO_TOWER: Tables = Tables::new(
    0x4249fff4_5f54e2e9_7378cec5_6e65d3d8,
    0x000aeae0_1e14f4fe_4d47a7ad_5359b9b3,
);
const FROM_TOWER: Tables = TO_TOWER.inverse();

// Indexed by the two results of `invert`.
const SUB_BYTES: Tables = Tables::new(
    0x0034d394_ddae4773_a07de93a_9a0e49e7,
    0x001d5192_ed33c3de_8f62f0a1_2ebc7f4c,
);
const INV_SUB_BYTES: Tables = Tables::new(
    0x00c4cda8_228365a1_6c4ee62b_47ef8a09,
    0x00957c15_cf3369fc_804f5a26_a6b3dae9,
);

// Multiples of those, for MixColumns, in the basis of the next round.
const ONCE: Tables = SUB_BYTES.then(&TO_TOWER);
const TWICE: Tables = times(2, SUB_BYTES).then(&TO_TOWER);
const INV_MIX_IN_TOWER: [Tables; 4] = inv_mix_terms(INV_SUB_BYTES, &INV_AFFINE_TO_TOWER);
const INV_MIX: [Tables; 4] = inv_mix_terms(Tables::IDENTITY, &Tables::IDENTITY);

const fn times(factor: u8, tables: Tables) -> Tables {
    Tables(table!(for half in 0..2 => table!(|i| multiply(tables.0[half].0[i], factor))))
}

/// `tables` times each entry of InvMixColumns' row, mapped to `basis`.
const fn inv_mix_terms(tables: Tables, basis: &Tables) -> [Tables; 4] {
    table!(for i in 0..4 => times(INV_MIX_ROW[i], tables).then(basis))
}

/// AES rounds for a CPU that has byte shuffles.
#[derive(Clone, Copy)]
pub struct VectorPermute<L>(pub L);

impl<L: Lookup> VectorPermute<L> {
    /// The inverse of [`AesRounds::middle_key`] for encryption.
    #[inline(always)]
    pub fn plain_key(self, key: L::V) -> L::V {
        FROM_TOWER.map(self.0, key) ^ self.0.repeat(SBOX_CONSTANT)
    }

    #[inline(always)]
    fn change_basis<D: Direction>(self, v: L::V) -> L::V {
        let tables = if D::DECRYPT {
            &INV_AFFINE_TO_TOWER
        } else {
            &TO_TOWER
        };
        tables.map(self.0, v)
    }

    /// ShiftRows, then the inverse of each byte as two indices for the output tables.
    #[inline(always)]
    fn shift_and_invert<D: Direction>(self, state: L::V) -> [L::V; 2] {
        let isa = self.0;
        let shifted = isa.permute(state, &SHIFT_ROWS[if D::DECRYPT { 3 } else { 1 }]);
        nibbles::invert(isa, shifted)
    }

    /// Each cell takes the one `rows` further down its column.
    #[inline(always)]
    fn down_column(self, v: L::V, rows: usize) -> L::V {
        self.0.permute(v, &ROTATE[rows][0])
    }

    /// `sum` plus InvMixColumns, from a table for each entry of its row.
    #[inline(always)]
    fn add_inv_mix(self, mut sum: L::V, terms: &[Tables; 4], indices: [L::V; 2]) -> L::V {
        unroll!(for rows in 0..4 {
            sum ^= self.down_column(terms[rows].at(self.0, indices), rows);
        });
        sum
    }
}

impl<L: Lookup> AesRounds<L::V> for VectorPermute<L> {
    type State = L::V;

    #[inline(always)]
    fn begin<D: Direction>(self, block: L::V, key: L::V) -> L::V {
        self.change_basis::<D>(block ^ key)
    }

    #[inline(always)]
    fn round<D: Direction>(self, state: L::V, key: L::V) -> L::V {
        let inverse = self.shift_and_invert::<D>(state);
        if D::DECRYPT {
            return self.add_inv_mix(key, &INV_MIX_IN_TOWER, inverse);
        }
        // The row (2, 3, 1, 1) is (2, 1, 0, 0) + (0, 2, 1, 0) + (0, 0, 0, 1).
        let once = ONCE.at(self.0, inverse);
        let pair = TWICE.at(self.0, inverse) ^ self.down_column(once, 1);
        // The barrier keeps these XORs beside the last shuffle. LLVM would put one after it.
        let others = self.0.gate_barrier(key ^ self.down_column(once, 3));
        self.0.gate_barrier(others ^ pair) ^ self.down_column(pair, 1)
    }

    #[inline(always)]
    fn last_round<D: Direction>(self, state: L::V, key: L::V) -> L::V {
        let inverse = self.shift_and_invert::<D>(state);
        if D::DECRYPT {
            INV_SUB_BYTES.at(self.0, inverse) ^ key
        } else {
            SUB_BYTES.at(self.0, inverse) ^ (key ^ self.0.repeat(SBOX_CONSTANT))
        }
    }

    #[inline(always)]
    fn end(self, state: L::V) -> L::V {
        FROM_TOWER.map(self.0, state)
    }

    #[inline(always)]
    fn inv_mix_columns(self, block: L::V) -> L::V {
        self.add_inv_mix(self.0.zero(), &INV_MIX, self.0.nibbles(block))
    }

    #[inline(always)]
    fn middle_key<D: Direction>(self, key: L::V) -> L::V {
        self.change_basis::<D>(if D::DECRYPT {
            self.inv_mix_columns(key)
        } else {
            key ^ self.0.repeat(SBOX_CONSTANT)
        })
    }
}

/// How many of `count` blocks to run as bit planes. A short tail is faster a block at a time.
#[inline(always)]
pub const fn blocks_to_slice(count: usize) -> usize {
    bitlane_simd::planes::blocks_to_slice(count, 8, 4)
}
