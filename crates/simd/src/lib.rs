//! Vectors, CPU detection and dispatch for bitlane. **Internal: any release may change it.**
//!
//! All of bitlane's `unsafe` is here, but for the assembly behind [`Routines`] and [`leaves`].
//!
//! One argument covers the instructions. A *token* is a zero-sized value that only CPU detection can
//! make. An instruction beyond the target's baseline is reached through a method of its token, or of a
//! vector that only such a token can make.
//!
//! Kernels are generic over [`Isa`] and its subtraits, and become machine code for one instruction
//! set by being inlined into [`Isa::enter`]. Whatever is not inlined stays correct but runs many
//! times slower, so every function and closure on the way is `#[inline(always)]`.
//!
//! | layer | what it holds |
//! | --- | --- |
//! | [`target`] | What the build's target can do, as constants |
//! | `codegen` | Macros and barriers that steer the compiler |
//! | `isa` | The traits that kernels are written against |
//! | `dispatch` | The way from a backend chosen at run time to a token |
//! | `arch` | Each architecture's tokens and vectors |
//! | [`guard`](mod@guard) | Wiping the stack and the registers after a public call |
//!
//! The other files are helpers on top of those layers, or small safe wrappers around `unsafe`.
//!
//! A *barrier* is empty assembly. It costs no instruction, but keeps LLVM from reordering or merging
//! work, which would often end in spills.
//!
//! | barrier | effect |
//! | --- | --- |
//! | [`Isa::value_barrier`], [`Aes::state_barrier`] | The value is in a register here, and its origin is forgotten |
//! | [`Isa::gate_barrier`] | The same, unless two logic gates can merge into one instruction |
//! | [`Isa::order_barrier`] | The value is in a register here, but LLVM may still know it |
//! | [`integer_barrier`] | [`Isa::value_barrier`] for an integer |
//! | [`pointer_barrier`] | Loads through the reference happen after this point |
//! | [`argument_barrier`] | A call's slices are copied a word at a time |

#![no_std]

mod arch;
mod block128;
mod codegen;
#[cfg(feature = "older-blocks")]
mod compat;
mod cursors;
mod dispatch;
pub mod guard;
mod isa;
#[cfg(bitlane_memcheck)]
pub mod memcheck;
pub mod multiplier;
pub mod planes;
pub mod registers;
pub mod secret;
pub mod target;

pub use arch::{AesIsa, MorusIsa, Portable, RotationIsa, ShuffleIsa, WordIsa};
pub use bitlane_asm::leaves;
pub use block128::Block128;
pub use codegen::{barrier::*, inlining::*, prefetch::prefetch};
#[cfg(feature = "older-blocks")]
pub use compat::{renew_blocks, renew_bytes};
pub use cursors::Cursors;
pub use dispatch::methods::{AesMethods, ShuffleMethods};
pub use dispatch::{backend::Backend, selection::Selection};
pub use isa::doubling::{Doubling, double_words};
pub use isa::halves::{Halves, Pair, Paired};
pub use isa::rounds::{Aes, AesRounds, Decrypt, Direction, Encrypt};
pub use isa::routines::Routines;
pub use isa::shuffle::{SELECT_ZERO, Shuffle};
pub use isa::{Aligned, Bits, Block, Isa, Lookup, Narrow, Vector, arithmetic};
pub use target::{HAS_VECTORS, SMALL_CORE};

/// Operations on each byte of a register, and the choice among them.
pub mod bytewise {
    pub use crate::{arch::BytewiseIsa, dispatch::methods::BytewiseMethods, isa::bytewise::*};
}

/// Carry-less multiplication, and the choice among the ways to get it.
pub mod carryless {
    pub use crate::{arch::CarrylessIsa, dispatch::methods::CarrylessMethods, isa::carryless::*};
}
