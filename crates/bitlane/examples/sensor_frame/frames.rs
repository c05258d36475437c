//! A sensor's side: this module needs neither `std` nor an allocator.
//!
//! A frame is the tag and then the reading, since SUNDAE's tag comes first. The same frame is made
//! here in three kinds of buffer.

use bitlane::aead::{AeadInOut, Error, Result, arrayvec::ArrayVec};
use bitlane::sundae::SundaeGift64;

/// The bytes of a frame that are not the reading.
pub const TAG: usize = 16;

/// What the radio can send at once.
pub const MOST: usize = 48;

/// In a slice, which holds room for the tag and then the reading.
pub fn seal_slice(cipher: &SundaeGift64, counter: u64, frame: &mut [u8]) -> Result<()> {
    let (tag, reading) = frame.split_first_chunk_mut::<TAG>().ok_or(Error)?;
    let nonce = counter.to_be_bytes().into();
    *tag = cipher
        .encrypt_inout_detached(&nonce, b"", reading.into())?
        .into();
    Ok(())
}

/// In an `ArrayVec`, which is a `Buffer` with the feature `arrayvec`.
pub fn seal_arrayvec(
    cipher: &SundaeGift64,
    counter: u64,
    reading: &[u8],
) -> Result<ArrayVec<u8, MOST>> {
    let mut frame = ArrayVec::try_from(reading).or(Err(Error))?;
    cipher.encrypt_in_place(&counter.to_be_bytes().into(), b"", &mut frame)?;
    Ok(frame)
}

/// In a `heapless::Vec`, which is no `Buffer`, and so goes through the detached method.
pub fn seal_heapless(
    cipher: &SundaeGift64,
    counter: u64,
    reading: &[u8],
) -> Result<heapless::Vec<u8, MOST>> {
    let mut frame = heapless::Vec::from_array([0; TAG]);
    frame.extend_from_slice(reading).or(Err(Error))?;
    seal_slice(cipher, counter, &mut frame)?;
    Ok(frame)
}

/// The reading in a frame. If the frame is not authentic, its place is all zeros.
pub fn open<'a>(cipher: &SundaeGift64, counter: u64, frame: &'a mut [u8]) -> Result<&'a [u8]> {
    let (tag, reading) = frame.split_first_chunk_mut::<TAG>().ok_or(Error)?;
    let nonce = counter.to_be_bytes().into();
    cipher.decrypt_inout_detached(&nonce, b"", (&mut *reading).into(), (&*tag).into())?;
    Ok(reading)
}
