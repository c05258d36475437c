//! Loads and stores of registers that hold more than one block, as items of an `impl Isa`.

/// Loads and stores of whole registers.
macro_rules! wide_memory {
    ($vector:ident($raw:ty)) => {
        #[inline(always)]
        fn load(self, blocks: &[$crate::Block]) -> $vector {
            let place = blocks[..size_of::<$raw>() / 16].as_ptr();
            // SAFETY: the slice is cut to the bytes read, which need no alignment.
            $vector(unsafe { place.cast::<$raw>().read_unaligned() })
        }

        #[inline(always)]
        fn load_table(self, table: &[$crate::Aligned]) -> $vector {
            let place = table[..size_of::<$raw>() / 16].as_ptr();
            // SAFETY: the slice is cut to the bytes read, which need no alignment.
            $vector(unsafe { place.cast::<$raw>().read_unaligned() })
        }

        #[inline(always)]
        fn store(self, v: $vector, blocks: &mut [$crate::Block]) {
            let place = blocks[..size_of::<$raw>() / 16].as_mut_ptr();
            // SAFETY: the slice is cut to the bytes written, which need no alignment.
            unsafe { place.cast::<$raw>().write_unaligned(v.0) }
        }
    };
}

/// For each length, a mask with that many bits.
pub static FIRST_BITS: [u64; 65] =
    crate::table!(for len in 0..65 => !u64::MAX.unbounded_shl(len as u32));

/// Loads and stores of a register's first bytes, under AVX-512's masks. The token must prove that the
/// CPU has the intrinsics.
macro_rules! masked {
    ($vector:ident: $load:ident, $store:ident) => {
        const HAS_MASKED_LOADS: bool = true;

        #[inline(always)]
        fn load_bytes(self, bytes: &[u8]) -> $vector {
            let mask = super::memory::FIRST_BITS[bytes.len()];
            // SAFETY: the token proves the instruction, and the mask keeps it to the slice.
            $vector(unsafe { $load(mask as _, bytes.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store_bytes(self, v: $vector, bytes: &mut [u8]) {
            let mask = super::memory::FIRST_BITS[bytes.len()];
            // SAFETY: the token proves the instruction, and the mask keeps it to the slice.
            unsafe { $store(bytes.as_mut_ptr().cast(), mask as _, v.0) }
        }
    };
}
pub(super) use {masked, wide_memory};
