//! The AES round by each of its three methods, for AES, for Deoxys, and for modes that put their own
//! work between rounds.

pub mod field;
pub mod fixsliced;
pub mod instructions;
mod round_keys;
mod state;
pub mod vector_permute;

pub use round_keys::{Keys, KeysMut, RoundKeys, Table};
