//! The operations that are timed, written once for each trait and called as a user calls them.

mod batches;
mod chacha20;
mod foreign;
mod modes;
mod older;
mod sectors;
mod tweaks;

use crate::{Implementation, Job, Subject, peers::Peer};
use bitlane::{
    Backend, BackendInit,
    aead::{AeadInOut, Nonce},
    cipher::{
        Block, BlockCipherDecrypt, BlockCipherEncrypt, BlockSizeUser, Key, KeyInit, KeySizeUser,
        tweak::{Tweak, TweakBlockCipherDecrypt, TweakBlockCipherEncrypt, TweakSizeUser},
    },
    digest::{FixedOutputReset, Mac},
};
use std::{hint::black_box, rc::Rc};

/// Collects subjects.
#[derive(Default)]
pub struct Table(Vec<Subject>);

/// How one implementation expands a key.
type Expand<C> = Rc<dyn Fn(&Key<C>) -> C>;

/// A type that has joined the table. Its methods add the operations of a trait.
pub struct Entry<'a, C: KeySizeUser> {
    table: &'a mut Table,
    algorithm: &'static str,
    implementations: Vec<(Implementation, Expand<C>)>,
}

impl Table {
    /// Adds the key set-up of one of our types, on each of its backends.
    pub fn ours<C: BackendInit + 'static>(&mut self, algorithm: &'static str) -> Entry<'_, C> {
        let picked = C::new(&key::<C>()).backend();
        let on = |backend| {
            let default = backend == picked;
            let expand: Expand<C> = if default {
                Rc::new(C::new)
            } else {
                Rc::new(move |key| C::with_backend(key, backend).expect("it was there before"))
            };
            (Implementation::Ours { backend, default }, expand)
        };
        let backends =
            Backend::available().filter(|&backend| C::with_backend(&key::<C>(), backend).is_some());
        self.entry(algorithm, backends.map(on).collect())
    }

    /// Adds the key set-up of another library's type that has RustCrypto's traits.
    pub fn peer<C: KeyInit + 'static>(
        &mut self,
        algorithm: &'static str,
        peer: Peer,
    ) -> Entry<'_, C> {
        self.entry(
            algorithm,
            vec![(Implementation::Peer(peer), Rc::new(C::new))],
        )
    }

    fn entry<C: KeySizeUser + 'static>(
        &mut self,
        algorithm: &'static str,
        implementations: Vec<(Implementation, Expand<C>)>,
    ) -> Entry<'_, C> {
        let entry = Entry {
            table: self,
            algorithm,
            implementations,
        };
        entry.key_set_up()
    }

    /// The subjects, with the implementations of each operation side by side.
    pub fn into_subjects(mut self) -> Vec<Subject> {
        self.0.sort_by_key(|s| (s.algorithm, s.operation));
        self.0
    }
}

impl<C: KeySizeUser + 'static> Entry<'_, C> {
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

    /// `seal`; `open`; `ad`, which seals an empty message; and `key-and-seal`, which expands a key,
    /// seals and drops the key. All work in place on a `Vec`, so the algorithm decides where tags go
    /// and how many there are.
    pub fn aead(self) -> Self
    where
        C: AeadInOut,
    {
        self.operation("seal", 1, |cipher, length| sealing(cipher, 0, length))
            .operation("open", 1, opening)
            .operation("ad", 1, |cipher, length| sealing(cipher, length, 0))
            .add("key-and-seal", Some(1), sealing_under_new_keys)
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
        self.add("key", None, |expand, _| {
            let key = key::<C>();
            Job::repeating(move || {
                black_box(&expand(black_box(&key)));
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
            Job::in_place(filler(length), move |bytes| {
                let (blocks, _) = Block::<C>::slice_as_chunks_mut(bytes);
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
        self.add(name, Some(length_step), move |expand, length| {
            job(expand(&key::<C>()), length)
        })
    }

    fn add(
        self,
        operation: &'static str,
        length_step: Option<usize>,
        job: impl Fn(Expand<C>, usize) -> Job + Copy + 'static,
    ) -> Self {
        for (implementation, expand) in self.implementations.iter().cloned() {
            self.table.0.push(Subject {
                algorithm: self.algorithm,
                implementation,
                operation,
                key_struct_bytes: size_of::<C>(),
                length_step,
                job: Box::new(move |length| job(expand.clone(), length)),
            });
        }
        self
    }
}

/// Each call seals what the last one left in the buffer, so short messages do not overlap freely.
/// The buffer starts out sealed, and so has room for the tags.
fn sealing<C: AeadInOut + 'static>(cipher: C, ad_length: usize, length: usize) -> Job {
    let (nonce, ad) = (Nonce::<C>::default(), filler(ad_length));
    Job::in_place(sealed(&cipher, length), move |buffer| {
        buffer.truncate(length);
        black_box(&cipher)
            .encrypt_in_place(black_box(&nonce), black_box(&ad), black_box(buffer))
            .expect("sealing failed");
    })
}

fn sealing_under_new_keys<C: AeadInOut + KeySizeUser + 'static>(
    expand: Expand<C>,
    length: usize,
) -> Job {
    let (key, nonce) = (key::<C>(), Nonce::<C>::default());
    Job::in_place(sealed(&expand(&key), length), move |buffer| {
        buffer.truncate(length);
        expand(black_box(&key))
            .encrypt_in_place(black_box(&nonce), black_box(&[]), black_box(buffer))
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

fn key<C: KeySizeUser>() -> Key<C> {
    Key::<C>::from_fn(|i| i as u8)
}

fn tweak<C: TweakSizeUser>() -> Tweak<C> {
    Tweak::<C>::from_fn(|i| i as u8)
}

/// Not zeros, for which the system may map one page many times.
pub fn filler(length: usize) -> Vec<u8> {
    vec![0xa5; length]
}
