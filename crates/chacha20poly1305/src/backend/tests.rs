//! Counters that no message in a test could reach.

extern crate std;

use super::{BLOCK_LEN, Seed, vectors, words};
use crate::Tag;
use bitlane_simd::{Backend, Selection, Shuffle, ShuffleIsa, ShuffleMethods};
use bitlane_support::authenticated::Call::Seal;
use hex_literal::hex;
use std::{vec, vec::Vec};

const SEED: Seed<'_> = Seed {
    key: &hex!("000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f"),
    nonce: &hex!("000000090000004a00000000"),
};

/// Seals `len` zeros, which gives a tag and the keystream.
#[derive(Clone, Copy)]
struct Keystream {
    counter: u32,
    len: usize,
}

impl ShuffleMethods for Keystream {
    type Output = (Tag, Vec<u8>);

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Self::Output {
        let mut bytes = vec![0; self.len];
        let buffer = bytes.as_mut_slice().into();
        (
            vectors::crypt(isa, Seal, SEED, self.counter, &[], buffer),
            bytes,
        )
    }

    fn portable(self) -> Self::Output {
        let mut bytes = vec![0; self.len];
        let buffer = bytes.as_mut_slice().into();
        (words::crypt(Seal, SEED, self.counter, &[], buffer), bytes)
    }
}

/// A block by itself, so that no counter is ever stepped.
fn block(counter: u32) -> Vec<u8> {
    let len = BLOCK_LEN;
    Keystream { counter, len }.portable().1
}

#[test]
fn one_block_is_that_of_rfc_8439_section_2_3_2() {
    let expected = hex!(
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    );
    assert_eq!(block(1), expected);
}

#[test]
fn counters_carry_in_every_lane_and_reach_their_end() {
    const MOST: u64 = 35;
    for edge in [1 << 8, 1 << 16, 1 << 24, 1 << 31, 1 << 32] {
        for first in edge - MOST..edge {
            let counters = (first..first + MOST).map_while(|counter| u32::try_from(counter).ok());
            let expected: Vec<u8> = counters.flat_map(block).collect();
            let lengths = (BLOCK_LEN..=expected.len()).step_by(BLOCK_LEN);
            for len in lengths.flat_map(|len| [len - 1, len]) {
                let counter = first as u32;
                let job = Keystream { counter, len };
                let (expected_tag, _) = job.portable();
                for isa in Backend::available().filter_map(ShuffleIsa::detect) {
                    let (tag, keystream) = isa.dispatch(job);
                    let case = (isa.backend(), counter, len);
                    assert_eq!(tag, expected_tag, "{case:?}");
                    assert_eq!(keystream, expected[..len], "{case:?}");
                }
            }
        }
    }
}
