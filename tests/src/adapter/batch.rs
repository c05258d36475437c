//! The types that have `AeadBatch`, behind one function type.

use alloc::vec::Vec;

use bitlane::aead::{Tag, TagPosition};
use bitlane::{AeadBatch, Backend, BackendInit, BatchMessage};

use crate::probe::exercise::Marks;
use crate::{ALGORITHMS, Algorithm, noise};

/// The bytes of a key, and the backend to expand it for.
pub type KeyOn = (Vec<u8>, Backend);

/// One message of a batch.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
pub struct Frame {
    /// An index into the batch's keys.
    pub key: usize,
    pub nonce: Vec<u8>,
    pub ad: Vec<u8>,
    pub buffer: Vec<u8>,
    pub tag: Vec<u8>,
    /// Whether the latest call succeeded.
    pub ok: bool,
}

/// A method of `AeadBatch`.
#[derive(Clone, Copy, PartialEq)]
#[allow(missing_docs)]
pub enum Call {
    Encrypt,
    Decrypt,
}

/// Is given the library's call and nothing else, and must make it.
pub type Watcher<'a> = &'a mut dyn FnMut(&mut dyn FnMut());

/// One public type.
pub struct Batched {
    /// What the catalog calls it.
    pub name: &'static str,
    /// Makes one call on all the frames.
    pub watch: fn(Call, &[KeyOn], &mut [Frame], Watcher),
    tag: (TagPosition, usize),
}

impl Batched {
    /// Describes the type that the catalog calls `name`.
    pub const fn of<T: AeadBatch + BackendInit>(name: &'static str) -> Self {
        Self {
            name,
            watch: watch::<T>,
            tag: (T::TAG_POSITION, size_of::<Tag<T>>()),
        }
    }

    /// A sealed frame, as a single call would send it.
    pub fn wire(&self, frame: &Frame) -> Vec<u8> {
        match self.tag.0 {
            TagPosition::Prefix => [&frame.tag[..], &frame.buffer].concat(),
            TagPosition::Postfix => [&frame.buffer[..], &frame.tag].concat(),
        }
    }

    /// Its entry in the catalog.
    pub fn algorithm(&self) -> &'static Algorithm {
        ALGORITHMS.iter().find(|a| a.name == self.name).unwrap()
    }

    /// Makes one call on all the frames.
    pub fn run(&self, call: Call, keys: &[KeyOn], frames: &mut [Frame]) {
        (self.watch)(call, keys, frames, &mut |call| call());
    }

    /// A different key for each of `backends`.
    pub fn keys(&self, backends: impl IntoIterator<Item = Backend>) -> Vec<KeyOn> {
        let mut fill = noise(1);
        let key = |backend| (self.algorithm().input_from(0, 0, &mut fill).key, backend);
        backends.into_iter().map(key).collect()
    }

    /// Plaintexts with these lengths of associated data and message, which take the keys in turn.
    pub fn frames(&self, keys: usize, lengths: &[(usize, usize)]) -> Vec<Frame> {
        let mut fill = noise(2);
        let frame = |(i, &(ad_len, len))| {
            let input = self.algorithm().input_from(ad_len, len, &mut fill);
            Frame {
                key: i % keys,
                nonce: input.nonce,
                ad: input.ad,
                buffer: input.message,
                tag: vec![crate::adapter::GARBAGE; self.tag.1],
                ok: false,
            }
        };
        lengths.iter().enumerate().map(frame).collect()
    }

    /// Both calls under one key and under several, with several groups, long stretches and a forgery.
    pub fn exercise(&self, backend: Backend, marks: Marks) {
        let long = (0..16).map(|i| (7 * i, 200 + i));
        let short = (0..20).map(|i| (i % 3 * 9, i * i % 41));
        let lengths: Vec<_> = long.chain(short).chain([(40, 500)]).collect();
        for key_count in [1, 3] {
            let mut keys = self.keys(vec![backend; key_count]);
            let mut frames = self.frames(key_count, &lengths);
            keys.iter_mut().for_each(|(key, _)| _ = marks.hide(key));
            let mut messages = Vec::new();
            for frame in &mut frames {
                marks.hide(&mut frame.nonce);
                marks.hide(&mut frame.ad);
                messages.push(marks.hide(&mut frame.buffer));
            }
            self.run(Call::Encrypt, &keys, &mut frames);
            frames[0].tag[0] ^= 1;
            self.run(Call::Decrypt, &keys, &mut frames);
            assert!(!frames[0].ok, "a forgery was accepted");
            for (frame, message) in frames.into_iter().zip(&messages).skip(1) {
                assert!(frame.ok);
                marks.assert_recovered(frame.buffer, message);
            }
        }
    }
}

fn watch<T: AeadBatch + BackendInit>(
    call: Call,
    keys: &[KeyOn],
    frames: &mut [Frame],
    watcher: Watcher,
) {
    let expand = |(key, backend): &KeyOn| T::with_backend(key[..].try_into().unwrap(), *backend);
    let ciphers: Vec<T> = keys.iter().map(|key| expand(key).unwrap()).collect();
    let mut messages = Vec::new();
    for frame in &mut *frames {
        let mut message = BatchMessage::new(
            &ciphers[frame.key],
            frame.nonce[..].try_into().unwrap(),
            &frame.ad,
            &mut frame.buffer,
            (&mut frame.tag[..]).try_into().unwrap(),
        );
        assert!(message.result.is_err());
        // A call must overwrite the result of the one before.
        if frame.ok {
            message.result = Ok(());
        }
        messages.push(message);
    }
    watcher(&mut || match call {
        Call::Encrypt => T::encrypt_batch(&mut messages),
        Call::Decrypt => T::decrypt_batch(&mut messages),
    });
    let results: Vec<_> = messages.iter().map(|m| m.result.is_ok()).collect();
    for (frame, ok) in frames.iter_mut().zip(results) {
        frame.ok = ok;
    }
}
