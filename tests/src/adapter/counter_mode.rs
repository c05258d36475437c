//! Counter modes, with their types erased.

use alloc::boxed::Box;
use core::fmt::Debug;

use bitlane::cipher::zeroize::ZeroizeOnDrop;
use bitlane::cipher::{InnerIvInit, StreamCipher, StreamCipherSeek};
use bitlane::{Backend, BackendInit};

use crate::probe::exercise::Marks;
use crate::{Remains, noise};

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
    T: StreamCipher + StreamCipherSeek + Clone + Debug + Send + Sync + ZeroizeOnDrop,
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

/// The counter mode of a block cipher of the catalog.
pub struct CounterMode {
    /// The name of that cipher.
    pub name: &'static str,
    /// Starts a stream from a key and an IV.
    pub start: Start,
}

impl CounterMode {
    /// Describes the type `T`.
    pub const fn of<T: InnerIvInit<Inner: BackendInit> + Stream + 'static>(
        name: &'static str,
    ) -> Self {
        Self {
            name,
            start: |key, iv, backend| {
                let cipher = T::Inner::with_backend(key.try_into().unwrap(), backend).unwrap();
                Box::new(T::inner_iv_slice_init(cipher, iv).unwrap())
            },
        }
    }

    /// Every size of piece and a seek, with even the IV marked secret.
    pub fn exercise(&self, key_len: usize, backend: Backend, marks: Marks) {
        let mut inputs = [key_len, 16, 4000].map(|len| vec![0; len]);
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
