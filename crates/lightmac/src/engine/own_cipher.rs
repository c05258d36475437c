//! What the engines over bitlane's own ciphers share.

use super::HalfKey;
use bitlane_simd::{Block, Encrypt};
use bitlane_support::block::BlockCore;
use bitlane_support::init::KeyCore;
use cipher::consts::U16;

/// Expands half of a key pair.
#[inline(always)]
pub fn expand<K: KeyCore>(key: HalfKey<'_>, isa: K::Selection) -> K {
    K::expand(key.as_key(), isa)
}

/// Encrypts each block.
#[inline(always)]
pub fn encrypt(key: &impl BlockCore<BlockSize = U16>, blocks: &mut [Block]) {
    match blocks {
        [block] => key.one::<Encrypt>(block.into()),
        _ => key.many::<Encrypt>(blocks.into()),
    }
}
