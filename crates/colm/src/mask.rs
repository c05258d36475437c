//! The masks: multiples of the encryption of zero, in GF(2^128).

use bitlane_simd::{Aligned, Direction, Doubling};

#[inline(always)]
pub fn times_3<V: Doubling>(v: V) -> V {
    v.double() ^ v
}

#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
pub fn times_7<V: Doubling>(v: V) -> V {
    times_3(v).double() ^ v
}

/// The inverse of doubling.
#[inline(always)]
pub fn half(mask: &Aligned) -> Aligned {
    let polynomial = u128::from_be_bytes(mask.0);
    // Shifts where a mask would do, since LLVM may turn a mask into a branch.
    let odd = u128::from(core::hint::black_box(polynomial as u8 & 1));
    Aligned::from_be(polynomial >> 1 ^ (odd << 127 | odd << 6 | odd << 1 | odd))
}

/// The mask of a message's last piece of `len` bytes, from that of the block before.
#[cfg_attr(any(target_arch = "x86_64", target_arch = "aarch64"), inline(always))]
pub fn for_last_piece<V: Doubling>(mask: V, len: usize) -> V {
    if len == 16 {
        times_7(mask)
    } else {
        times_7(times_7(mask))
    }
}

/// From the message's and the wire's masks to those of the input and the output, or back.
#[inline(always)]
pub fn in_and_out<D: Direction, M>(first: M, second: M) -> (M, M) {
    if D::DECRYPT {
        (second, first)
    } else {
        (first, second)
    }
}
