//! AES-GCM with instructions for both halves. Any other pair takes turns in [`mode`](crate::mode).

mod keystream;
pub mod stitched;
