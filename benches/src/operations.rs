//! The operations that are timed, written once for each trait and called as a user calls them.

mod batches;
mod chacha20;
mod modes;
mod older;
mod sectors;
mod tweaks;

use crate::{Implementation, Job, Subject};
use bitlane::{
    Backend, BackendInit,
    aead::{AeadInOut, Nonce},
    cipher::{
        Block, BlockCipherDecrypt, BlockCipherEncrypt, BlockSizeUser, Key, KeyInit,
        tweak::{Tweak, TweakBlockCipherDecrypt, TweakBlockCipherEncrypt, TweakSizeUser},
    },
    digest::{FixedOutputReset, Mac},
};
use std::hint::black_box;

/// Collects subjects.
#[derive(Default)]
pub struct Table(Vec<Subject>);

/// A type that has joined the table. Its methods add the operations of a trait.
pub struct Entry<'a, C: KeyInit> {
    table: &'a mut Table,
    algorithm: &'static str,
    implementations: Vec<Implementation>,
    expand: fn(&Key<C>, Implementation) -> C,
}

impl Table {
    /// Adds the key set-up of one of our types, on each of its backends.
    pub fn ours<C: BackendInit + 'static>(&mut self, algorithm: &'static str) -> Entry<'_, C> {
        let picked = C::new(&key::<C>()).backend();
        let implementations = Backend::available()
            .filter(|&backend| C::with_backend(&key::<C>(), backend).is_some())
            .map(|backend| Implementation::Ours {
                backend,
                default: backend == picked,
            });
        let entry = Entry {
            table: self,
            algorithm,
            implementations: implementations.collect(),
            expand: |key, implementation| match implementation {
                Implementation::Ours { backend, default } if !default => {
                    C::with_backend(key, backend).expect("the backend was there before")
                }
                _ => C::new(key),
            },
        };
        entry.key_set_up()
    }

    /// Adds the key set-up of a type from another library.
    pub fn peer<C: KeyInit + 'static>(
        &mut self,
        algorithm: &'static str,
        library: &'static str,
    ) -> Entry<'_, C> {
        let entry = Entry {
            table: self,
            algorithm,
            implementations: vec![Implementation::Peer(library)],
            expand: |key, _| C::new(key),
        };
        entry.key_set_up()
    }

    /// The subjects, with the implementations of each operation side by side.
    pub fn into_subjects(mut self) -> Vec<Subject> {
        self.0.sort_by_key(|s| (s.algorithm, s.operation));
        self.0
    }
}

impl<C: KeyInit + 'static> Entry<'_, C> {
    /// `encrypt`, in ECB mode, and `chained`, where each block waits for the one before.
    pub fn encrypt(self) -> Self
    where
        C: BlockCipherEncrypt,
    {
        self.on_blocks("encrypt", |cipher, blocks| cipher.encrypt_blocks(blocks))
            .on_blocks("chained", |cipher, blocks| {
                for _ in 0..blocks.len() {
                    cipher.encrypt_block(&mut blocks[0]);
                }
            })
    }

    /// `decrypt`, in ECB mode.
    pub fn decrypt(self) -> Self
    where
        C: BlockCipherDecrypt,
    {
        self.on_blocks("decrypt", |cipher, blocks| cipher.decrypt_blocks(blocks))
    }

    /// `encrypt` and `decrypt`, with a call and a tweak for each block.
    pub fn tweakable(self) -> Self
    where
        C: TweakBlockCipherEncrypt + TweakBlockCipherDecrypt,
    {
        self.on_blocks("encrypt", |cipher, blocks| {
            let tweak = tweak::<C>();
            for block in blocks {
                cipher.encrypt_block(black_box(&tweak), block);
            }
        })
        .on_blocks("decrypt", |cipher, blocks| {
            let tweak = tweak::<C>();
            for block in blocks {
                cipher.decrypt_block(black_box(&tweak), block);
            }
        })
    }

    /// `seal`, `open` and `ad`, which seals an empty message. All work in place on a `Vec`, so the
    /// algorithm decides where tags go and how many there are.
    pub fn aead(self) -> Self
    where
        C: AeadInOut,
    {
        self.operation("seal", 1, |cipher, length| sealing(cipher, 0, length))
            .operation("open", 1, opening)
            .operation("ad", 1, |cipher, length| sealing(cipher, length, 0))
    }

    /// `ad-and-seal`, where half of the length is associated data and half is the message.
    pub fn ad_and_seal(self) -> Self
    where
        C: AeadInOut,
    {
        self.operation("ad-and-seal", 2, |cipher, length| {
            sealing(cipher, length / 2, length / 2)
        })
    }

    /// `tag`: one update and `finalize_reset`.
    pub fn mac(self) -> Self
    where
        C: Mac + FixedOutputReset,
    {
        self.operation("tag", 1, |mut mac, length| {
            let message = filler(length);
            Job::repeating(move || {
                let mac = black_box(&mut mac);
                Mac::update(mac, black_box(&message));
                black_box(&mac.finalize_reset());
            })
        })
    }

    /// `key`: expands a key and drops it, which includes wiping it.
    fn key_set_up(self) -> Self {
        let expand = self.expand;
        self.add("key", None, move |implementation, _| {
            let key = key::<C>();
            Job::repeating(move || {
                black_box(&expand(black_box(&key), implementation));
            })
        })
    }

    fn on_blocks(
        self,
        name: &'static str,
        call: impl Fn(&C, &mut [Block<C>]) + Copy + 'static,
    ) -> Self
    where
        C: BlockSizeUser,
    {
        self.operation(name, C::block_size(), move |cipher, length| {
            let mut bytes = filler(length);
            Job::repeating(move || {
                let (blocks, _) = Block::<C>::slice_as_chunks_mut(&mut bytes);
                call(black_box(&cipher), black_box(blocks));
            })
        })
    }

    /// Adds an operation with an expanded key, for lengths that are multiples of `length_step`.
    fn operation(
        self,
        name: &'static str,
        length_step: usize,
        job: impl Fn(C, usize) -> Job + Copy + 'static,
    ) -> Self {
        let expand = self.expand;
        self.add(name, Some(length_step), move |implementation, length| {
            job(expand(&key::<C>(), implementation), length)
        })
    }

    fn add(
        self,
        operation: &'static str,
        length_step: Option<usize>,
        job: impl Fn(Implementation, usize) -> Job + Copy + 'static,
    ) -> Self {
        for &implementation in &self.implementations {
            self.table.0.push(Subject {
                algorithm: self.algorithm,
                implementation,
                operation,
                key_struct_bytes: size_of::<C>(),
                length_step,
                job: Box::new(move |length| job(implementation, length)),
            });
        }
        self
    }
}

/// Each call seals what the last one left in the buffer, so short messages do not overlap freely.
fn sealing<C: AeadInOut + 'static>(cipher: C, ad_length: usize, length: usize) -> Job {
    let (nonce, ad) = (Nonce::<C>::default(), filler(ad_length));
    let mut buffer = sealed(&cipher, length); // for its capacity
    Job::repeating(move || {
        buffer.truncate(length);
        black_box(&cipher)
            .encrypt_in_place(black_box(&nonce), black_box(&ad), black_box(&mut buffer))
            .expect("sealing failed");
    })
}

fn opening<C: AeadInOut + 'static>(cipher: C, length: usize) -> Job {
    let nonce = Nonce::<C>::default();
    Job::consuming(sealed(&cipher, length), move |wire| {
        black_box(&cipher)
            .decrypt_in_place(black_box(&nonce), black_box(&[]), wire)
            .expect("a genuine message was refused");
    })
}

fn sealed<C: AeadInOut>(cipher: &C, length: usize) -> Vec<u8> {
    let mut wire = filler(length);
    cipher
        .encrypt_in_place(&Nonce::<C>::default(), &[], &mut wire)
        .expect("sealing failed");
    wire
}

fn key<C: KeyInit>() -> Key<C> {
    Key::<C>::from_fn(|i| i as u8)
}

fn tweak<C: TweakSizeUser>() -> Tweak<C> {
    Tweak::<C>::from_fn(|i| i as u8)
}

/// Not zeros, for which the system may map one page many times.
pub fn filler(length: usize) -> Vec<u8> {
    vec![0xa5; length]
}
