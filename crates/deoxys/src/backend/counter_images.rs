//! What the last byte of a block's index adds to each subtweakey.
//!
//! h only moves that byte, so its image is a constant. Decryption with AES instructions takes all
//! subtweakeys but the first through InvMixColumns, which is linear too.

use crate::tweakey::{H_ORDER, H_POWERS};
use bitlane_aes::internal::field::{INV_MIX_ROW, multiply};
use bitlane_simd::{Aligned, Direction, Twice};

/// The images of some indices below 256 in one round.
#[derive(Clone, Copy)]
pub struct Images {
    /// Of 1, 2, 4 and 8.
    pub bits: [Twice; 4],
    /// Of 0, 8, 16, and so on.
    pub eights: [Twice; 32],
}

/// The images of every round, plain and after InvMixColumns.
pub struct Tables([[Images; H_ORDER]; 2]);

pub static TABLES: Tables = Tables([all_rounds(false), all_rounds(true)]);

impl Tables {
    #[inline(always)]
    pub fn images<D: Direction>(&self, round: usize) -> &Images {
        &self.0[usize::from(is_inv_mixed::<D>(round))][round % H_ORDER]
    }
}

/// Whether the subtweakey of `round` goes through InvMixColumns.
#[inline(always)]
pub const fn is_inv_mixed<D: Direction>(round: usize) -> bool {
    D::DECRYPT && round != 0
}

const fn all_rounds(inv_mixed: bool) -> [Images; H_ORDER] {
    let mut table = [Images {
        bits: [Twice::new(Aligned::ZERO); 4],
        eights: [Twice::new(Aligned::ZERO); 32],
    }; H_ORDER];
    let mut entry = 0;
    while entry < 32 * H_ORDER {
        let (round, i) = (entry / 32, entry % 32);
        table[round].eights[i] = image(8 * i as u8, round, inv_mixed);
        if i < 4 {
            table[round].bits[i] = image(1 << i, round, inv_mixed);
        }
        entry += 1;
    }
    table
}

const fn image(index: u8, round: usize, inv_mixed: bool) -> Twice {
    let mut cell = 0;
    while H_POWERS[round].0[cell] != 15 {
        cell += 1;
    }
    let mut image = Aligned::ZERO;
    image.0[cell] = index;
    let mut row = 0;
    while inv_mixed && row < 4 {
        image.0[cell / 4 * 4 + row] = multiply(index, INV_MIX_ROW[(cell + 4 - row) % 4]);
        row += 1;
    }
    Twice::new(image)
}
