//! The S-box on vectors. It is an inversion in GF(2^8) between two affine maps, so AES instructions
//! can do the hard part.

use crate::network::LEFT;
use bitlane_simd::bytewise::{Bytewise, SubBytes};
use bitlane_simd::{Aligned, Decrypt, Encrypt, Isa, Vector};
use bitlane_support::inversion::nibbles::{self, Tables};

/// What makes the S-box s1 out of one way to invert.
#[derive(Clone, Copy)]
pub struct Surround {
    /// The map before the inversion.
    pub before: Tables,
    /// The map after it.
    pub after: Tables,
    /// What must be added to that.
    pub constant: u8,
    /// Byte `i` of the result belongs to byte `order[i]` of the input.
    pub order: Aligned,
}

/// A way to invert each byte of a register.
pub trait Sbox: Copy {
    /// The features that it needs.
    type Isa: Isa;
    /// Their byte shuffles.
    type Bytewise: Bytewise;
    /// For a round that reads each half. The two orders undo each other.
    const SURROUND: [Surround; 2];
    /// The blocks that it inverts in the time of one.
    const AT_ONCE: usize = 1;

    /// The token of [`Self::Isa`].
    fn isa(self) -> Self::Isa;

    /// The token of [`Self::Bytewise`].
    fn bytewise(self) -> Self::Bytewise;

    /// Starts to invert `v ^ key`.
    fn begin_inverse<const SIDE: usize>(self, v: V<Self>, key: V<Self>) -> V<Self>;

    /// Ends that, with the indices for [`Surround::after`].
    fn end_inverse(self, v: V<Self>) -> [V<Self>; 2];
}

/// The register of the S-box `S`.
pub type V<S> = Vector<<S as Sbox>::Bytewise>;

/// The map that turns a byte left by `bits`.
pub const fn turn(bits: u32) -> Tables {
    let mut tables = Tables::IDENTITY;
    let mut i = 0;
    while i < 32 {
        let entry = &mut tables.0[i / 16].0[i % 16];
        *entry = entry.rotate_left(bits);
        i += 1;
    }
    tables
}

/// Byte `i` comes from byte `step * i`, modulo 16. ShiftRows has step 5, and its inverse 13.
const fn stride(step: usize) -> Aligned {
    let mut order = Aligned::ZERO;
    let mut i = 0;
    while i < 16 {
        order.0[i] = (step * i % 16) as u8;
        i += 1;
    }
    order
}

/// AES instructions. They bring ShiftRows along, so the two halves take opposite directions.
#[derive(Clone, Copy)]
pub struct Instructions<A>(pub A);

impl<A: SubBytes> Sbox for Instructions<A> {
    type Isa = A;
    type Bytewise = A::Bytewise;
    const AT_ONCE: usize = A::AES_BLOCKS;
    const SURROUND: [Surround; 2] = [
        Surround {
            before: Tables::new(
                0x08091110_b9b8a0a1_a3a2babb_12130b0a,
                0x00a79334_61c6f255_d97e4aed_b81f2b8c,
            ),
            after: Tables::new(
                0x11828417_3eadab38_71e2e477_5ecdcb58,
                0x00b8d961_a01879c1_a81071c9_08b0d169,
            ),
            constant: 0,
            order: stride(5),
        },
        Surround {
            before: Tables::new(
                0x9b848d92_19060f10_2e313827_acb3baa5,
                0x00315f6e_3b0a6455_5e6f0130_65543a0b,
            ),
            after: Tables::new(
                0x6e9fd524_e0115baa_6796dc2d_e91852a3,
                0x00fad72d_21dbf60c_e11b36cc_c03a17ed,
            ),
            constant: 0,
            order: stride(13),
        },
    ];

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
        nibbles::split(self.bytewise(), v)
    }
}

/// Byte shuffles alone.
#[derive(Clone, Copy)]
pub struct Shuffles<B>(pub B);

impl<B: Bytewise> Sbox for Shuffles<B> {
    type Isa = B;
    type Bytewise = B;
    const SURROUND: [Surround; 2] = [Surround {
        before: Tables::new(
            0x821228b8_72e2d848_39a99303_c95963f3,
            0x00eb8e65_678ce902_856e0be0_e2096c87,
        ),
        after: Tables::new(
            0x004eb63f_6cab89c7_711d2294_e5da53f8,
            0x00648b85_0d670e6a_e1ec69e2_038688ef,
        ),
        // The index that stands for 1/0 would lose it from a table.
        constant: 0x6e,
        order: stride(1),
    }; 2];

    #[inline(always)]
    fn isa(self) -> B {
        self.0
    }

    #[inline(always)]
    fn bytewise(self) -> B {
        self.0
    }

    #[inline(always)]
    fn begin_inverse<const SIDE: usize>(self, v: B::V, key: B::V) -> B::V {
        v ^ key
    }

    #[inline(always)]
    fn end_inverse(self, v: B::V) -> [B::V; 2] {
        nibbles::invert(self.0, v)
    }
}
