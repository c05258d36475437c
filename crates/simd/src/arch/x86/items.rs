//! Items of an `impl Isa` that several widths of register share.

/// The items for every width. The token must prove that the CPU has `$shuffle` and `$barrier`.
macro_rules! any_width {
    ($vector:ident: $shuffle:ident, $barrier:ident, avx512: $avx512:literal) => {
        const HAS_32_REGISTERS: bool = $avx512;
        const HAS_TERNARY_LOGIC: bool = $avx512;

        #[inline(always)]
        fn permute(self, v: $vector, order: &$crate::Aligned) -> $vector {
            // SAFETY: the token proves the instructions of this width.
            $vector(unsafe { $shuffle(v.0, self.splat(order).0) })
        }

        #[inline(always)]
        fn value_barrier(self, v: $vector) -> $vector {
            // SAFETY: the token proves the barrier's feature.
            $vector(unsafe { super::barriers::$barrier(v.0) })
        }
    };
}

/// The items for registers of more than one block. The token must prove the features of `$narrow`.
macro_rules! wide_vector {
    ($vector:ident($raw:ty), narrow: $narrow:ident) => {
        type V = $vector;
        type Narrow = $narrow;
        const BLOCKS: usize = size_of::<$raw>() / 16;

        #[inline(always)]
        fn narrow(self) -> $narrow {
            $narrow(())
        }

        #[inline(always)]
        fn splat(self, block: &$crate::Aligned) -> $vector {
            self.broadcast(self.narrow().splat(block))
        }

        #[inline(always)]
        fn load(self, blocks: &[$crate::Block]) -> $vector {
            let place = blocks[..Self::BLOCKS].as_ptr();
            // SAFETY: the slice is cut to the bytes read, which need no alignment.
            $vector(unsafe { place.cast::<$raw>().read_unaligned() })
        }

        #[inline(always)]
        fn load_table(self, table: &[$crate::Aligned]) -> $vector {
            let place = table[..Self::BLOCKS].as_ptr();
            // SAFETY: the slice is cut to the bytes read, which need no alignment.
            $vector(unsafe { place.cast::<$raw>().read_unaligned() })
        }

        #[inline(always)]
        fn store(self, v: $vector, blocks: &mut [$crate::Block]) {
            let place = blocks[..Self::BLOCKS].as_mut_ptr();
            // SAFETY: the slice is cut to the bytes written, which need no alignment.
            unsafe { place.cast::<$raw>().write_unaligned(v.0) }
        }
    };
}

/// For each length, a mask of that many low bits.
pub static FIRST_BITS: [u64; 65] =
    crate::table!(for len in 0..65 => !u64::MAX.unbounded_shl(len as u32));

/// Loads and stores of a register's first bytes, under AVX-512's masks. The token must prove that the
/// CPU has the intrinsics.
macro_rules! masked {
    ($vector:ident: $load:ident, $store:ident) => {
        const HAS_MASKED_LOADS: bool = true;

        #[inline(always)]
        fn load_bytes(self, bytes: &[u8]) -> $vector {
            let mask = super::items::FIRST_BITS[bytes.len()];
            // SAFETY: the token proves the instruction, and the mask keeps it to the slice.
            $vector(unsafe { $load(mask as _, bytes.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store_bytes(self, v: $vector, bytes: &mut [u8]) {
            let mask = super::items::FIRST_BITS[bytes.len()];
            // SAFETY: the token proves the instruction, and the mask keeps it to the slice.
            unsafe { $store(bytes.as_mut_ptr().cast(), mask as _, v.0) }
        }
    };
}
pub(super) use {any_width, masked, wide_vector};
