//! RustCrypto's traits.

use crate::engine::sealed::WithBackends;
use crate::mode::{self, Sent, State};
use crate::{Backend, BackendInit, Engine, LightMac, MessageTooLong};
use bitlane_simd::{Selection, guard};
use bitlane_support::zeroize::ZeroizeOnDrop;
use cipher::{AlgorithmName, InvalidLength, KeySizeUser};
use core::fmt;
use digest::{CtOutput, FixedOutput, FixedOutputReset, Mac, MacError, Reset, Update};
use digest::{Key, KeyInit, Output, OutputSizeUser};

impl<E: Engine + ZeroizeOnDrop, const S: usize> ZeroizeOnDrop for LightMac<E, S> {}

impl<E: Engine, const S: usize> KeySizeUser for LightMac<E, S> {
    type KeySize = E::KeyPairSize;
}

impl<E: Engine, const S: usize> KeyInit for LightMac<E, S> {
    #[inline(never)]
    fn new(key: &Key<Self>) -> Self {
        Self::with_keys(key, E::reserve)
    }

    // The trait's own may copy the key on its way into the `Result`.
    #[inline(never)]
    fn new_from_slice(key: &[u8]) -> Result<Self, InvalidLength> {
        Ok(Self::new(key.try_into().or(Err(InvalidLength))?))
    }
}

impl<E: WithBackends, const S: usize> BackendInit for LightMac<E, S> {
    #[inline(never)]
    fn with_backend(key: &Key<Self>, backend: Backend) -> Option<Self> {
        let isa = E::Selection::detect(backend)?;
        Some(Self::with_keys(key, |half| E::reserve_on(isa, half)))
    }

    fn backend(&self) -> Backend {
        self.0.k1.backend()
    }
}

impl<E: Engine, const S: usize> AlgorithmName for LightMac<E, S> {
    fn write_alg_name(f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("LightMac")
    }
}

impl<E: Engine, const S: usize> fmt::Debug for LightMac<E, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LightMac")
            .field("counter_bytes", &S)
            .finish_non_exhaustive()
    }
}

/// For the methods that cannot return an error.
#[track_caller]
fn or_panic<T>(result: Result<T, MessageTooLong>) -> T {
    result.unwrap_or_else(|error| panic!("{error}"))
}

/// The traits for a message, on `LightMac` or on a pointer to it.
macro_rules! impl_mac {
    ($type:ty) => {
        impl<E: Engine, const S: usize> OutputSizeUser for $type {
            type OutputSize = E::BlockSize;
        }

        impl<E: Engine, const S: usize> Update for $type {
            fn update(&mut self, data: &[u8]) {
                or_panic(self.try_update(data));
            }
        }

        impl<E: Engine, const S: usize> FixedOutput for $type {
            fn finalize_into(mut self, out: &mut Output<Self>) {
                self.finalize_into_reset(out);
            }
        }

        impl<E: Engine, const S: usize> FixedOutputReset for $type {
            fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
                *out = self.finalize_reset().into_bytes();
            }
        }

        impl<E: Engine, const S: usize> Reset for $type {
            fn reset(&mut self) {
                self.0.state = State::new();
            }
        }

        // The implementation that comes with `MacMarker` verifies by finalizing, so it would panic on
        // an over-long message where it can return an error.
        impl<E: Engine, const S: usize> Mac for $type {
            /// Panics at the [length limit](LightMac#length-limit), unlike [`LightMac::try_update`].
            fn update(&mut self, data: &[u8]) {
                Update::update(self, data);
            }

            fn chain_update(self, data: impl AsRef<[u8]>) -> Self {
                self.chain(data)
            }

            /// Panics if an update was refused.
            fn finalize(mut self) -> CtOutput<Self> {
                self.finalize_reset()
            }

            /// Panics if an update was refused.
            fn finalize_reset(&mut self) -> CtOutput<Self> {
                // A panic comes before the reset, so that a second try gets no tag either.
                let mac: &mut LightMac<E, S> = self;
                let tag = CtOutput::new(or_panic(guard!(E::STACK, mac.finish())));
                Mac::reset(self);
                tag
            }

            fn reset(&mut self) {
                Reset::reset(self);
            }

            fn verify(mut self, tag: &Output<Self>) -> Result<(), MacError> {
                self.verify_slice_reset(tag)
            }

            fn verify_reset(&mut self, tag: &Output<Self>) -> Result<(), MacError> {
                self.verify_slice_reset(tag)
            }

            fn verify_slice(mut self, tag: &[u8]) -> Result<(), MacError> {
                self.verify_slice_reset(tag)
            }

            fn verify_slice_reset(&mut self, tag: &[u8]) -> Result<(), MacError> {
                self.verify_part(tag, Sent::All)
            }

            fn verify_truncated_left(mut self, tag: &[u8]) -> Result<(), MacError> {
                self.verify_part(tag, Sent::First)
            }

            fn verify_truncated_right(mut self, tag: &[u8]) -> Result<(), MacError> {
                self.verify_part(tag, Sent::Last)
            }
        }
    };
}

impl_mac!(LightMac<E, S>);
#[cfg(feature = "alloc")]
impl_mac!(alloc::boxed::Box<LightMac<E, S>>);

impl<E: Engine, const S: usize> LightMac<E, S> {
    /// The tag. A reset must follow it.
    #[inline(always)]
    fn finish(&mut self) -> Result<Output<Self>, MessageTooLong> {
        let parts = &mut *self.0;
        parts.state.finish(&parts.k1, &parts.k2)
    }

    /// Ends the message, and checks the part of its tag that was `sent`.
    fn verify_part(&mut self, received: &[u8], sent: Sent) -> Result<(), MacError> {
        guard!(E::STACK, {
            let tag = self.finish();
            Mac::reset(self);
            match &tag {
                Ok(tag) if mode::verify(tag, received, sent) => Ok(()),
                _ => Err(MacError),
            }
        })
    }
}
