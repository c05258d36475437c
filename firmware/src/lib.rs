//! What the programs share. `docs/embedded.md` says how they are run.

#![no_std]
#![cfg_attr(target_pointer_width = "16", feature(asm_experimental_arch))]
#![warn(missing_docs)]

pub mod board;
pub mod cases;
pub mod subject;

use cases::{CASES, Field, noise};
use subject::{Material, Subject, Wire};

/// The AEADs that `FIRMWARE_AEADS` names, in its order. A list of references can be indexed without a
/// multiplication.
pub static SUBJECTS: &[&Subject] = &include!(concat!(env!("OUT_DIR"), "/subjects.rs"));

/// The inputs of one encryption.
pub struct Input<'a> {
    /// The key.
    pub key: Material,
    /// The nonce.
    pub nonce: Material,
    /// The associated data.
    pub ad: &'a [u8],
    /// The message, with room for its tags.
    pub wire: Wire<'a>,
}

impl<'a> Input<'a> {
    /// Lays out one of the [`CASES`] in `room`.
    #[inline(never)]
    pub fn of_case(case: usize, room: &'a mut [u8]) -> Self {
        let fill = |bytes: &mut [u8], field| {
            for (byte, noise) in bytes.iter_mut().zip(noise(case, field)) {
                *byte = noise;
            }
        };
        let (ad_len, len) = CASES[case];
        let (mut key, mut nonce) = ([0; 32], [0; 32]);
        let (ad, room) = room.split_at_mut(ad_len);
        fill(&mut key, Field::Key);
        fill(&mut nonce, Field::Nonce);
        fill(ad, Field::AssociatedData);
        fill(&mut room[..len], Field::Message);
        let wire = Wire { room, len };
        Self {
            key,
            nonce,
            ad,
            wire,
        }
    }
}
