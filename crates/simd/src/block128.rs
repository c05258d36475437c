//! A block as a value, for modes that know no instruction set.

use crate::Block;
use crate::arch::baseline;
use core::ops::{BitAnd, BitOr, BitXor, BitXorAssign};

/// Sixteen bytes in a vector register that every CPU of the target has, or else in integers.
///
/// It needs no token. Unlike a `u128`, it goes to a kernel and back without a move between the
/// integer and the vector registers.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Block128(baseline::Register);

#[allow(
    unnecessary_transmutes,
    reason = "the register is an integer only on some targets"
)]
impl Block128 {
    /// Sixteen zeros.
    pub const ZERO: Self = Self::from_bytes([0; 16]);

    /// The block with these bytes.
    #[inline(always)]
    pub const fn from_bytes(bytes: [u8; 16]) -> Self {
        // SAFETY: both types are 16 bytes, valid with any bits.
        Self(unsafe { core::mem::transmute::<[u8; 16], baseline::Register>(bytes) })
    }

    /// The inverse of [`Self::from_bytes`].
    #[inline(always)]
    pub const fn to_bytes(self) -> [u8; 16] {
        // SAFETY: both types are 16 bytes, valid with any bits.
        unsafe { core::mem::transmute::<baseline::Register, [u8; 16]>(self.0) }
    }

    /// The block whose bytes are `value`, highest first.
    #[inline(always)]
    pub const fn from_be(value: u128) -> Self {
        Self::from_bytes(value.to_be_bytes())
    }

    /// The block whose bytes are `value`, lowest first.
    #[inline(always)]
    pub const fn from_le(value: u128) -> Self {
        Self::from_bytes(value.to_le_bytes())
    }

    /// The inverse of [`Self::from_le`].
    #[inline(always)]
    pub const fn to_le(self) -> u128 {
        u128::from_le_bytes(self.to_bytes())
    }

    /// The product with x, in the field of [`Doubling`](crate::Doubling).
    #[inline(always)]
    pub fn double(self) -> Self {
        Self(baseline::double(self.0))
    }

    /// [`Isa::value_barrier`](crate::Isa::value_barrier). A block made from an integer is then stored
    /// whole, and not in halves, on which a kernel's load would stall.
    #[inline(always)]
    pub fn value_barrier(self) -> Self {
        Self(baseline::value_barrier(self.0))
    }

    /// [`Self::as_blocks_mut`] of one block.
    #[inline(always)]
    pub fn as_block_mut(&mut self) -> &mut Block {
        &mut Self::as_blocks_mut(core::slice::from_mut(self))[0]
    }

    /// The same bytes, as a cipher takes them.
    #[inline(always)]
    pub fn as_blocks_mut(values: &mut [Self]) -> &mut [Block] {
        // SAFETY: both types are 16 bytes, valid with any bits, and a `Block` needs no alignment.
        unsafe { core::slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) }
    }
}

impl From<Block> for Block128 {
    #[inline(always)]
    fn from(block: Block) -> Self {
        Self::from_bytes(block.0)
    }
}

impl From<Block128> for Block {
    #[inline(always)]
    fn from(block: Block128) -> Self {
        hybrid_array::Array(block.to_bytes())
    }
}

macro_rules! operator {
    ($trait:ident::$method:ident) => {
        impl $trait for Block128 {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    };
}

operator!(BitAnd::bitand);
operator!(BitOr::bitor);
operator!(BitXor::bitxor);

impl BitXorAssign for Block128 {
    #[inline(always)]
    fn bitxor_assign(&mut self, other: Self) {
        *self = *self ^ other;
    }
}
