//! Definitions that every architecture with vectors shares.

/// Defines a token. One feature list drives both detection and code generation.
macro_rules! token {
    ($(#[$doc:meta])* $name:ident: $($feature:tt),+) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub struct $name(());

        impl $name {
            #[inline]
            fn detect() -> Option<Self> {
                $crate::arch::detection::has_features!($($feature),+).then_some(Self(()))
            }

            #[inline(always)]
            fn with_features<R>(self, f: impl FnOnce() -> R) -> R {
                #[inline]
                $(#[target_feature(enable = $feature)])+
                fn trampoline<R>(f: impl FnOnce() -> R) -> R {
                    f()
                }
                // SAFETY: `self` proves that the CPU has these very features.
                unsafe { trampoline(f) }
            }
        }
    };
}

/// Implements [`Bits`](crate::Bits) for a vector type, from an intrinsic for each operator.
///
/// A shift also says how to make the intrinsic's operand from the count. Holding a `$vector` must prove
/// that the CPU has all those intrinsics.
macro_rules! bits {
    ($vector:ident {
        &: $and:ident, |: $or:ident, ^: $xor:ident,
        <<: $shl:ident(|$left:ident| $shl_operand:expr),
        >>: $shr:ident(|$right:ident| $shr_operand:expr),
    }) => {
        $crate::arch::token::bits!(@operator $vector, BitAnd<Self>::bitand, |other| other.0, $and);
        $crate::arch::token::bits!(@operator $vector, BitOr<Self>::bitor, |other| other.0, $or);
        $crate::arch::token::bits!(@operator $vector, BitXor<Self>::bitxor, |other| other.0, $xor);
        $crate::arch::token::bits!(@operator $vector, Shl<u32>::shl, |$left| $shl_operand, $shl);
        $crate::arch::token::bits!(@operator $vector, Shr<u32>::shr, |$right| $shr_operand, $shr);

        impl core::ops::BitXorAssign for $vector {
            #[inline(always)]
            fn bitxor_assign(&mut self, other: Self) {
                *self = *self ^ other;
            }
        }

        impl $crate::Bits for $vector {}
    };
    (@operator $vector:ident, $trait:ident<$rhs:ty>::$method:ident, |$name:ident| $operand:expr, $intrinsic:expr) => {
        impl core::ops::$trait<$rhs> for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, $name: $rhs) -> Self {
                // SAFETY: the vector proves that the CPU has the instruction.
                Self(unsafe { $intrinsic(self.0, $operand) })
            }
        }
    };
}

/// The items of an `impl Isa` that are the same for every vector of one block.
macro_rules! one_block_vector {
    ($vector:ident($raw:ty)) => {
        type V = $vector;
        $crate::isa::one_block_registers!();

        #[inline(always)]
        fn enter<R>(self, f: impl FnOnce() -> R) -> R {
            self.with_features(f)
        }

        #[inline(always)]
        fn load(self, blocks: &[$crate::Block]) -> $vector {
            // SAFETY: both types are 16 bytes, valid with any bits.
            $vector(unsafe { core::mem::transmute::<$crate::Block, $raw>(blocks[0]) })
        }

        #[inline(always)]
        fn store(self, v: $vector, blocks: &mut [$crate::Block]) {
            // SAFETY: both types are 16 bytes, valid with any bits.
            blocks[0] = unsafe { core::mem::transmute::<$raw, $crate::Block>(v.0) };
        }

        #[inline(always)]
        fn splat(self, block: &$crate::Aligned) -> $vector {
            // SAFETY: both types are 16 bytes, valid with any bits.
            $vector(unsafe { core::mem::transmute::<$crate::Aligned, $raw>(*block) })
        }
    };
}

pub(crate) use {bits, one_block_vector, token};
