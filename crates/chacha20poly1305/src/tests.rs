//! Counters that no message in a test could reach.

extern crate std;

use crate::chacha20::{BLOCK_LEN, Seed};
use crate::poly1305::{Poly1305, limbs64::Limbs64};
use crate::{fused::Vectors, mode::Primitives, portable::Integers, routines::Assembly};
use bitlane_simd::{
    Backend, Block, Portable, Routines, Selection, Shuffle, ShuffleMethods, WordIsa,
};
use bitlane_support::authenticated::Call::Seal;
use core::marker::PhantomData;
use hex_literal::hex;
use std::{vec, vec::Vec};

/// `len` bytes of keystream from block number `counter` on.
#[derive(Clone, Copy)]
struct Keystream {
    counter: u32,
    len: usize,
}

impl Keystream {
    #[inline(always)]
    fn by<P: Primitives>(self, mut primitives: P) -> Vec<u8> {
        let mut bytes = vec![0; self.len];
        let seed = Seed {
            key: &core::array::from_fn(|i| i as u8),
            counter: self.counter,
            nonce: &hex!("000000090000004a00000000"),
        };
        primitives.one_time_key(Seal, seed, self.len);
        let poly1305 = &mut P::Poly1305::new(&Block::default());
        let done = primitives.fused(Seal, seed, poly1305, bytes.as_mut_slice().into());
        primitives.apply_keystream(seed, (&mut bytes[done..]).into());
        bytes
    }
}

impl ShuffleMethods for Keystream {
    type Output = Vec<u8>;

    #[inline(always)]
    fn shuffles<I: Shuffle>(self, isa: I) -> Vec<u8> {
        self.by(Vectors::new(isa))
    }

    fn routines<R: Routines>(self, routines: R) -> Vec<u8> {
        self.by(Integers(Assembly(routines), PhantomData::<Limbs64>))
    }

    fn portable(self) -> Vec<u8> {
        self.by(Integers(Portable, PhantomData::<Limbs64>))
    }
}

/// A block by itself, so that no counter is ever stepped.
fn block(counter: u32) -> Vec<u8> {
    let len = BLOCK_LEN;
    Keystream { counter, len }.portable()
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
                for isa in Backend::available().filter_map(WordIsa::detect) {
                    let keystream = isa.dispatch(job);
                    let case = (isa.backend(), counter, len);
                    assert_eq!(keystream, expected[..len], "{case:?}");
                }
            }
        }
    }
}
