//! Values of two 16-byte halves, in one register or in two.

use crate::{Aligned, Bits, Shuffle};
use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign, Shl, Shr};

/// A token for values of two halves. Only [`Self::swap`] moves anything between them.
pub trait Halves: Copy {
    /// Both halves.
    type Whole: Bits;
    /// One half.
    type Half;
    /// Whether the halves share a register, so that [`Self::swap`] is slow.
    const IN_ONE_REGISTER: bool;

    /// Puts two halves together.
    fn join(self, halves: [Self::Half; 2]) -> Self::Whole;

    /// The inverse of [`Self::join`].
    fn split(self, v: Self::Whole) -> [Self::Half; 2];

    /// Loads each half from a key or a table.
    fn load_halves(self, halves: [&Aligned; 2]) -> Self::Whole;

    /// The halves trade places.
    fn swap(self, v: Self::Whole) -> Self::Whole;

    /// [`Isa::permute`](crate::Isa::permute), with an order for each half.
    fn permute_halves(self, v: Self::Whole, orders: &[Aligned; 2]) -> Self::Whole;

    /// [`Lookup::lookup`](crate::Lookup::lookup) on each half.
    fn lookup_halves(self, table: &Aligned, indices: Self::Whole) -> Self::Whole;

    /// [`Shuffle::straddle`] on each half.
    fn straddle_halves(self, a: Self::Whole, b: Self::Whole) -> Self::Whole;

    /// [`Isa::order_barrier`](crate::Isa::order_barrier), if the halves share a register. On a pair of
    /// registers it would keep both alive, even where only one is used.
    #[inline(always)]
    fn order_barrier_if_one_register(self, v: Self::Whole) -> Self::Whole {
        v
    }
}

/// Two registers that are treated alike.
#[derive(Clone, Copy)]
pub struct Pair<V>(pub [V; 2]);

macro_rules! operator {
    ($trait:ident<$rhs:ty>::$method:ident, |$other:ident| $first:expr, $second:expr) => {
        impl<V: Bits> $trait<$rhs> for Pair<V> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $other: $rhs) -> Self {
                Self([self.0[0].$method($first), self.0[1].$method($second)])
            }
        }
    };
}

operator!(BitAnd<Self>::bitand, |other| other.0[0], other.0[1]);
operator!(BitOr<Self>::bitor, |other| other.0[0], other.0[1]);
operator!(BitXor<Self>::bitxor, |other| other.0[0], other.0[1]);
operator!(Shl<u32>::shl, |count| count, count);
operator!(Shr<u32>::shr, |count| count, count);

impl<V: Bits> BitXorAssign for Pair<V> {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}

impl<V: Bits> Bits for Pair<V> {}

/// A register for each half, so that swapping them is free. Wide registers hold one value per block.
#[derive(Clone, Copy)]
pub struct Paired<I>(pub I);

impl<I: Shuffle> Paired<I> {
    /// Skips a shuffle that moves nothing, which not every LLVM back end would drop by itself.
    #[inline(always)]
    fn permute_half(self, v: I::V, order: &Aligned) -> I::V {
        const IN_ORDER: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;
        if u128::from_le_bytes(order.0) == IN_ORDER {
            v
        } else {
            self.0.shuffle_bytes(v, order)
        }
    }
}

impl<I: Shuffle> Halves for Paired<I> {
    type Whole = Pair<I::V>;
    type Half = I::V;
    const IN_ONE_REGISTER: bool = false;

    #[inline(always)]
    fn join(self, halves: [I::V; 2]) -> Pair<I::V> {
        Pair(halves)
    }

    #[inline(always)]
    fn split(self, v: Pair<I::V>) -> [I::V; 2] {
        v.0
    }

    #[inline(always)]
    fn load_halves(self, [a, b]: [&Aligned; 2]) -> Pair<I::V> {
        Pair([self.0.splat(a), self.0.splat(b)])
    }

    #[inline(always)]
    fn swap(self, Pair([a, b]): Pair<I::V>) -> Pair<I::V> {
        Pair([b, a])
    }

    #[inline(always)]
    fn permute_halves(self, Pair([a, b]): Pair<I::V>, orders: &[Aligned; 2]) -> Pair<I::V> {
        let [first, second] = orders;
        Pair([self.permute_half(a, first), self.permute_half(b, second)])
    }

    #[inline(always)]
    fn lookup_halves(self, table: &Aligned, Pair([a, b]): Pair<I::V>) -> Pair<I::V> {
        Pair([self.0.lookup(table, a), self.0.lookup(table, b)])
    }

    #[inline(always)]
    fn straddle_halves(self, Pair(a): Pair<I::V>, Pair(b): Pair<I::V>) -> Pair<I::V> {
        Pair([self.0.straddle(a[0], b[0]), self.0.straddle(a[1], b[1])])
    }
}
