//! Loads and stores of the first bytes of a register, by AVX-512's masks.

/// For each length, a mask with that many bits.
pub static FIRST_BITS: [u64; 65] =
    crate::table!(for len in 0..65 => !u64::MAX.unbounded_shl(len as u32));

/// Those items of an `impl Isa`, whose token must prove that the CPU has the intrinsics.
macro_rules! masked {
    ($vector:ident: $load:ident, $store:ident) => {
        const HAS_MASKED_LOADS: bool = true;

        #[inline(always)]
        fn load_bytes(self, bytes: &[u8]) -> $vector {
            let mask = super::masked::FIRST_BITS[bytes.len()];
            // SAFETY: the token proves the instruction, and the mask keeps it to the slice.
            $vector(unsafe { $load(mask as _, bytes.as_ptr().cast()) })
        }

        #[inline(always)]
        fn store_bytes(self, v: $vector, bytes: &mut [u8]) {
            let mask = super::masked::FIRST_BITS[bytes.len()];
            // SAFETY: the token proves the instruction, and the mask keeps it to the slice.
            unsafe { $store(bytes.as_mut_ptr().cast(), mask as _, v.0) }
        }
    };
}
pub(super) use masked;
