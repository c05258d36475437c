//! The user's key, from which that of each stream is derived.

use crate::suite::{Parameters, Suite};
use crate::threads::Threads;
use aead::{Key, KeySizeUser};
use bitlane_simd::{Backend, Selection};
use bitlane_support::init::KeyCore;

/// A key of any suite, and where its streams run.
#[derive(Clone)]
pub struct RootKey {
    /// With zeros up to a hash's length, since `Hkdf::from_prk` takes no less. HMAC pads its key with
    /// zeros anyway.
    pub padded: [u8; 64],
    pub suite: &'static Parameters,
    pub backend: Backend,
    pub threads: Threads,
}

/// A [`RootKey`], with the types that `KeyInit` asks for.
#[derive(Clone)]
pub struct SuiteKey<S: Suite> {
    pub root: RootKey,
    isa: S::Isa,
}

impl<S: Suite> KeySizeUser for SuiteKey<S> {
    type KeySize = S::KeySize;
}

impl<S: Suite> KeyCore for SuiteKey<S> {
    type Selection = S::Isa;

    fn blank(isa: S::Isa) -> Self {
        let root = RootKey {
            padded: [0; 64],
            suite: S::PARAMETERS,
            backend: isa.backend(),
            threads: Threads::One,
        };
        Self { root, isa }
    }

    fn expand(&mut self, key: &Key<Self>) {
        self.root.padded[..key.len()].copy_from_slice(key);
    }

    fn selection(&self) -> S::Isa {
        self.isa
    }
}
