//! The operations of `AeadBatch`. A length counts the bytes of all the messages together.

use super::{Entry, filler};
use crate::Job;
use bitlane::aead::{Key, KeyInit, Nonce, Tag, consts::U16};
use bitlane::{AeadBatch, BatchMessage};
use std::{array, hint::black_box};

const DEVICES: usize = 4096;
/// The frames that a gateway hands over in one call.
const FRAMES_PER_CALL: usize = 512;
/// A frame starts with its device's number, which is its associated data, and then has its tag.
const HEADER_BYTES: usize = 4;

impl<C: AeadBatch<TagSize = U16> + KeyInit + 'static> Entry<'_, C> {
    /// `seal-16` and `open-16`, on equal messages under one key; and `gateway-seal` and
    /// `gateway-open`, each also `-singly`, on frames of 16 to 256 bytes under 4096 keys.
    /// `gateway-64-seal` and so on are the same on frames of 64 bytes.
    pub fn batches(self) -> Self {
        self.operation("seal-16", 16, |cipher, length| {
            let mut wires = filler(length + 16 * 16);
            Job::repeating(move || sixteen(&cipher, &[], &mut wires, C::encrypt_batch))
        })
        .operation("open-16", 16, |cipher, length| {
            let mut wires = filler(length + 16 * 16);
            sixteen(&cipher, &[], &mut wires, C::encrypt_batch);
            Job::consuming(wires, move |wires| {
                sixteen(&cipher, &[], wires, C::decrypt_batch)
            })
        })
        .gateways(
            [
                "gateway-seal",
                "gateway-open",
                "gateway-seal-singly",
                "gateway-open-singly",
            ],
            (16, 256),
        )
        .gateways(
            [
                "gateway-64-seal",
                "gateway-64-open",
                "gateway-64-seal-singly",
                "gateway-64-open-singly",
            ],
            (64, 64),
        )
    }

    /// `ad-16` and `ad-and-seal-16`, which are `ad` and `ad-and-seal` on 16 equal messages under one key.
    pub fn batches_with_ad(self) -> Self {
        let job = |cipher: C, ad_length: usize, length: usize| {
            let (ad, mut wires) = (filler(ad_length / 16), filler(length + 16 * 16));
            Job::repeating(move || sixteen(&cipher, &ad, &mut wires, C::encrypt_batch))
        };
        self.operation("ad-16", 16, move |cipher, length| job(cipher, length, 0))
            .operation("ad-and-seal-16", 32, move |cipher, length| {
                job(cipher, length / 2, length / 2)
            })
    }

    fn gateways(self, names: [&'static str; 4], frames: Bounds) -> Self {
        let [seal, open, seal_singly, open_singly] = names;
        self.gateway(seal, frames, |g, wires| g.batched(wires, C::encrypt_batch))
            .gateway(open, frames, |g, wires| g.batched(wires, C::decrypt_batch))
            .gateway(seal_singly, frames, |gateway, wires| {
                for m in gateway.messages(wires) {
                    let (ad, buffer) = (m.associated_data, m.buffer.into());
                    let tag = m.cipher.encrypt_inout_detached(m.nonce, ad, buffer);
                    *m.tag = tag.expect("sealing failed");
                }
            })
            .gateway(open_singly, frames, |gateway, wires| {
                for m in gateway.messages(wires) {
                    let (ad, buffer) = (m.associated_data, m.buffer.into());
                    let opened = m.cipher.decrypt_inout_detached(m.nonce, ad, buffer, m.tag);
                    opened.expect("a genuine message was refused");
                }
            })
    }

    fn gateway(self, name: &'static str, frames: Bounds, call: fn(&Gateway<C>, &mut [u8])) -> Self {
        self.add(name, Some(1), move |expand, length| {
            let (gateway, wires) = Gateway::new(length, frames, &*expand);
            Job::consuming(wires, move |wires| call(black_box(&gateway), wires))
        })
    }
}

/// The shortest and the longest message of a frame.
type Bounds = (usize, usize);

type Call<C> = fn(&mut [BatchMessage<'_, C>]);

fn checked<C: AeadBatch>(call: Call<C>, messages: &mut [BatchMessage<'_, C>]) {
    call(black_box(messages));
    assert!(messages.iter().all(|message| message.result.is_ok()));
}

fn sixteen<C: AeadBatch<TagSize = U16>>(cipher: &C, ad: &[u8], wires: &mut [u8], call: Call<C>) {
    let nonce = Nonce::<C>::default();
    let mut wires = wires.chunks_exact_mut(wires.len() / 16);
    let mut messages: [_; 16] = array::from_fn(|_| {
        let wire = wires.next().and_then(<[u8]>::split_first_chunk_mut);
        let (tag, buffer) = wire.expect("there are 16, each with a tag");
        BatchMessage::new(cipher, &nonce, ad, buffer, tag.into())
    });
    checked(call, &mut messages);
}

struct Gateway<C: AeadBatch> {
    keys: Vec<C>,
    nonce: Nonce<C>,
    lengths: Vec<usize>,
}

impl<C: AeadBatch<TagSize = U16> + KeyInit> Gateway<C> {
    /// A gateway, and sealed frames of random lengths from random devices.
    fn new(
        mut length: usize,
        (shortest, longest): Bounds,
        expand: impl Fn(&Key<C>) -> C,
    ) -> (Self, Vec<u8>) {
        let mut state = 1u64;
        let mut below = |bound: usize| {
            state = state.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
            (state >> 33) as usize % bound
        };
        let keys = (0..DEVICES).map(|_| expand(&Key::<C>::from_fn(|_| below(256) as u8)));
        let mut gateway = Self {
            keys: keys.collect(),
            nonce: Nonce::<C>::default(),
            lengths: Vec::new(),
        };
        let mut wires = Vec::new();
        while length > 0 {
            let len = (shortest + below(longest - shortest + 1)).min(length);
            wires.extend((below(DEVICES) as u32).to_le_bytes());
            wires.extend(filler(size_of::<Tag<C>>() + len));
            gateway.lengths.push(len);
            length -= len;
        }
        gateway.batched(&mut wires, C::encrypt_batch);
        (gateway, wires)
    }

    fn messages<'a>(
        &'a self,
        mut wires: &'a mut [u8],
    ) -> impl Iterator<Item = BatchMessage<'a, C>> {
        self.lengths.iter().map_while(move |&len| {
            let frame = wires.split_off_mut(..HEADER_BYTES + size_of::<Tag<C>>() + len)?;
            let (header, wire) = frame.split_first_chunk_mut::<HEADER_BYTES>()?;
            let (tag, buffer) = wire.split_first_chunk_mut()?;
            let key = &self.keys[u32::from_le_bytes(*header) as usize];
            Some(BatchMessage::new(
                key,
                &self.nonce,
                header,
                buffer,
                tag.into(),
            ))
        })
    }

    fn batched(&self, wires: &mut [u8], call: Call<C>) {
        let mut messages = self.messages(wires);
        let mut batch = Vec::with_capacity(FRAMES_PER_CALL);
        for _ in self.lengths.chunks(FRAMES_PER_CALL) {
            batch.clear();
            batch.extend(messages.by_ref().take(FRAMES_PER_CALL));
            checked(call, &mut batch);
        }
    }
}
