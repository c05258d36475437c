//! The user's key, from which that of each stream is derived.

use crate::suite::{Parameters, Suite};
use crate::threads::Threads;
use aead::{Key, KeySizeUser};
use bitlane_simd::{Backend, Selection, guard::Stack};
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

#[cfg(feature = "rayon")]
impl<S: Suite> SuiteKey<S> {
    /// A copy whose streams run on `threads`.
    pub fn on_threads(&self, threads: Threads) -> bitlane_support::secret::Secret<Self> {
        let (root, isa) = (&self.root, self.isa);
        crate::guard::guarded_secret(|| Self {
            root: RootKey { threads, ..*root },
            isa,
        })
    }
}

impl<S: Suite> KeySizeUser for SuiteKey<S> {
    type KeySize = S::KeySize;
}

impl<S: Suite> KeyCore for SuiteKey<S> {
    type Selection = S::Isa;

    const STACK: Stack = Stack::of::<Self>();

    #[inline(always)]
    fn blank(isa: S::Isa) -> Self {
        let root = RootKey {
            padded: [0; 64],
            suite: S::PARAMETERS,
            backend: isa.backend(),
            threads: Threads::One,
        };
        Self { root, isa }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.root.padded[..key.len()].copy_from_slice(key);
    }

    fn selection(&self) -> S::Isa {
        self.isa
    }
}
