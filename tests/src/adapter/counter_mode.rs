//! Stream ciphers, which all encrypt a counter, with their types erased.

use alloc::{boxed::Box, vec::Vec};
use core::fmt::Debug;

use bitlane::cipher::zeroize::ZeroizeOnDrop;
use bitlane::cipher::{InnerIvInit, KeyIvInit, StreamCipher, StreamCipherSeek};
use bitlane::{Backend, BackendInit};

use crate::probe::exercise::Marks;
use crate::reference::chacha20poly1305;
use crate::residue::{self, Run};
use crate::{ALGORITHMS, Algorithm, Remains, noise};

/// A stream cipher at some position.
pub trait Stream: StreamCipher + Debug {
    /// `StreamCipherSeek::try_seek`, and whether it succeeded.
    fn seek_to(&mut self, position: u128) -> bool;
    /// `StreamCipherSeek::try_current_pos`.
    fn position(&self) -> Option<u128>;
    /// Drops it in place.
    fn remains(self: Box<Self>) -> Remains;
}

impl<T> Stream for T
where
    T: StreamCipher + StreamCipherSeek + KeyIvInit + Debug + Send + Sync + ZeroizeOnDrop,
{
    fn seek_to(&mut self, position: u128) -> bool {
        self.try_seek(position).is_ok()
    }
    fn position(&self) -> Option<u128> {
        self.try_current_pos().ok()
    }
    fn remains(self: Box<Self>) -> Remains {
        Remains::of(*self)
    }
}

type Start = fn(&[u8], &[u8], Backend) -> Box<dyn Stream>;
type Reference = fn(&[u8], &[u8], u128, usize) -> Vec<u8>;

/// One public type.
pub struct CounterMode {
    /// The name of the algorithm whose keys and backends it shares.
    pub name: &'static str,
    /// The length of its IV.
    pub iv_len: usize,
    /// The length of its keystream, if a seek can reach the end.
    pub end: Option<u128>,
    /// Starts a stream from a key and an IV.
    pub start: Start,
    /// Starts one by `KeyIvInit`, for the check of the stack.
    pub watch_set_up: fn(&mut Run),
    /// The naive keystream for a key, an IV, a position and a length.
    pub reference: Reference,
}

/// The length of ChaCha20's blocks.
const CHACHA_BLOCK: u128 = 64;

impl CounterMode {
    /// Describes the counter mode `T` of a block cipher, whose whole IV counts.
    pub const fn of<T: InnerIvInit<Inner: BackendInit> + KeyIvInit + Stream + 'static>(
        name: &'static str,
        reference: Reference,
    ) -> Self {
        Self {
            name,
            iv_len: 16,
            end: None,
            start: |key, iv, backend| {
                let cipher = T::Inner::with_backend(key.try_into().unwrap(), backend).unwrap();
                Box::new(T::inner_iv_slice_init(cipher, iv).unwrap())
            },
            watch_set_up: residue::stream_set_up::<T>,
            reference,
        }
    }

    /// Describes a form of ChaCha20, whose counter has 32 bits and starts at zero.
    pub const fn chacha<T: KeyIvInit>(name: &'static str, iv_len: usize, start: Start) -> Self {
        Self {
            name,
            iv_len,
            end: Some(CHACHA_BLOCK << 32),
            start,
            watch_set_up: residue::stream_set_up::<T>,
            reference: chacha20poly1305::keystream,
        }
    }

    /// The algorithm whose keys and backends it shares.
    pub fn algorithm(&self) -> &'static Algorithm {
        ALGORITHMS.iter().find(|a| a.name == self.name).unwrap()
    }

    /// An arbitrary key.
    pub fn key(&self) -> Vec<u8> {
        self.algorithm().input(0, 0).key
    }

    /// An IV and a position, where the counter is `blocks` short of having its low `bits` all set.
    /// A counter that has fewer bits is that far from its last block.
    pub fn before_carry(&self, bits: usize, blocks: u128) -> (Vec<u8>, u128) {
        let all_set = u128::MAX >> (128 - bits);
        match self.end {
            None => (all_set.wrapping_sub(blocks).to_be_bytes().into(), 0),
            Some(end) => {
                let mut iv = vec![0; self.iv_len];
                noise(bits as u64)(&mut iv);
                let block = all_set.min(end / CHACHA_BLOCK - 1).saturating_sub(blocks);
                (iv, block * CHACHA_BLOCK)
            }
        }
    }

    /// How many of `len` bytes from `position` on come before the end of the keystream.
    pub fn fitting(&self, position: u128, len: usize) -> usize {
        let left = self.end.map_or(u128::MAX, |end| end - position);
        left.min(len as u128) as usize
    }

    /// Every size of piece and a seek, with even the IV marked secret.
    pub fn exercise(&self, backend: Backend, marks: Marks) {
        let mut inputs = [self.algorithm().key_len, self.iv_len, 4000].map(|len| vec![0; len]);
        inputs.iter_mut().for_each(|input| noise(7)(input));
        let [.., message] = inputs.each_mut().map(|input| marks.hide(input));
        let [key, iv, mut bytes] = inputs;

        let mut stream = (self.start)(&key, &iv, backend);
        stream.apply_keystream(&mut bytes);
        for piece in [1000..4000, 0..5, 5..21, 21..64, 64..300, 300..1000] {
            assert!(stream.seek_to(piece.start as u128));
            stream.apply_keystream(&mut bytes[piece]);
        }
        marks.assert_recovered(bytes, &message);
    }
}
