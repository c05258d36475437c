//! The blocks of one call.

use cipher::InOutBuf;
use cipher::array::{Array, ArraySize};

/// Blocks of `N` bytes.
pub type Blocks<'a, N> = InOutBuf<'a, 'a, Array<u8, N>>;

/// Removes up to `count` blocks from the front of `blocks`.
#[inline(always)]
pub fn take<'a, N: ArraySize>(blocks: &mut Blocks<'a, N>, count: usize) -> Blocks<'a, N> {
    let all = core::mem::replace(blocks, <&mut [_]>::default().into());
    let count = count.min(all.len());
    let front;
    (front, *blocks) = all.split_at(count);
    front
}
