//! From a backend chosen at run time to code compiled for it.

use crate::{Aes, Backend, Lookup};

/// One of the instruction sets that a family of algorithms has code for, held as its token.
pub trait Selection: Copy {
    /// The choice that every CPU has.
    const PORTABLE: Self;

    /// `None` if the CPU lacks `backend` or the family has no code for it.
    fn detect(backend: Backend) -> Option<Self>;

    /// The public name of this choice.
    fn backend(self) -> Backend;

    /// The fastest choice on this CPU.
    #[inline]
    fn detect_fastest() -> Self {
        let mut fastest_first = Backend::ALL.into_iter().rev();
        fastest_first
            .find_map(Self::detect)
            .unwrap_or(Self::PORTABLE)
    }
}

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
