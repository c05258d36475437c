//! The reasons to refuse a call.

use core::fmt;

/// Why a call was refused. A refused call leaves its data unchanged.
#[derive(Clone, Copy, Debug, Eq, PartialEq)]
#[non_exhaustive]
pub enum Error {
    /// A sector has under 16 bytes, or over 16 MiB.
    SectorLength,
    /// The data ends within a sector.
    PartialSector,
    /// The last sector's number would be past `u128::MAX`.
    SectorNumber,
    /// The two halves of the key are equal, which is too weak to encrypt with.
    EqualKeys,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SectorLength => "an XTS sector must have 16 bytes to 16 MiB",
            Self::PartialSector => "the data is not a whole number of XTS sectors",
            Self::SectorNumber => "an XTS sector's number does not fit 128 bits",
            Self::EqualKeys => "the two halves of the XTS key are equal",
        })
    }
}

impl core::error::Error for Error {}
