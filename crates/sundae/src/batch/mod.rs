//! Many messages at once, in two passes: one for their tags and one for their keystreams.

mod across;
mod keystream;
mod schedule;
mod tag;

use crate::{cipher::Cipher, key::SundaeKey, mode::Header};
use aead::{AeadInOut, Result, consts::U16};
use bitlane_simd::{Block, prefetch, unroll};
use bitlane_support::{batch::BatchMessage, verdict::refuse};
use keystream::KeystreamLane;
use tag::TagLane;

/// Both passes take this many messages at a time, so that the second finds them in a cache.
const WINDOW: usize = 512;

/// Fewer messages are faster one at a time.
const FEWEST: usize = 4;

/// A message's key and bytes are fetched while so many others start. Thousands of keys do not fit
/// the caches, and one lane's miss would stall them all.
const LOOKAHEAD: usize = 4;

/// A message of any member over the cipher `C`.
struct Task<'a, C> {
    key: &'a SundaeKey<C>,
    header: Header<'a>,
    buffer: &'a mut [u8],
    tag: &'a mut Block,
    /// Where to say whether the tag matches, if it is to be checked rather than written.
    verdict: Option<&'a mut Result<()>>,
}

/// The two passes of sealing, and the two of opening.
#[derive(Clone, Copy, PartialEq)]
enum Pass {
    WriteTags,
    Encrypt,
    Decrypt,
    CheckTags,
}

/// Seals every message. `key_of` looks inside the public type.
pub fn seal<A: AeadInOut<TagSize = U16>, C: Cipher>(
    messages: &mut [BatchMessage<'_, A>],
    key_of: impl Fn(&A) -> &SundaeKey<C> + Copy,
) {
    for window in messages.chunks_mut(WINDOW) {
        if let Some((leader, one_key)) = lanes_for(window, key_of) {
            schedule::run::<C, TagLane<C>>(
                leader,
                one_key,
                &mut tasks(window, key_of, Pass::WriteTags),
            );
            schedule::run::<C, KeystreamLane<C>>(
                leader,
                one_key,
                &mut tasks(window, key_of, Pass::Encrypt),
            );
            window.iter_mut().for_each(|m| m.result = Ok(()));
            continue;
        }
        for m in window {
            let (ad, buffer) = (m.associated_data, (&mut *m.buffer).into());
            let tag = m.cipher.encrypt_inout_detached(m.nonce, ad, buffer);
            m.result = tag.map(|tag| *m.tag = tag);
        }
    }
}

/// Opens every message, or fills it with zeros.
pub fn open<A: AeadInOut<TagSize = U16>, C: Cipher>(
    messages: &mut [BatchMessage<'_, A>],
    key_of: impl Fn(&A) -> &SundaeKey<C> + Copy,
) {
    for window in messages.chunks_mut(WINDOW) {
        if let Some((leader, one_key)) = lanes_for(window, key_of) {
            schedule::run::<C, KeystreamLane<C>>(
                leader,
                one_key,
                &mut tasks(window, key_of, Pass::Decrypt),
            );
            schedule::run::<C, TagLane<C>>(
                leader,
                one_key,
                &mut tasks(window, key_of, Pass::CheckTags),
            );
            for m in window.iter_mut().filter(|m| m.result.is_err()) {
                m.result = refuse(m.buffer);
            }
            continue;
        }
        for m in window {
            let (ad, buffer) = (m.associated_data, (&mut *m.buffer).into());
            m.result = m.cipher.decrypt_inout_detached(m.nonce, ad, buffer, m.tag);
        }
    }
}

/// The key whose lanes to use and whether every message has it, unless lanes would not pay.
#[inline(always)]
fn lanes_for<'a, A: AeadInOut, C: Cipher>(
    window: &[BatchMessage<'a, A>],
    key_of: impl Fn(&A) -> &SundaeKey<C>,
) -> Option<(&'a C, bool)> {
    let first = window.first()?.cipher;
    let one_key = window.iter().all(|m| core::ptr::eq(m.cipher, first));
    let leader = &key_of(first).cipher;
    (window.len() >= FEWEST && leader.has_lanes(one_key)).then_some((leader, one_key))
}

#[inline(always)]
fn tasks<'a, A: AeadInOut<TagSize = U16>, C: Cipher + 'a>(
    window: &'a mut [BatchMessage<'_, A>],
    key_of: impl Fn(&A) -> &SundaeKey<C>,
    pass: Pass,
) -> impl Iterator<Item = Task<'a, C>> {
    let mut messages = window.iter_mut();
    core::iter::from_fn(move || {
        if let Pass::WriteTags | Pass::Decrypt = pass
            && let Some(soon) = messages.as_slice().get(LOOKAHEAD)
        {
            let key = key_of(soon.cipher);
            key.cipher.prefetch_for_lane();
            prefetch(&*key.first_blocks);
            prefetch_start(soon.buffer);
            prefetch(&soon.tag[0]);
        }
        messages.next().map(|m| Task {
            key: key_of(m.cipher),
            header: Header {
                nonce: m.nonce,
                ad: m.associated_data,
            },
            buffer: m.buffer,
            tag: m.tag,
            verdict: (pass == Pass::CheckTags).then_some(&mut m.result),
        })
    })
}

/// Prefetches up to about 256 bytes, with no branch on how many. The CPU sees the rest coming.
#[inline(always)]
fn prefetch_start(bytes: &[u8]) {
    if let Some(last) = bytes.len().checked_sub(1) {
        unroll!(for line in 0..5 {
            prefetch(&bytes[last.min(64 * line)]);
        });
    }
}
