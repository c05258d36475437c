//! Comparing tags, and the rule for what a failed open leaves behind.

#[cfg(feature = "aead")]
use aead::Error;
pub use ctutils::Choice;
use ctutils::CtEq;

/// Whether two tags are equal, in constant time.
#[inline(always)]
pub fn tags_match(computed: &[u8], received: &[u8]) -> Choice {
    computed.ct_eq(received)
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
    if declassify(authentic) {
        Ok(())
    } else {
        refuse(message)
    }
}

/// Fails an open, leaving zeros in the message's place.
#[cfg(feature = "aead")]
#[cold]
pub fn refuse<T>(message: &mut [u8]) -> Result<T, Error> {
    crate::secret::wipe(message);
    Err(Error)
}
