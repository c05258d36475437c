//! The entry guard: what a public call does so that it leaves no secret behind.
//!
//! Compiled code keeps secrets wherever it likes in its stack frames, so those are overwritten once it has
//! returned. The question is how deep they went.
//!
//! - With vectors, frames range from nothing to tens of kilobytes, so they are measured as they run.
//!   Each function that [`Isa::outline`] or a dispatch makes returns its stack pointer, and its caller wipes
//!   down to there. Only the small frames of ordinary functions rely on constants: [`Isa::CALLEE_STACK`], and
//!   the algorithm's [`Stack`].
//! - Without vectors there is no assembly to read that pointer, and a wipe in inner loops would cost too
//!   much. So a call wipes once, as deep as its algorithm's [`Stack`] says.
//!
//! An *ordinary* function is one that the compiler left out of line by itself. The check of
//! `tests/src/residue` finds a constant that is too small.

use crate::arch::wipe::{self, TimingBit};
use crate::target::{HAS_VECTORS, SMALL_CORE};
use crate::{Isa, Portable, unroll};
use core::mem::MaybeUninit;

/// The bytes of stack that an algorithm's calls may use, where that is not measured as they run.
#[derive(Clone, Copy)]
pub struct Stack {
    /// With vectors: the ordinary functions between the guard's own frame and the outlined ones.
    pub vectors: usize,
    /// Without vectors: the whole call.
    pub integers: usize,
    /// The same on a microcontroller, where the wipe itself must fit in the RAM.
    pub small_core: usize,
}

impl Stack {
    /// Enough for any algorithm.
    pub const ANY: Self = Self {
        vectors: 2048,
        integers: 16384,
        small_core: 5120,
    };

    /// What a key schedule may need beyond that. Without vectors an algorithm's figure includes it.
    pub const KEY_SCHEDULE: Self = Self {
        vectors: 512,
        integers: 0,
        small_core: 0,
    };

    /// What a copy of a `T` may need. With vectors that lies in the measured frame.
    pub const fn of<T>() -> Self {
        // A derived `Clone` may copy each field, and then the whole.
        let bytes = 2 * size_of::<T>() + 192;
        Self {
            vectors: 128,
            integers: bytes,
            small_core: bytes,
        }
    }

    /// Refuses to compile a depth that `wipe_fixed_depth` has no frame for.
    #[doc(hidden)]
    pub const fn checked(self) -> Self {
        assert!(HAS_VECTORS || self.whole_call() <= DEEPEST);
        self
    }

    const fn whole_call(self) -> usize {
        if SMALL_CORE {
            self.small_core
        } else {
            self.integers
        }
    }

    /// The depth of `self`, when it is called from frames as deep as `above`.
    pub const fn beneath(self, above: Self) -> Self {
        Self {
            vectors: self.vectors + above.vectors,
            integers: self.integers + above.integers,
            small_core: self.small_core + above.small_core,
        }
    }
}

/// Evaluates `$body`, moving what it names, and then wipes the stack that it used and the registers.
/// Meanwhile Arm's timing bit is set. The value of `$body` must be public.
///
/// It suits key set-up and calls on a message. `$stack` is a constant [`Stack`](crate::guard::Stack).
#[macro_export]
macro_rules! guard {
    ($stack:expr, $body:expr) => {
        $crate::guard::call(
            const { $crate::guard::Stack::checked($stack) },
            #[inline(always)]
            move || $body,
        )
    };
}

/// Like [`guard!`], for a block cipher's calls, which may be too short to pay for all that.
///
/// It wipes only the stack, and with vectors it leaves that to the kernels. So `$body` itself must
/// handle no secret outside a dispatch or an [`outline!`](crate::outline).
#[macro_export]
macro_rules! guard_blocks {
    ($stack:expr, $body:expr) => {
        $crate::guard::call_on_blocks(
            const { $crate::guard::Stack::checked($stack) },
            #[inline(always)]
            move || $body,
        )
    };
}

#[doc(hidden)]
#[inline(always)]
pub fn call<R>(stack: Stack, body: impl FnOnce() -> R) -> R {
    if const { !HAS_VECTORS } {
        return call_on_blocks(stack, body);
    }
    wipe::prepare();
    let _restore = TimingBit::set();
    let value = in_wiped_frame(Portable, stack.vectors, body);
    wipe::registers();
    value
}

#[doc(hidden)]
#[inline(always)]
pub fn call_on_blocks<R, F: FnOnce() -> R>(stack: Stack, body: F) -> R {
    #[inline(never)]
    fn trampoline<R, F: FnOnce() -> R>(body: F) -> R {
        body()
    }
    if const { HAS_VECTORS } {
        return body();
    }
    // Through a pointer, since LLVM could otherwise load the key here, and pass it down on the stack.
    let value = core::hint::black_box(trampoline::<R, F> as fn(F) -> R)(body);
    wipe::registers();
    wipe_fixed_depth(stack.whole_call());
    value
}

/// Runs `body` in a function of its own with the features of `isa`. With vectors it then wipes that
/// function's frame, and `callee_stack` bytes below it.
#[doc(hidden)]
#[inline(always)]
pub fn in_wiped_frame<R>(isa: impl Isa, callee_stack: usize, body: impl FnOnce() -> R) -> R {
    if const { !HAS_VECTORS } {
        return isa.in_own_frame(body);
    }
    let (value, bottom) = isa.in_own_frame(
        #[inline(always)]
        move || (body(), wipe::stack_pointer()),
    );
    wipe::stack_down_to(bottom - callee_stack);
    value
}

/// The most bytes that [`wipe_fixed_depth`] can overwrite.
const DEEPEST: usize = 24576;

/// Overwrites at least `bytes` of the stack below the caller's frame.
#[inline(always)]
fn wipe_fixed_depth(bytes: usize) {
    #[inline(never)]
    fn frame_of<const CHUNKS: usize>() {
        let frame = &mut [[MaybeUninit::<usize>::uninit(); 8]; CHUNKS];
        if cfg!(target_family = "wasm") {
            return fill(frame.as_flattened_mut());
        }
        // A loop of known length may be unrolled, which costs flash, and on Cortex-M0 spills.
        // SAFETY: the pointer comes from a reference.
        let hidden = || unsafe { core::ptr::read_volatile(const { &CHUNKS }) };
        let chunks = if SMALL_CORE { hidden() } else { CHUNKS };
        // Volatile stores call nothing. A call of `memset` could push a register that holds a secret.
        for chunk in frame.iter_mut().take(chunks) {
            unroll!(for i in 0..8 {
                // SAFETY: the pointer comes from a reference.
                unsafe { chunk[i].as_mut_ptr().write_volatile(0) };
            });
        }
    }
    /// One `memory.fill`. Inlined, `black_box` would add a slot to the frame, and so leave a gap.
    #[inline(never)]
    fn fill(frame: &mut [MaybeUninit<usize>]) {
        frame.fill(MaybeUninit::zeroed());
        core::hint::black_box(frame);
    }
    // The length of an array cannot come from a generic constant, so `bytes` is rounded up to one of these.
    macro_rules! smallest_of {
        ($($size:literal)+) => {
            #[allow(clippy::match_overlapping_arm, reason = "the first that fits is taken")]
            match bytes {
                $(..=$size => frame_of::<{ $size / size_of::<[usize; 8]>() }>(),)+
                _ => frame_of::<{ DEEPEST / size_of::<[usize; 8]>() }>(),
            }
        };
    }
    if const { SMALL_CORE } {
        smallest_of!(
            128 160 192 224 256 288 320 352 384 416 448 480 512 544 576 608 640 704 768 832 896 960 1024
            1088 1152 1216 1280 1344 1408 1536 1792 2048 2560 3072 4096 5120 6144 8192
        );
    } else {
        smallest_of!(256 512 768 1024 1280 1536 2048 2560 3072 4096 5120 6144 8192 10240 12288 16384);
    }
    // As a tail call it would start above the caller's frame, and so end too high.
    core::hint::black_box(());
}

/// Overwrites the registers that a callee may change. It is for a copy of secrets outside a [`guard!`].
#[inline(always)]
pub fn wipe_registers() {
    wipe::registers();
}

/// Runs `work` with Arm's bit for data-independent timing, DIT, set. On processors without that bit
/// it only runs `work`.
///
/// Armv8.4 promises that an instruction's time does not depend on its data only while DIT is set. So
/// key set-up and each call on a message set it and restore it, unless it is set already. Put this
/// around many short calls to pay for that once, and around a bare block cipher, which leaves the bit
/// alone. The bit belongs to the thread.
#[inline]
pub fn with_data_independent_timing<R>(work: impl FnOnce() -> R) -> R {
    let _restore = TimingBit::set();
    Portable.in_own_frame(work)
}

/// The timing bit of an architecture that has none.
#[allow(dead_code, reason = "Arm has one")]
pub(crate) struct NoTimingBit;

#[allow(dead_code, reason = "Arm has one")]
impl NoTimingBit {
    #[inline(always)]
    pub fn set() -> Self {
        Self
    }
}
