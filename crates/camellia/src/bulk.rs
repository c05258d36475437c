//! Camellia behind the seam: any length, as whole batches, padded batches and single blocks.

use crate::backend::sizes::{MOST_TOGETHER, Sizes};
use crate::backend::{Batches, Counters, Singles, dispatch};
use crate::key::{CamelliaKey, SizedKey};
use bitlane_simd::{Block, Portable, outline};
use bitlane_support::seam::{
    Counter, Decrypt128, Encrypt128, Width, ctr_through_buffer, xor_keystream,
};
use cipher::InOutBuf;

impl<N> Encrypt128 for SizedKey<N> {
    #[inline]
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        transform(&self.0, false, blocks);
    }

    #[inline]
    fn ctr(&self, counter: Counter, data: InOutBuf<'_, '_, u8>, extra: Option<&mut Block>) {
        ctr(&self.0, counter, data, extra);
    }
}

impl<N> Decrypt128 for SizedKey<N> {
    #[inline]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        transform(&self.0, true, blocks);
    }
}

/// Encrypts or decrypts any number of blocks.
pub fn transform(key: &CamelliaKey, decrypt: bool, blocks: InOutBuf<'_, '_, Block>) {
    let batched = Sizes::of(key.isa).batched(blocks.len());
    let (batched, rest) = blocks.split_at(batched);
    if !batched.is_empty() {
        padded_batches(key, decrypt, None, batched, (&mut [][..]).into());
    }
    if !rest.is_empty() {
        singles(key, decrypt, rest);
    }
}

/// [`Encrypt128::ctr`]. Batches build their counter blocks in sliced form, which saves a transposition.
fn ctr(
    key: &CamelliaKey,
    counter: Counter,
    data: InOutBuf<'_, '_, u8>,
    mut extra: Option<&mut Block>,
) {
    let count = data.len().div_ceil(16) + usize::from(extra.is_some());
    let batched = match counter.width {
        Width::Bits32 | Width::Bits128 => Sizes::of(key.isa).batched(count),
        // Sliced counters are big-endian, like those of every mode over Camellia.
        Width::Bits32Le => 0,
    };
    let len = data.len().min(16 * batched);
    let (head, rest) = data.split_at(len);
    if batched > 0 {
        let (blocks, partial) = head.into_chunks();
        let extra = extra.take_if(|_| batched == count);
        padded_batches(key, false, Some((counter, extra)), blocks, partial);
    }
    if batched < count {
        let encrypt = |blocks: &mut [Block]| singles(key, false, blocks.into());
        ctr_through_buffer::<9>(encrypt, counter.plus(batched), rest, extra);
    }
}

/// Runs batches over `blocks`, and in counter mode over a `partial` and an extra block too.
///
/// Unless the blocks fill whole batches, the last [`Sizes::together`] or fewer are padded in a buffer.
/// The partial block follows them there, and the extra block takes the buffer's last place.
fn padded_batches(
    key: &CamelliaKey,
    decrypt: bool,
    counter_mode: Option<(Counter, Option<&mut Block>)>,
    blocks: InOutBuf<'_, '_, Block>,
    partial: InOutBuf<'_, '_, u8>,
) {
    let (counter, extra) = counter_mode.unzip();
    let (extra, sizes, len) = (extra.flatten(), Sizes::of(key.isa), blocks.len());
    let counters = |start: usize, last: Option<Block>| {
        let first = counter?.plus(start);
        Some(Counters { first, last })
    };
    let others = usize::from(!partial.is_empty()) + usize::from(extra.is_some());
    if others == 0 && sizes.padded(len) == len {
        return whole_batches(key, decrypt, counters(0, None).as_ref(), blocks);
    }
    let start = len & !(sizes.together - 1);
    let (body, tail) = blocks.split_at(start);
    if start > 0 {
        whole_batches(key, decrypt, counters(0, None).as_ref(), body);
    }

    let padded = sizes.padded(tail.len() + others);
    let counters = counters(start, extra.as_deref().copied());
    let last = Last {
        tail,
        partial,
        extra,
    };
    // Filling the large buffer with zeros, and wiping it, would take a noticeable part of a short message's time.
    if padded <= 32 {
        outline!(
            Portable,
            last.run(
                key,
                decrypt,
                counters,
                &mut [Block::default(); 32][..padded]
            )
        );
    } else {
        outline!(
            Portable,
            last.run(
                key,
                decrypt,
                counters,
                &mut [Block::default(); MOST_TOGETHER][..padded]
            )
        );
    }
}

/// What shares the last batches: whole blocks, and in counter mode a partial and an extra block.
struct Last<'a, 'b> {
    tail: InOutBuf<'a, 'a, Block>,
    partial: InOutBuf<'a, 'a, u8>,
    extra: Option<&'b mut Block>,
}

impl Last<'_, '_> {
    #[inline(always)]
    fn run(
        mut self,
        key: &CamelliaKey,
        decrypt: bool,
        counters: Option<Counters>,
        buffer: &mut [Block],
    ) {
        buffer[..self.tail.len()].copy_from_slice(self.tail.get_in());
        whole_batches(key, decrypt, counters.as_ref(), buffer.into());
        let (output, keystream) = buffer.split_at(self.tail.len());
        self.tail.get_out().copy_from_slice(output);
        xor_keystream(keystream, self.partial);
        if let Some(extra) = self.extra {
            *extra = buffer[buffer.len() - 1];
        }
    }
}

#[inline(never)]
fn whole_batches(
    key: &CamelliaKey,
    decrypt: bool,
    counters: Option<&Counters>,
    blocks: InOutBuf<'_, '_, Block>,
) {
    let (keys, rounds) = key.keys_and_rounds(decrypt);
    let task = Batches {
        keys,
        rounds,
        counters,
        blocks,
    };
    dispatch(key.isa, task);
}

/// Encrypts or decrypts a few blocks, with the least latency.
#[inline(never)]
pub fn singles(key: &CamelliaKey, decrypt: bool, mut blocks: InOutBuf<'_, '_, Block>) {
    let ((keys, rounds), blocks) = (key.keys_and_rounds(decrypt), &mut blocks);
    let task = Singles {
        keys,
        rounds,
        blocks,
    };
    dispatch(key.isa, task);
}

#[cfg(test)]
mod tests {
    use super::*;
    use bitlane_simd::{Backend, Selection, bytewise::BytewiseIsa};
    use bitlane_support::init::expand;
    use cipher::consts::U16;

    /// More than the largest batches, so that every kind of tail also follows a body.
    const MOST: usize = MOST_TOGETHER + 40;

    /// Counter blocks are the input, so that one list of single encryptions checks every method.
    #[test]
    fn every_method_agrees_with_single_blocks() {
        let (value, width) = (u128::MAX - 20, Width::Bits32);
        let counter = Counter { value, width };
        let plain: [Block; MOST] = core::array::from_fn(|i| counter.plus(i).block());
        for isa in Backend::available().filter_map(BytewiseIsa::detect) {
            let key = expand::<SizedKey<U16>>(&[7; 16].into(), isa);
            let mut expected = plain;
            for block in expected.chunks_mut(1) {
                singles(&key.0, false, block.into());
            }

            for count in 1..=MOST {
                let mut copy = plain;
                let blocks = &mut copy[..count];
                key.encrypt(blocks.into());
                assert_eq!(blocks, &expected[..count]);
                key.decrypt_one(&mut blocks[0]);
                key.decrypt((&mut blocks[1..]).into());
                assert_eq!(blocks, &plain[..count]);

                for len in [16 * count - 5, 16 * count] {
                    let (bytes, mut extra) = (&mut [0; 16 * MOST][..len], plain[3]);
                    key.ctr(counter, bytes.into(), Some(&mut extra));
                    assert_eq!(bytes, &Block::slice_as_flattened(&expected)[..len]);
                    assert_eq!(extra, expected[3]);
                    key.ctr(counter, bytes.into(), None);
                    assert!(bytes.iter().all(|&byte| byte == 0));
                }
            }
        }
    }
}
