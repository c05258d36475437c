//! The AES round from AES instructions, from vector permutes and on bit planes. It serves AES, Deoxys,
//! and modes that put their own work between rounds.

pub mod field;
pub mod fixsliced;
pub mod instructions;
pub mod key_expansion;
mod round_keys;
mod state;
pub mod vector_permute;

pub use round_keys::{Keys, RoundKeys, Table};
