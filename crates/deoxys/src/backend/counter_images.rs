//! What the last byte of a block's index adds to each subtweakey.
//!
//! h only moves that byte, so its image is a constant. Decryption with AES instructions takes all
//! subtweakeys but the first through InvMixColumns, which is linear too.

use crate::tweakey::{H_ORDER, H_POWERS};
use bitlane_simd::{Aligned, Direction, Isa, pointer_barrier, table};
use bitlane_support::aes::field::{INV_MIX_ROW, multiply};

/// A round has the images of 1, 2, 4 and 8, and then those of 0, 8, 16, and so on below 256.
const BITS: usize = 4;
const ENTRIES: usize = BITS + 32;

/// Each image `COPIES` times over, since a load that repeats it would take a vector unit's time.
/// The rounds come plain, and then after InvMixColumns.
#[repr(align(64))]
struct Table<const COPIES: usize>([[[Aligned; COPIES]; ENTRIES]; 2 * H_ORDER]);

static UP_TO_256_BITS: Table<2> = Table::new();
static FOR_512_BITS: Table<4> = Table::new();

impl<const COPIES: usize> Table<COPIES> {
    const fn new() -> Self {
        Self(
            table!(for row in 0..2 * H_ORDER => table!(for entry in 0..ENTRIES => {
                let index = if entry < BITS { 1 << entry } else { 8 * (entry - BITS) };
                [image(index as u8, row % H_ORDER, row >= H_ORDER); COPIES]
            })),
        )
    }

    /// The rows repeat after eight rounds. Without the barrier LLVM would keep them till then, and spill.
    #[inline(always)]
    fn row(&self, row: usize) -> &[Aligned] {
        pointer_barrier(&self.0[row]).as_flattened()
    }
}

/// The images in one round of some indices below 256.
#[derive(Clone, Copy)]
pub struct Images<I> {
    isa: I,
    entries: &'static [Aligned],
}

impl<I: Isa> Images<I> {
    const COPIES: usize = I::BLOCKS.next_multiple_of(2);

    #[inline(always)]
    pub fn in_round<D: Direction>(isa: I, round: usize) -> Self {
        let row = usize::from(is_inv_mixed::<D>(round)) * H_ORDER + round % H_ORDER;
        let entries = match I::BLOCKS {
            4 => FOR_512_BITS.row(row),
            _ => UP_TO_256_BITS.row(row),
        };
        Self { isa, entries }
    }

    /// Of 2 to the power `bit`.
    #[inline(always)]
    pub fn of_bit(self, bit: usize) -> I::V {
        self.isa.load_table(&self.entries[bit * Self::COPIES..])
    }

    /// Of 8 times `count`.
    #[inline(always)]
    pub fn of_eights(self, count: usize) -> I::V {
        self.of_bit(BITS + count)
    }
}

/// Whether the subtweakey of `round` goes through InvMixColumns.
#[inline(always)]
pub const fn is_inv_mixed<D: Direction>(round: usize) -> bool {
    D::DECRYPT && round != 0
}

const fn image(index: u8, round: usize, inv_mixed: bool) -> Aligned {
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
    image
}
