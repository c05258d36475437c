//! What the last byte of a block's index adds to each subtweakey: its *image* in that round.
//!
//! h only moves that byte, so its image is a constant. Decryption with AES instructions takes all
//! subtweakeys but the first through InvMixColumns, which is linear too.

use crate::tweakey::{BC_384, H_POWERS};
use bitlane_simd::{Aligned, Direction, Isa, pointer_barrier, table};
use bitlane_support::aes::field::{INV_MIX_ROW, multiply};

/// The blocks whose tweaks differ only in the last byte.
pub const WINDOW: usize = 256;

/// For each direction, the images of `ROWS` indices in every round: those of registers 1, 2 and 4,
/// and then of each eighth register of a window.
///
/// An image fills a whole register of `BLOCKS`, since a load that repeats it would take a vector
/// unit's time. With the rounds side by side, one offset serves every load of a round.
#[repr(align(64))]
struct Table<const BLOCKS: usize, const ROWS: usize>([[[[Aligned; BLOCKS]; BC_384]; ROWS]; 2]);

/// The rows before those of each eighth register.
const POWERS: usize = 3;

static FOR_128_BITS: Table<1, { POWERS + WINDOW / 8 }> = Table::new();
static FOR_256_BITS: Table<2, { POWERS + WINDOW / 16 }> = Table::new();
static FOR_512_BITS: Table<4, { POWERS + WINDOW / 32 }> = Table::new();

impl<const BLOCKS: usize, const ROWS: usize> Table<BLOCKS, ROWS> {
    const fn new() -> Self {
        Self(
            table!(for direction in 0..2 => table!(for row in 0..ROWS => {
                let register = if row < POWERS { 1 << row } else { 8 * (row - POWERS) };
                let index = (BLOCKS * register) as u8;
                table!(for round in 0..BC_384 => [image(index, round, direction == 1); BLOCKS])
            })),
        )
    }

    /// The barrier keeps LLVM from loading every image before the first round, and spilling them.
    #[inline(always)]
    fn of<D: Direction>(&self) -> &[Aligned] {
        let rows = pointer_barrier(&self.0[usize::from(D::DECRYPT)]);
        rows.as_flattened().as_flattened()
    }
}

/// The images for registers of `I` in one direction.
#[derive(Clone, Copy)]
pub struct Images<I>(I, &'static [Aligned]);

impl<I: Isa> Images<I> {
    #[inline(always)]
    pub fn new<D: Direction>(isa: I) -> Self {
        if const { I::BLOCKS == 1 } {
            Self(isa, FOR_128_BITS.of::<D>())
        } else if const { I::BLOCKS == 2 } {
            Self(isa, FOR_256_BITS.of::<D>())
        } else {
            Self(isa, FOR_512_BITS.of::<D>())
        }
    }

    /// The image of the first index in register `1 << bit`, for `bit` up to 3.
    #[inline(always)]
    pub fn of_power(self, bit: usize, round: usize) -> I::V {
        self.get(if bit < POWERS { bit } else { POWERS + 1 }, round)
    }

    /// The image of `index`, which starts a batch of eight registers.
    #[inline(always)]
    pub fn of_batch(self, index: usize, round: usize) -> I::V {
        self.get(POWERS + index % WINDOW / (8 * I::BLOCKS), round)
    }

    #[inline(always)]
    fn get(self, row: usize, round: usize) -> I::V {
        let row = &self.1[row * BC_384 * I::BLOCKS..][..BC_384 * I::BLOCKS];
        self.0.load_table(&row[round * I::BLOCKS..][..I::BLOCKS])
    }
}

/// `h^round(index)`, and for decryption after round 0 its InvMixColumns.
const fn image(index: u8, round: usize, decrypt: bool) -> Aligned {
    let mut cell = 0;
    while H_POWERS[round].0[cell] != 15 {
        cell += 1;
    }
    let mut image = Aligned::ZERO;
    image.0[cell] = index;
    let mut row = 0;
    while decrypt && round != 0 && row < 4 {
        image.0[cell / 4 * 4 + row] = multiply(index, INV_MIX_ROW[(cell + 4 - row) % 4]);
        row += 1;
    }
    image
}
