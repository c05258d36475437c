//! An AEAD as a plain value, so that each check is compiled once.

use bitlane::aead::{AeadInOut, Buffer, Error, Key, KeyInit, Nonce, Result, TagPosition};
use core::hint::black_box;

/// The number of cases on this core.
pub const CASES: usize = crate::cases::count(usize::BITS);

/// Bytes enough for any key or nonce. Each AEAD takes the first ones.
pub type Material = [u8; 32];

/// A key object.
pub trait Keyed {
    /// `encrypt_in_place`.
    fn seal(&self, nonce: &Material, ad: &[u8], wire: &mut Wire<'_>) -> Result<()>;
    /// `decrypt_in_place`.
    fn open(&self, nonce: &Material, ad: &[u8], wire: &mut Wire<'_>) -> Result<()>;
}

impl<A: AeadInOut> Keyed for A {
    fn seal(&self, nonce: &Material, ad: &[u8], wire: &mut Wire<'_>) -> Result<()> {
        let nonce = nonce[..size_of::<Nonce<A>>()].try_into().or(Err(Error))?;
        self.encrypt_in_place(nonce, ad, wire)
    }

    fn open(&self, nonce: &Material, ad: &[u8], wire: &mut Wire<'_>) -> Result<()> {
        let nonce = nonce[..size_of::<Nonce<A>>()].try_into().or(Err(Error))?;
        self.decrypt_in_place(nonce, ad, wire)
    }
}

/// What the naive reference gives.
#[repr(C)]
pub struct Answers {
    /// Lets the host find the first AEAD's checksums in an image, and plant a wrong one.
    pub label: [u8; 8],
    /// That of the wire of each case.
    pub checksums: [[u8; 4]; CASES],
}

/// What is done with a key object.
pub type Work<'a> = &'a mut dyn FnMut(&dyn Keyed);

/// One public type.
pub struct Subject {
    /// Makes a key object, and lends it.
    pub with_key: fn(&Material, Work<'_>),
    /// The bytes of a key object.
    pub key_size: usize,
    /// Where the ciphertext starts in a wire.
    pub offset: usize,
    /// Its known answers.
    pub answers: Answers,
}

impl Subject {
    /// Describes `A`.
    pub const fn of<A: AeadInOut + KeyInit>(checksums: [[u8; 4]; CASES]) -> Self {
        Self {
            with_key: with_key::<A>,
            key_size: size_of::<A>(),
            offset: match A::TAG_POSITION {
                TagPosition::Prefix => size_of::<bitlane::aead::Tag<A>>(),
                TagPosition::Postfix => 0,
            },
            answers: Answers {
                label: *b"answers:",
                checksums,
            },
        }
    }
}

fn with_key<A: AeadInOut + KeyInit>(key: &Material, work: Work<'_>) {
    black_box(work)(&new::<A>(key));
}

/// In a frame of its own, so that its temporaries do not stay on the stack while the key is in use.
#[inline(never)]
fn new<A: KeyInit>(key: &Material) -> A {
    let Some(key) = Key::<A>::slice_as_array(&key[..size_of::<Key<A>>()]) else {
        panic!("the slice has the length of a key");
    };
    A::new(key)
}

/// A message or its wire, in a fixed room.
pub struct Wire<'a> {
    /// All the room.
    pub room: &'a mut [u8],
    /// How much of it is in use.
    pub len: usize,
}

impl AsRef<[u8]> for Wire<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.room[..self.len]
    }
}

impl AsMut<[u8]> for Wire<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.room[..self.len]
    }
}

impl Buffer for Wire<'_> {
    fn extend_from_slice(&mut self, more: &[u8]) -> Result<()> {
        let place = self.room[self.len..].get_mut(..more.len());
        place.ok_or(Error)?.copy_from_slice(more);
        self.len += more.len();
        Ok(())
    }

    fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}
