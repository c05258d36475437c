//! A public type described as a plain value, so that each check is compiled once.

use std::any::type_name;
use std::fmt;
use std::mem::MaybeUninit;

use bitlane::cipher::{InvalidLength, KeyInit, KeySizeUser, typenum::Unsigned};
use bitlane::{Backend, BackendInit};

use crate::adapter::{Adapter, Keyed};
use crate::expected::lacks_carryless;
use crate::{Input, Shape, noise};

/// What is promised of a group of algorithms.
#[derive(Clone, Copy)]
pub struct Family {
    /// The backends that they must have code for, fastest first.
    pub backends: &'static [Backend],
    /// The cipher keys in a key object.
    pub keys: usize,
    /// The most bytes that a key object may take for each.
    pub max_size: usize,
    /// Whether their backends with AES instructions need carry-less multiplication too.
    pub carryless: bool,
}

/// The bytes of a key object around its drop.
pub struct Remains {
    /// While it was in use.
    pub before: Vec<u8>,
    /// After it was dropped in place.
    pub after: Vec<u8>,
}

type Constructed = Box<dyn Keyed>;

/// One public type.
pub struct Algorithm {
    /// The name that its vectors go by.
    pub name: &'static str,
    /// The naive implementation of its encryption.
    pub reference: fn(&Input) -> Vec<u8>,
    /// What is promised of it.
    pub family: Family,
    /// Its kind and sizes.
    pub shape: Shape,
    /// The length of its keys.
    pub key_len: usize,
    /// The size and alignment of its key object.
    pub layout: std::alloc::Layout,
    /// `KeyInit::new`.
    pub new: fn(&[u8]) -> Constructed,
    /// `KeyInit::new_from_slice`.
    pub new_from_slice: fn(&[u8]) -> Result<Constructed, InvalidLength>,
    /// `BackendInit::with_backend`.
    pub with_backend: fn(&[u8], Backend) -> Option<Constructed>,
    /// Makes a key object and drops it.
    pub remains: fn(&[u8], Backend) -> Remains,
    type_name: fn() -> &'static str,
}

impl Algorithm {
    /// Describes the type inside the adapter `A`.
    pub const fn of<A: Adapter>(
        name: &'static str,
        reference: fn(&Input) -> Vec<u8>,
        family: Family,
    ) -> Self {
        Self {
            name,
            reference,
            family,
            shape: A::SHAPE,
            key_len: <A::Inner as KeySizeUser>::KeySize::USIZE,
            layout: std::alloc::Layout::new::<A::Inner>(),
            new: |key| A::boxed(A::Inner::new(key.try_into().unwrap())),
            new_from_slice: |key| A::Inner::new_from_slice(key).map(A::boxed),
            with_backend: |key, backend| {
                A::Inner::with_backend(key.try_into().unwrap(), backend).map(A::boxed)
            },
            remains: remains::<A::Inner>,
            type_name: type_name::<A::Inner>,
        }
    }

    /// The backends that it must offer on this processor, fastest first.
    pub fn backends(&self) -> impl Iterator<Item = Backend> {
        let promised = self.family.backends.iter().copied();
        promised
            .filter(|&backend| Backend::available().any(|other| other == backend))
            .filter(|&backend| !(self.family.carryless && lacks_carryless(backend)))
    }

    /// A key object on one of [`Self::backends`]. A missing backend fails the check that asked.
    pub fn keyed(&self, key: &[u8], backend: Backend) -> Box<dyn Keyed> {
        (self.with_backend)(key, backend).unwrap_or_else(|| panic!("{self} lacks {backend}"))
    }

    /// An input whose fields are filled in order by `fill`. For a cipher, `len` counts blocks.
    /// Only an AEAD uses `ad_len`.
    pub fn input_from(&self, ad_len: usize, len: usize, mut fill: impl FnMut(&mut [u8])) -> Input {
        let lengths = match self.shape {
            Shape::Cipher { block, tweak } => [self.key_len, len * tweak, 0, len * block],
            Shape::Aead { nonce } => [self.key_len, nonce, ad_len, len],
            Shape::Mac { .. } => [self.key_len, 0, 0, len],
        };
        let mut input = Input::default();
        for (field, len) in input.fields().into_iter().zip(lengths) {
            field.resize(len, 0);
            fill(field);
        }
        input
    }

    /// An arbitrary input, which differs throughout from those of other lengths.
    pub fn input(&self, ad_len: usize, len: usize) -> Input {
        self.input_from(ad_len, len, noise((ad_len as u64) << 32 | len as u64))
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ({})", self.name, (self.type_name)())
    }
}

fn remains<T: BackendInit>(key: &[u8], backend: Backend) -> Remains {
    Remains::of(T::with_backend(key.try_into().unwrap(), backend).unwrap())
}

impl Remains {
    /// Drops `value` in place.
    pub fn of<T>(value: T) -> Self {
        let mut slot = MaybeUninit::new(value);
        let before = bytes_of(&slot);
        // SAFETY: the slot was initialised above, and is not used as a `T` again.
        unsafe { slot.assume_init_drop() };
        let after = bytes_of(&slot);
        Self { before, after }
    }
}

/// The bytes in `slot`, whether or not it holds a value.
pub fn bytes_of<T>(slot: &MaybeUninit<T>) -> Vec<u8> {
    let start = std::hint::black_box(slot.as_ptr().cast::<u8>());
    // SAFETY: every offset lies inside the slot. Rust has no defined way to look at padding; a
    // volatile load through an opaque pointer gives whatever the memory holds.
    let read = |offset| unsafe { start.add(offset).read_volatile() };
    (0..size_of::<T>()).map(read).collect()
}
