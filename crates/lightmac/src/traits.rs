//! RustCrypto's traits.

use crate::engine::{HalfKey, WithBackends};
use crate::state::State;
use crate::{Backend, BackendInit, Engine, LightMac, MessageTooLong};
use bitlane_support::impl_zeroize_on_drop;
use bitlane_support::verdict::{declassify, tags_match};
use cipher::{AlgorithmName, KeySizeUser};
use core::fmt;
use digest::{CtOutput, FixedOutput, FixedOutputReset, Mac, MacError, Reset, Update};
use digest::{Key, KeyInit, Output, OutputSizeUser};

impl_zeroize_on_drop!(
    [E: Engine + bitlane_support::zeroize::ZeroizeOnDrop, const S: usize] LightMac<E, S>
);

impl<E: Engine, const S: usize> KeySizeUser for LightMac<E, S> {
    type KeySize = E::KeyPairSize;
}

impl<E: Engine, const S: usize> OutputSizeUser for LightMac<E, S> {
    type OutputSize = E::BlockSize;
}

impl<E: Engine, const S: usize> KeyInit for LightMac<E, S> {
    fn new(key: &Key<Self>) -> Self {
        let (first, second) = HalfKey::both(key);
        Self {
            chunk_key: E::expand(first),
            tag_key: E::expand(second),
            state: State::new(),
        }
    }
}

impl<E: WithBackends, const S: usize> BackendInit for LightMac<E, S> {
    fn with_backend(key: &Key<Self>, backend: Backend) -> Option<Self> {
        let (first, second) = HalfKey::both(key);
        Some(Self {
            chunk_key: E::expand_for(first, backend)?,
            tag_key: E::expand_for(second, backend)?,
            state: State::new(),
        })
    }

    fn backend(&self) -> Backend {
        self.chunk_key.backend()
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

impl<E: Engine, const S: usize> Update for LightMac<E, S> {
    fn update(&mut self, data: &[u8]) {
        or_panic(self.try_update(data));
    }
}

impl<E: Engine, const S: usize> FixedOutput for LightMac<E, S> {
    fn finalize_into(mut self, out: &mut Output<Self>) {
        self.finalize_into_reset(out);
    }
}

impl<E: Engine, const S: usize> FixedOutputReset for LightMac<E, S> {
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        *out = self.finalize_reset().into_bytes();
    }
}

impl<E: Engine, const S: usize> Reset for LightMac<E, S> {
    fn reset(&mut self) {
        self.state = State::new();
    }
}

// The implementation that comes with `MacMarker` verifies by finalizing, so it would panic on an
// over-long message where it can return an error.
impl<E: Engine, const S: usize> Mac for LightMac<E, S> {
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
        let tag = or_panic(self.finish());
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
        self.verify_part(tag, |whole| Some(whole))
    }

    fn verify_truncated_left(mut self, tag: &[u8]) -> Result<(), MacError> {
        self.verify_part(tag, |whole| whole.get(..tag.len()))
    }

    fn verify_truncated_right(mut self, tag: &[u8]) -> Result<(), MacError> {
        self.verify_part(tag, |whole| {
            whole.get(whole.len().checked_sub(tag.len())?..)
        })
    }
}

impl<E: Engine, const S: usize> LightMac<E, S> {
    /// The tag. A reset must follow it.
    fn finish(&mut self) -> Result<CtOutput<Self>, MessageTooLong> {
        let tag = self.state.finish(&self.chunk_key, &self.tag_key)?;
        Ok(tag.into())
    }

    /// Ends the message, and compares a `part` of its tag with `received`.
    fn verify_part(
        &mut self,
        received: &[u8],
        part: impl FnOnce(&[u8]) -> Option<&[u8]>,
    ) -> Result<(), MacError> {
        let tag = self.finish();
        Mac::reset(self);
        let tag = tag.map_err(|_| MacError)?;
        let computed = part(tag.as_bytes()).ok_or(MacError)?;
        let comparable = !received.is_empty() && received.len() == computed.len();
        if comparable && declassify(tags_match(computed, received)) {
            Ok(())
        } else {
            Err(MacError)
        }
    }
}
