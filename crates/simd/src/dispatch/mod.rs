//! From a backend chosen at run time to code compiled for it.

pub(crate) mod backend;

use crate::{Aes, Backend, Lookup};

/// One of the instruction sets that a family of algorithms has code for, held as its token.
pub trait Selection: Copy {
    /// The choice that every CPU has.
    const PORTABLE: Self;

    /// `None` if the CPU lacks `backend` or the family has no code for it.
    fn detect(backend: Backend) -> Option<Self>;

    /// The public name of this choice.
    fn backend(self) -> Backend;

    /// The blocks in a register of its token. Long inputs may take wider ones.
    #[inline(always)]
    fn blocks(self) -> usize {
        use Backend::*;
        match self.backend() {
            Portable | Ssse3 | AesNi | Neon | ArmAes => 1,
            Avx2 | AesNiAvx2 | Vaes | Avx512 => 2,
        }
    }

    /// The fastest choice on this CPU.
    #[inline]
    fn detect_fastest() -> Self {
        let mut fastest_first = Backend::ALL.into_iter().rev();
        fastest_first
            .find_map(Self::detect)
            .unwrap_or(Self::PORTABLE)
    }
}

/// Defines a [`Selection`]: portable code, and each backend listed with the token that proves it.
macro_rules! selection {
    ($(#[$doc:meta])* $name:ident { $($backend:ident($token:ident)),* $(,)? }) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[allow(missing_docs, reason = "each variant is its token")]
        pub enum $name {
            Portable,
            $($backend($token),)*
        }

        impl $crate::Selection for $name {
            const PORTABLE: Self = Self::Portable;

            #[inline]
            fn detect(backend: $crate::Backend) -> Option<Self> {
                match backend {
                    $crate::Backend::Portable => Some(Self::Portable),
                    $($crate::Backend::$backend => $token::detect().map(Self::$backend),)*
                    _ => None,
                }
            }

            #[inline]
            fn backend(self) -> $crate::Backend {
                match self {
                    Self::Portable => $crate::Backend::Portable,
                    $(Self::$backend(_) => $crate::Backend::$backend,)*
                }
            }
        }
    };
}
pub(crate) use selection;

/// A computation over AES rounds, by each of the three ways to get them.
///
/// [`AesIsa::dispatch`](crate::AesIsa::dispatch) calls one method, with the features entered.
pub trait AesMethods {
    /// The result of the computation.
    type Output;

    /// The CPU has AES instructions.
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Self::Output;

    /// The CPU has byte shuffles, one block wide.
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> Self::Output;

    /// The CPU has only integers.
    fn portable(self) -> Self::Output;
}
