//! The inversion by AES instructions. Rounds that read the left half use SubBytes and ShiftRows, and
//! the others their inverses. The maps around them also cancel the affine map of AES's S-box.

use super::{Decomposition, INTO_AES_FIELD, Inversion, OUT_OF_AES_FIELD, Sbox, stride};
use crate::definition::LEFT;
use bitlane_simd::{Decrypt, Encrypt, Lookup, bytewise::SubBytes};
use bitlane_support::inversion::nibbles::Tables;

pub struct ByAes;

impl Inversion for ByAes {
    const DECOMPOSITIONS: [Decomposition; 2] = [
        Decomposition {
            before: INTO_AES_FIELD,
            after: Tables::new(
                0x11828417_3eadab38_71e2e477_5ecdcb58,
                0x00b8d961_a01879c1_a81071c9_08b0d169,
            ),
            constant: 0,
            order: stride(5),
        },
        Decomposition {
            before: Tables::new(
                0x9b848d92_19060f10_2e313827_acb3baa5,
                0x00315f6e_3b0a6455_5e6f0130_65543a0b,
            ),
            after: OUT_OF_AES_FIELD,
            constant: 0,
            order: stride(13),
        },
    ];
}

#[derive(Clone, Copy)]
pub struct Instructions<A>(pub A);

impl<A: SubBytes> Sbox for Instructions<A> {
    type Isa = A;
    type Bytewise = A::Bytewise;
    type Inversion = ByAes;
    const BLOCKS_AT_ONCE: usize = A::AES_BLOCKS;

    #[inline(always)]
    fn isa(self) -> A {
        self.0
    }

    #[inline(always)]
    fn bytewise(self) -> A::Bytewise {
        self.0.bytewise()
    }

    #[inline(always)]
    fn begin_inverse<const SIDE: usize>(self, v: A::V, key: A::V) -> A::V {
        if SIDE == LEFT {
            self.0.sub_bytes::<Encrypt>(v, key)
        } else {
            self.0.sub_bytes::<Decrypt>(v, key)
        }
    }

    #[inline(always)]
    fn end_inverse(self, v: A::V) -> [A::V; 2] {
        self.bytewise().nibbles(v)
    }
}
