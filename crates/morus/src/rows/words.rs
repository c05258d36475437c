//! Rows in integers, where rotating a row takes no instruction.

use super::Rows;
use bitlane_simd::{Block, Pair, Portable, frame, outline_on_narrow_cores, unroll};

macro_rules! words {
    ($(#[$doc:meta])* $name:ident: $word:ty, $count:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name;

        impl Rows for $name {
            type Row = Pair<Pair<$word>>;
            const BLOCKS: usize = size_of::<Self::Row>() / 16;

            #[inline(always)]
            fn run(self, update: impl FnOnce()) {
                // A 32-bit core cannot keep the state in its registers anyway, and may be short of flash.
                outline_on_narrow_cores!(frame!(Portable, update()));
            }

            #[inline(always)]
            fn load(self, blocks: &[Block]) -> Self::Row {
                let bytes = Block::slice_as_flattened(blocks).as_chunks().0;
                let mut words = [0; 4];
                unroll!(for j in 0..4 {
                    words[j] = <$word>::from_le_bytes(bytes[j]);
                });
                row_of(words)
            }

            #[inline(always)]
            fn store(self, row: Self::Row, blocks: &mut [Block]) {
                let bytes = Block::slice_as_flattened_mut(blocks).as_chunks_mut().0;
                unroll!(for j in 0..4 {
                    bytes[j] = words_of(row)[j].to_le_bytes();
                });
            }

            #[inline(always)]
            fn rotl<const IF_32: i32, const IF_64: i32>(self, row: Self::Row) -> Self::Row {
                let mut words = words_of(row);
                unroll!(for j in 0..4 {
                    words[j] = words[j].rotate_left($count as u32);
                });
                row_of(words)
            }

            #[inline(always)]
            fn rotate_row(self, row: Self::Row, places: usize) -> Self::Row {
                let mut words = [0; 4];
                unroll!(for j in 0..4 {
                    words[(j + places) % 4] = words_of(row)[j];
                });
                row_of(words)
            }
        }
    };
}

words! {
    /// MORUS-640.
    Words32: u32, IF_32
}
words! {
    /// MORUS-1280.
    Words64: u64, IF_64
}

#[inline(always)]
fn row_of<W>([a, b, c, d]: [W; 4]) -> Pair<Pair<W>> {
    Pair([Pair([a, b]), Pair([c, d])])
}

#[inline(always)]
fn words_of<W>(Pair([Pair([a, b]), Pair([c, d])]): Pair<Pair<W>>) -> [W; 4] {
    [a, b, c, d]
}
