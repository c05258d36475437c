//! bitlane in the place of `aes` 0.8. The names that differ between the generations hide ours.

#![no_std]

pub use bitlane_aes::{cipher_04 as cipher, *};

use cipher::{consts::U8, generic_array::GenericArray};

pub type Block = cipher::Block<Aes128>;
pub type Block8 = GenericArray<Block, U8>;
