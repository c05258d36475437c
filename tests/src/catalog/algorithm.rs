//! A public type described as a plain value, so that each check is compiled once.

use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::type_name;
use core::fmt;

use bitlane::cipher::{InvalidLength, KeyInit, KeySizeUser, typenum::Unsigned};
use bitlane::{Backend, BackendInit};

use crate::adapter::{Adapter, Keyed};
use crate::residue::{self, Run};
use crate::{Input, Remains, Shape, noise};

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
    /// Whether they have `Neon` on 32-bit Arm too.
    pub neon_on_arm32: bool,
}

type Constructed = Box<dyn Keyed>;

/// One public type.
pub struct Algorithm {
    /// The name that its vectors go by.
    pub name: &'static str,
    /// The naive implementation of its encryption, or of its decryption if it has only that.
    pub reference: fn(&Input) -> Vec<u8>,
    /// What is promised of it.
    pub family: Family,
    /// Its kind and sizes.
    pub shape: Shape,
    /// The length of its keys.
    pub key_len: usize,
    /// The size and alignment of its key object.
    pub layout: core::alloc::Layout,
    /// `KeyInit::new`.
    pub new: fn(&[u8]) -> Constructed,
    /// `KeyInit::new_from_slice`.
    pub new_from_slice: fn(&[u8]) -> Result<Constructed, InvalidLength>,
    /// `BackendInit::with_backend`.
    pub with_backend: fn(&[u8], Backend) -> Option<Constructed>,
    /// Makes a key object and drops it.
    pub remains: fn(&[u8], Backend) -> Remains,
    /// Makes key objects in every way, for the check of the stack.
    pub watch_set_up: fn(&mut Run, Backend),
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
            layout: core::alloc::Layout::new::<A::Inner>(),
            new: |key| A::boxed(A::Inner::new(key.try_into().unwrap())),
            new_from_slice: |key| A::Inner::new_from_slice(key).map(A::boxed),
            with_backend: |key, backend| {
                A::Inner::with_backend(key.try_into().unwrap(), backend).map(A::boxed)
            },
            remains: remains::<A::Inner>,
            watch_set_up: residue::set_up::<A::Inner>,
            type_name: type_name::<A::Inner>,
        }
    }

    /// A name that no other type has.
    pub fn label(&self) -> String {
        let only_encrypts = (self.type_name)().ends_with("Enc");
        format!("{}{}", self.name, if only_encrypts { "-enc" } else { "" })
    }

    /// The entry of the type `T`.
    pub fn find<T>() -> &'static Self {
        let found = crate::ALGORITHMS
            .iter()
            .find(|a| (a.type_name)() == type_name::<T>());
        found.expect("the catalog lacks this type")
    }

    /// A key object on one of its backends. A missing backend fails the check that asked.
    pub fn keyed(&self, key: &[u8], backend: Backend) -> Box<dyn Keyed> {
        (self.with_backend)(key, backend).unwrap_or_else(|| panic!("{self} lacks {backend}"))
    }

    /// An input whose fields are filled in order by `fill`. For a cipher, `len` counts blocks.
    /// Only an AEAD uses `ad_len`. A sector gets at least 16 bytes, and a key whose halves differ.
    pub fn input_from(&self, ad_len: usize, len: usize, mut fill: impl FnMut(&mut [u8])) -> Input {
        let lengths = match self.shape {
            Shape::Cipher { block, tweak } => [self.key_len, len * tweak, 0, len * block],
            Shape::Aead { nonce } => [self.key_len, nonce, ad_len, len],
            Shape::Mac { .. } => [self.key_len, 0, 0, len],
            Shape::Sector => [self.key_len, 16, 0, len.max(16)],
        };
        let mut input = Input::default();
        for (field, len) in input.fields().into_iter().zip(lengths) {
            field.resize(len, 0);
            fill(field);
        }
        let (first, second) = input.key.split_at(self.key_len / 2);
        if first == second {
            self.make_key_valid(&mut input.key);
        }
        input
    }

    /// Makes the halves of an XTS key differ, without a branch on them. Other keys stay as they are.
    pub fn make_key_valid(&self, key: &mut [u8]) {
        if let Shape::Sector = self.shape {
            key[0] = !key[key.len() / 2];
        }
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
