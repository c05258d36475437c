//! The inversion by GFNI, where one instruction does it together with the map that follows.

use super::{
    Decomposition, INTO_AES_FIELD, Inversion, Map, OUT_OF_AES_FIELD, Sbox, select, stride,
};
use bitlane_simd::{Aligned, bytewise::Affine};

pub struct ByGfni;

impl Inversion for ByGfni {
    const DECOMPOSITIONS: [Decomposition; 2] = [Decomposition {
        before: INTO_AES_FIELD,
        after: OUT_OF_AES_FIELD,
        constant: 0,
        order: stride(1),
    }; 2];
}

#[derive(Clone, Copy)]
pub struct Matrices<A>(pub A);

impl<A: Affine> Matrices<A> {
    #[inline(always)]
    fn load(self, [first, last]: [&Map; 2]) -> A::V {
        self.0
            .load_le(u128::from(last.matrix) << 64 | u128::from(first.matrix))
    }
}

impl<A: Affine> Sbox for Matrices<A> {
    type Isa = A;
    type Bytewise = A;
    type Inversion = ByGfni;
    const BLOCKS_AT_ONCE: usize = A::BLOCKS;

    #[inline(always)]
    fn isa(self) -> A {
        self.0
    }

    #[inline(always)]
    fn bytewise(self) -> A {
        self.0
    }

    #[inline(always)]
    fn begin_inverse<const SIDE: usize>(self, v: A::V, key: A::V) -> A::V {
        v ^ key
    }

    /// Nothing yet: [`Self::map_inverse`] inverts and maps in one instruction.
    #[inline(always)]
    fn end_inverse(self, v: A::V) -> [A::V; 2] {
        [v; 2]
    }

    #[inline(always)]
    fn map_inverse(self, map: &Map, [v, _]: [A::V; 2]) -> A::V {
        // The constant is part of the instruction. Those of s2 and s3 are rotations of that of s1.
        const S1: u8 = OUT_OF_AES_FIELD.constant();
        const S2: u8 = S1.rotate_left(1);
        const S3: u8 = S1.rotate_left(7);
        let (isa, matrices) = (self.0, self.load([map; 2]));
        match map.constant {
            S1 => isa.map_inverses::<{ S1 as i32 }>(v, matrices),
            S2 => isa.map_inverses::<{ S2 as i32 }>(v, matrices),
            S3 => isa.map_inverses::<{ S3 as i32 }>(v, matrices),
            other => isa.map_inverses::<0>(v, matrices) ^ isa.repeat(other),
        }
    }

    #[inline(always)]
    fn map_inverse_by_halves(self, maps: [&Map; 2], [v, _]: [A::V; 2]) -> A::V {
        self.0.map_inverses::<0>(v, self.load(maps))
    }

    #[inline(always)]
    fn map(self, map: &Map, v: A::V) -> A::V {
        self.0.map_bytes(v, self.load([map; 2]))
    }

    #[inline(always)]
    fn add_mapped(self, sum: A::V, maps: &[Map; 2], masks: &[Aligned; 2], v: A::V) -> A::V {
        let (first, second) = (self.map(&maps[0], v), self.map(&maps[1], v));
        sum ^ select(self.0, &masks[0], first, second)
    }
}
