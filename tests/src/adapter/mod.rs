//! Object-safe views of RustCrypto's traits, over byte slices. Only this thin layer is compiled
//! for each type.

pub mod aead;
pub mod batch;
mod calls;
pub mod cipher;
pub mod counter_mode;
mod data;
pub mod mac;
pub(crate) mod remains;
pub mod sectors;

use alloc::{boxed::Box, vec::Vec};
use core::fmt::Debug;

use bitlane::cipher::array::{Array, ArraySize};
use bitlane::cipher::zeroize::ZeroizeOnDrop;
use bitlane::{Backend, BackendInit};

pub use self::aead::Authenticated;
pub use self::cipher::{Block, DecryptOnly, EncryptOnly, ManyTweaks, Tweakable};
pub use self::data::{Data, GARBAGE};
pub use self::mac::Tagging;
pub use self::sectors::Disk;
use crate::{Input, Shape};

/// The traits that every public type promises. One that lacks any cannot be listed.
pub trait KeyObject: BackendInit + Clone + Debug + Send + Sync + ZeroizeOnDrop + 'static {}

impl<T: BackendInit + Clone + Debug + Send + Sync + ZeroizeOnDrop + 'static> KeyObject for T {}

/// Wraps a public type of one kind.
pub trait Adapter: Send + Sync + Sized + 'static {
    /// The public type.
    type Inner: KeyObject;
    /// Its kind and sizes.
    const SHAPE: Shape;
    /// Wraps a key object, in exactly one allocation.
    fn boxed(inner: Self::Inner) -> Box<dyn Keyed>;
    /// The key object.
    fn inner(&self) -> &Self::Inner;
    /// Its operations.
    fn view(&self) -> View<'_>;
}

/// The operations of a key object.
pub enum View<'a> {
    /// Encryption, and decryption unless the type has none.
    Cipher(&'a dyn cipher::Cipher),
    /// Sealing and opening.
    Aead(&'a dyn aead::Aead),
    /// Making and checking tags.
    Mac(&'a dyn mac::Mac),
    /// Encrypting and decrypting sectors.
    Sectors(&'a dyn sectors::Sectors),
}

/// A key object of any type.
pub trait Keyed: Send + Sync {
    /// `BackendInit::backend`.
    fn backend(&self) -> Backend;
    /// `Clone::clone`.
    fn duplicate(&self) -> Box<dyn Keyed>;
    /// Its `Debug` implementation.
    fn debug(&self) -> &dyn Debug;
    /// Its operations.
    fn view(&self) -> View<'_>;
}

impl<A: Adapter> Keyed for A {
    fn backend(&self) -> Backend {
        self.inner().backend()
    }
    fn duplicate(&self) -> Box<dyn Keyed> {
        A::boxed(self.inner().clone())
    }
    fn debug(&self) -> &dyn Debug {
        self.inner()
    }
    fn view(&self) -> View<'_> {
        Adapter::view(self)
    }
}

impl dyn Keyed {
    /// Encrypts, seals or tags by the most usual call.
    pub fn encrypt(&self, input: &Input) -> Vec<u8> {
        match self.view() {
            View::Cipher(cipher) => cipher.encrypt(cipher.routes()[0], input, 0),
            View::Aead(aead) => aead
                .seal(aead::Route::Vec, input, 0)
                .expect("a seal failed"),
            View::Mac(mac) => mac.tag(mac::Route::Finalize, &input.message, 0),
            View::Sectors(disk) => disk.encrypt(sectors::Route::One, input, 0),
        }
    }

    /// Undoes `encrypt`, unless the type only encrypts or tags.
    pub fn decrypt(&self, input: &Input, output: &[u8]) -> Option<Vec<u8>> {
        match self.view() {
            View::Cipher(cipher) => cipher.decrypt(cipher.routes()[0], input, output, 0),
            View::Aead(aead) => {
                let opened = aead.open(aead::Route::Vec, input, output, 0);
                Some(opened.unwrap_or_else(|_| panic!("a valid message was refused")))
            }
            View::Mac(_) => None,
            View::Sectors(disk) => Some(disk.decrypt(sectors::Route::One, input, output, 0)),
        }
    }
}

/// Declares a wrapper for the types that have `$bounds`, and its [`Adapter`] implementation.
macro_rules! adapter {
    ($(#[$doc:meta])* $name:ident: [$($bounds:tt)+], $shape:expr, $view:path) => {
        $(#[$doc])*
        pub struct $name<T>(T);

        impl<T: super::KeyObject + $($bounds)+> super::Adapter for $name<T> {
            type Inner = T;
            const SHAPE: Shape = $shape;
            fn boxed(inner: T) -> alloc::boxed::Box<dyn super::Keyed> {
                alloc::boxed::Box::new(Self(inner))
            }
            fn inner(&self) -> &T {
                &self.0
            }
            fn view(&self) -> View<'_> {
                $view(self)
            }
        }
    };
}
use adapter;

pub(crate) fn array<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    bytes.try_into().unwrap()
}
