//! Inversion in GF(2^8) without tables in memory. It is the heart of both AES's and Camellia's
//! S-box, which differ only in the linear maps around it.

pub mod circuit;
pub mod nibbles;
