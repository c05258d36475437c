//! 32-bit Arm, which has NEON only through routines in assembly. In all else it is `scalar`.

use crate::{Backend, Routines, Selection, ShuffleMethods};
use bitlane_asm::arm32::Neon;
use inout::InOutBuf;

/// The instruction sets that MORUS and ChaCha20 run on.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "each variant is its token")]
pub enum WordIsa {
    Portable,
    Neon(Neon),
}

impl WordIsa {
    /// Runs the method that suits this instruction set.
    #[inline(always)]
    pub fn dispatch<M: ShuffleMethods>(self, methods: M) -> M::Output {
        match self {
            Self::Portable => methods.portable(),
            Self::Neon(neon) => methods.routines(neon),
        }
    }
}

impl Selection for WordIsa {
    const PORTABLE: Self = Self::Portable;
    const BACKENDS: &[Backend] = &[Backend::Portable, Backend::Neon];

    #[inline]
    fn detect(backend: Backend) -> Option<Self> {
        match backend {
            Backend::Portable => Some(Self::Portable),
            Backend::Neon => Neon::detect().map(Self::Neon),
            _ => None,
        }
    }

    #[inline]
    fn backend(self) -> Backend {
        match self {
            Self::Portable => Backend::Portable,
            Self::Neon(_) => Backend::Neon,
        }
    }

    #[inline(always)]
    fn blocks(self) -> usize {
        1
    }
}

impl Routines for Neon {
    #[inline(always)]
    fn morus_repeat<const ROW: usize>(
        self,
        state: &mut [[u8; ROW]; 5],
        row: &[u8; ROW],
        times: usize,
    ) {
        Neon::morus_repeat(self, state, row, times);
    }

    #[inline(always)]
    fn morus_absorb<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], data: &[u8]) {
        Neon::morus_absorb(self, state, data);
    }

    #[inline(always)]
    fn morus_encrypt<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], text: InOutBuf<u8>) {
        Neon::morus_encrypt(self, state, text);
    }

    #[inline(always)]
    fn morus_decrypt<const ROW: usize>(self, state: &mut [[u8; ROW]; 5], text: InOutBuf<u8>) {
        Neon::morus_decrypt(self, state, text);
    }

    #[inline(always)]
    fn chacha20(self, state: &mut [u32; 16], text: InOutBuf<u8>) {
        Neon::chacha20(self, state, text);
    }
}
