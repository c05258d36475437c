//! Keys, salts and messages that are the same in every run.

use std::convert::Infallible;
use std::io;

use bitlane_chunked::rand_core::{TryCryptoRng, TryRng};
use bitlane_chunked::{Chunked, Error, Key, KeyInit, Sealer, Suite, wire_len};
use rayon::{ThreadPool, ThreadPoolBuilder};

pub const CONTEXT: &[u8] = b"context";

/// A generator that gives these bytes.
pub struct FixedSalt<'a>(pub &'a [u8]);

impl TryRng for FixedSalt<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        unreachable!("a salt is drawn as bytes")
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        unreachable!("a salt is drawn as bytes")
    }

    fn try_fill_bytes(&mut self, salt: &mut [u8]) -> Result<(), Infallible> {
        salt.copy_from_slice(self.0);
        Ok(())
    }
}

impl TryCryptoRng for FixedSalt<'_> {}

pub fn cipher<S: Suite>() -> Chunked<S> {
    Chunked::new(&Key::<Chunked<S>>::from_fn(|i| 0x80 + i as u8))
}

/// No two of its chunks are equal.
pub fn message(len: usize) -> Vec<u8> {
    let period: Vec<u8> = (1..=251).collect();
    let mut message = period.repeat(len / period.len() + 1);
    message.truncate(len);
    message
}

pub fn sealer<S: Suite>(cipher: &Chunked<S>) -> Sealer {
    let sealer = cipher.sealer_with_rng(CONTEXT, &mut FixedSalt(&[9; 24]));
    sealer.unwrap()
}

pub fn seal_with(mut sealer: Sealer, message: &[u8]) -> Vec<u8> {
    let mut wire = vec![0xAA; wire_len(message.len() as u64).unwrap() as usize];
    assert_eq!(sealer.finish(message, &mut wire), Ok(wire.len()));
    wire
}

/// A writer or a reader that is made in this pool has batches of 32 chunks, on any machine.
pub fn pool_of_one() -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(1).build().unwrap()
}

/// The result, with the cause that must be in its error.
#[track_caller]
pub fn cause<T>(result: io::Result<T>) -> Result<T, Error> {
    match result {
        Ok(value) => Ok(value),
        Err(error) => Err(Error::from_io(&error).expect("the error names its cause")),
    }
}
