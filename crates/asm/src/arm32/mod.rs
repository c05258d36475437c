//! 32-bit Arm with NEON.
//!
//! The routines have no conditional instruction but branches, so they assemble in Arm state and in Thumb
//! state. They take only integers and pointers, so the ABI for floats does not matter. They put no secret
//! on the stack, and clear the vector registers.

/// Defines a function whose whole body is `$body`, a call of a macro from one of the `$file`s.
///
/// Several routines may reach the assembler together. So each file has a macro `forget_FILE`, which
/// removes its definitions again.
macro_rules! routine {
    ($name:ident($($argument:ident: $type:ty),*) = $body:literal in $($file:literal),+) => {
        // SAFETY: `enter` and `leave` keep the calling convention. Besides the registers that those two
        // name, a routine changes only r0 to r3, r12 and the flags.
        #[unsafe(naked)]
        unsafe extern "C" fn $name($($argument: $type),*) {
            core::arch::naked_asm!(
                include_str!("frame.s"),
                $(include_str!(concat!($file, ".s")),)+
                "enter",
                $body,
                "leave",
                $(concat!("forget_", $file),)+
                "forget_frame",
                options(raw),
            )
        }
    };
}

mod chacha20;
mod morus;

/// A token that proves that the CPU has NEON.
#[derive(Clone, Copy)]
pub struct Neon(());

impl Neon {
    /// Asks the kernel, which also has to save these registers.
    #[inline]
    pub fn detect() -> Option<Self> {
        const HWCAP_NEON: libc::c_ulong = 1 << 12;
        // SAFETY: it has no precondition.
        let capabilities = unsafe { libc::getauxval(libc::AT_HWCAP) };
        (capabilities & HWCAP_NEON != 0).then_some(Self(()))
    }
}
