//! The choice of an instruction set, and the macro with which each architecture lists its choices.

use crate::Backend;

/// One of the instruction sets that a family of algorithms has code for, held as its token.
pub trait Selection: Copy {
    /// The choice that every CPU has.
    const PORTABLE: Self;

    /// The backends that the family has in this build, whether or not this CPU can run them.
    const BACKENDS: &[Backend];

    /// `None` if the CPU lacks `backend` or the family has no code for it.
    fn detect(backend: Backend) -> Option<Self>;

    /// The public name of this choice.
    fn backend(self) -> Backend;

    /// The blocks in a register of its token. Long inputs may take wider ones.
    fn blocks(self) -> usize;

    /// The fastest choice on this CPU.
    #[inline]
    fn detect_fastest() -> Self {
        let mut fastest_first = Backend::ALL.into_iter().rev();
        fastest_first
            .find_map(Self::detect)
            .unwrap_or(Self::PORTABLE)
    }
}

/// The methods of `AesIsa` for short inputs, on an architecture whose backends have one width each.
#[allow(unused_macros, reason = "x86 has its own")]
macro_rules! one_width {
    () => {
        /// The choice that is fastest for short inputs, which is this one.
        #[inline(always)]
        pub fn for_short_inputs(self) -> Self {
            self
        }

        /// [`Self::dispatch`], for code that serves short inputs. On x86, backends share such code.
        #[inline(always)]
        pub fn dispatch_short<M: $crate::AesMethods>(self, methods: M) -> M::Output {
            self.dispatch(methods)
        }
    };
}
#[allow(unused_imports, reason = "x86 has its own")]
pub(crate) use one_width;

/// Defines an architecture's [`Selection`]s. Each has portable code, and what its list names.
///
/// `Backend(Token) => method` says that `Token` proves `Backend`, and that `dispatch` hands it to
/// `method`. The order does not matter: [`Backend::ALL`] ranks the backends. Unless it is listed,
/// `RotationIsa` is `ShuffleIsa`.
macro_rules! selections {
    (
        AesIsa { $($aes_backend:ident($aes_token:ident) => $aes_method:ident),* $(,)? }
        CarrylessIsa { $($backend:ident($token:ident) => $method:ident),* $(,)? }
        BytewiseIsa $bytewise:tt
        ShuffleIsa $shuffle:tt
        $(RotationIsa $rotation:tt)?
    ) => {
        selections! {
            /// The instruction sets that AES rounds run on.
            @one AesIsa, AesMethods, entered { $($aes_backend($aes_token) => $aes_method),* }
        }
        selections! {
            /// The instruction sets that carry-less products run on.
            @one CarrylessIsa, CarrylessMethods, entered { $($backend($token) => $method),* }
        }
        selections! {
            /// The instruction sets that an S-box akin to AES's runs on.
            @one BytewiseIsa, BytewiseMethods, not_entered $bytewise
        }
        selections! {
            /// The instruction sets that byte shuffles run on.
            @one ShuffleIsa, ShuffleMethods, entered $shuffle
        }
        selections!(@rotation $($rotation)?);

        impl AesIsa {
            /// Like [`Self::dispatch`], but it wipes no stack. So each method must keep every secret in
            /// registers, or in an `outline!`.
            #[inline(always)]
            pub fn dispatch_in_registers<M: $crate::AesMethods>(self, methods: M) -> M::Output {
                match self {
                    Self::Portable => methods.portable(),
                    $(Self::$aes_backend(isa) => $crate::enter!(isa, methods.$aes_method(isa)),)*
                }
            }
        }

        impl CarrylessIsa {
            /// The AES that goes with this choice, which needs no feature that this lacks.
            #[inline(always)]
            pub fn aes(self) -> AesIsa {
                match self {
                    Self::Portable => AesIsa::Portable,
                    $(Self::$backend(isa) => selections!(@aes_of $method, isa).into(),)*
                }
            }
        }
    };
    (@rotation) => {
        /// The instruction sets that rotations of 64-bit words run on.
        pub type RotationIsa = ShuffleIsa;
    };
    (@rotation $list:tt) => {
        selections! {
            /// The instruction sets that rotations of 64-bit words run on.
            @one RotationIsa, ShuffleMethods, entered $list
        }
    };
    (@aes_of shuffles, $isa:ident) => { $isa };
    (@aes_of instructions, $isa:ident) => { $crate::carryless::Carryless::aes($isa) };
    // A short message takes so little time with these instructions that every line of the wipe counts.
    (@entered instructions, $isa:expr, $call:expr) => { $crate::outline!($isa, callee_stack: 64, $call) };
    (@entered $method:ident, $isa:expr, $call:expr) => {
        if const { $crate::HAS_VECTORS } { $crate::outline!($isa, $call) } else { $call }
    };
    (@not_entered $method:ident, $isa:expr, $call:expr) => { $call };
    (
        $(#[$doc:meta])*
        @one $name:ident, $methods:ident, $entry:ident
        { $($backend:ident($token:ident) => $method:ident),* $(,)? }
    ) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        #[allow(missing_docs, reason = "each variant is its token")]
        pub enum $name {
            Portable,
            $($backend($token),)*
        }

        impl $name {
            /// The blocks in the widest register that [`Self::dispatch`] gives, or 0 without vectors.
            pub const MAX_BLOCKS: usize =
                $crate::dispatch::selection::largest(&[$(<$token as $crate::Isa>::BLOCKS),*]);

            /// Runs the method that suits this instruction set.
            #[inline(always)]
            pub fn dispatch<M: $crate::dispatch::methods::$methods>(self, methods: M) -> M::Output {
                $crate::dispatch::lent::Lent::to(methods, #[inline(always)] |methods| match self {
                    Self::Portable => selections!(@$entry portable, $crate::Portable, methods.take().portable()),
                    $(Self::$backend(isa) => selections!(@$entry $method, isa, methods.take().$method(isa)),)*
                })
            }
        }

        $(impl From<$token> for $name {
            #[inline(always)]
            fn from(token: $token) -> Self {
                Self::$backend(token)
            }
        })*

        impl $crate::Selection for $name {
            const PORTABLE: Self = Self::Portable;
            const BACKENDS: &[$crate::Backend] =
                &[$crate::Backend::Portable, $($crate::Backend::$backend),*];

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

            #[inline(always)]
            fn blocks(self) -> usize {
                match self {
                    Self::Portable => 1,
                    $(Self::$backend(_) => <$token as $crate::Isa>::BLOCKS,)*
                }
            }
        }
    };
}
pub(crate) use selections;

pub(crate) const fn largest(numbers: &[usize]) -> usize {
    match numbers {
        [] => 0,
        [first, rest @ ..] if *first > largest(rest) => *first,
        [_, rest @ ..] => largest(rest),
    }
}
