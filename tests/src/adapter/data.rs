//! Buffers that are as awkward as a caller may make them.

use alloc::vec::Vec;

use bitlane::{aead, aead_05, cipher::InOutBuf, cipher_04};

/// What an output buffer holds before an out-of-place call.
pub const GARBAGE: u8 = 0xa5;

/// A copy of some bytes at a chosen distance past a 64-byte boundary.
pub(super) struct Placed {
    storage: Vec<u8>,
    start: usize,
}

impl Placed {
    pub(super) fn new(bytes: &[u8], offset: usize) -> Self {
        let mut storage = Vec::<u8>::with_capacity(64 + offset + bytes.len());
        let start = storage.as_ptr().addr().wrapping_neg() % 64 + offset;
        storage.resize(start, GARBAGE);
        storage.extend_from_slice(bytes);
        Self { storage, start }
    }

    pub(super) fn bytes(&mut self) -> &mut [u8] {
        &mut self.storage[self.start..]
    }
}

/// The data of one call.
pub struct Data<'a> {
    /// The input of an out-of-place call.
    pub source: Option<&'a [u8]>,
    /// The output, and the input too if there is no `source`.
    pub buffer: &'a mut [u8],
}

impl<'a> Data<'a> {
    /// Runs `call` on a misaligned copy of `bytes`, and returns its result and its output.
    pub(super) fn run<R>(
        bytes: &[u8],
        in_place: bool,
        offset: usize,
        call: impl FnOnce(Data<'_>) -> R,
    ) -> (R, Vec<u8>) {
        let mut input = Placed::new(bytes, offset);
        if in_place {
            return (call(input.bytes().into()), input.bytes().to_vec());
        }
        let mut output = Placed::new(&vec![GARBAGE; bytes.len()], 3 * offset);
        let result = call(Data {
            source: Some(input.bytes()),
            buffer: output.bytes(),
        });
        (result, output.bytes().to_vec())
    }

    pub(super) fn inout(self) -> InOutBuf<'a, 'a, u8> {
        match self.source {
            Some(source) => InOutBuf::new(source, self.buffer).unwrap(),
            None => self.buffer.into(),
        }
    }

    pub(super) fn older_inout(self) -> cipher_04::inout::InOutBuf<'a, 'a, u8> {
        match self.source {
            Some(source) => cipher_04::inout::InOutBuf::new(source, self.buffer).unwrap(),
            None => self.buffer.into(),
        }
    }
}

impl<'a> From<&'a mut [u8]> for Data<'a> {
    fn from(buffer: &'a mut [u8]) -> Self {
        Self {
            source: None,
            buffer,
        }
    }
}

/// A buffer, as one of `aead` 0.5.
pub(super) struct Older<'a>(pub &'a mut dyn aead::Buffer);

impl AsRef<[u8]> for Older<'_> {
    fn as_ref(&self) -> &[u8] {
        (*self.0).as_ref()
    }
}

impl AsMut<[u8]> for Older<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        (*self.0).as_mut()
    }
}

impl aead_05::Buffer for Older<'_> {
    fn extend_from_slice(&mut self, bytes: &[u8]) -> aead_05::Result<()> {
        self.0.extend_from_slice(bytes).or(Err(aead_05::Error))
    }
    fn truncate(&mut self, len: usize) {
        self.0.truncate(len);
    }
}
