//! Comparing tags, and the rule for what a failed open leaves behind.

#[cfg(feature = "aead")]
use aead::Error;
use bitlane_simd::target::WORD_BITS;
use core::hint::black_box;
pub use ctutils::Choice;
use ctutils::CtEq;

/// Whether two tags are equal, in constant time.
#[inline(always)]
pub fn tags_match(computed: &[u8], received: &[u8]) -> Choice {
    if const { WORD_BITS < 32 } {
        return bytes_match(computed, received);
    }
    computed.ct_eq(received)
}

/// `ct_eq` compares each word with zero, which LLVM does by a branch on 8- and 16-bit cores.
#[inline]
fn bytes_match(computed: &[u8], received: &[u8]) -> Choice {
    let mut difference = u8::from(computed.len() != received.len());
    for (a, b) in computed.iter().zip(received) {
        difference = black_box(difference | a ^ b);
    }
    // Only zero borrows from the upper byte.
    Choice::from_u8_lsb((black_box(u16::from(difference).wrapping_sub(1)) >> 8) as u8)
}

/// The one place where a value that depends on secrets becomes something to branch on.
#[inline(always)]
pub fn declassify(verdict: Choice) -> bool {
    #[cfg(bitlane_memcheck)]
    let verdict = {
        let mut byte = [verdict.to_u8()];
        bitlane_simd::memcheck::mark_public(&mut byte);
        Choice::from_u8_lsb(byte[0])
    };
    verdict.to_bool()
}

/// Lets `message` stand if it is `authentic`, and otherwise replaces it with zeros.
#[cfg(feature = "aead")]
#[inline(always)]
pub fn release(authentic: Choice, message: &mut [u8]) -> Result<(), Error> {
    release_if(declassify(authentic), message)
}

/// [`release`], for a verdict that was declassified inside the entry guard. A [`Choice`] must not leave the
/// guard: it is a byte, and the rest of its register may hold a secret.
#[cfg(feature = "aead")]
#[inline(always)]
pub fn release_if(authentic: bool, message: &mut [u8]) -> Result<(), Error> {
    if authentic { Ok(()) } else { refuse(message) }
}

/// Fails an open, leaving zeros in the message's place.
#[cfg(feature = "aead")]
#[cold]
pub fn refuse<T>(message: &mut [u8]) -> Result<T, Error> {
    crate::secret::wipe(message);
    Err(Error)
}
