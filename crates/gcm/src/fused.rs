//! GHASH and GCTR for CPUs that have instructions for both AES and carry-less products.
//!
//! [`mode::crypt`] is inlined over them, so that a short message makes no further call. The number of
//! rounds and the direction are run-time values, so each instruction set has one copy, and with 32
//! registers a second for short messages. The kernels are those of `bitlane_galois`.

use crate::mode::{self, Message, Primitives};
use aead::inout::InOutBuf;
use bitlane_galois::hash::{HashKey, powers::Powers};
use bitlane_galois::stitch::{Hashed, Stitch};
use bitlane_galois::{ByteOrder::BigEndian, Progress, keystream::Keystream};
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::carryless::{Carryless, CarrylessMethods, ShiftInByte};
use bitlane_simd::target::{BASELINE_HAS_32_REGISTERS, IN_ORDER_CORES};
use bitlane_simd::{Aligned, Block, Block128, cold_path, frame};
use bitlane_support::authenticated::Call;

/// A single batch does not pay for a call of [`Stitch`], nor do three where it must save and wipe more registers.
const LEAST_BATCHES: usize = if BASELINE_HAS_32_REGISTERS { 4 } else { 2 };

/// [`mode::crypt`] for AES, given round keys for AES instructions and a hash key that has instructions too.
#[inline(always)]
pub fn crypt(round_keys: &[Aligned], hash_key: &HashKey, message: &mut Message<'_>) {
    let isa = hash_key.isa();
    if const { BASELINE_HAS_32_REGISTERS } && is_short(message) {
        return isa.dispatch(Crypt::<true> {
            round_keys,
            hash_key,
            message,
        });
    }
    isa.dispatch(Crypt::<false> {
        round_keys,
        hash_key,
        message,
    })
}

/// Whether the message needs no kernel for long strings, if a register has one block.
#[inline(always)]
fn is_short(message: &Message<'_>) -> bool {
    let Message { iv, ad, buffer, .. } = message;
    iv.len() == 12 && ad.len() <= 256 && buffer.len() < LEAST_BATCHES * 8 * 16
}

/// The copy for `SHORT` messages makes no call, so it has few registers to save and little stack to wipe.
struct Crypt<'a, 'm, const SHORT: bool> {
    round_keys: &'a [Aligned],
    hash_key: &'a HashKey,
    message: &'a mut Message<'m>,
}

impl<const SHORT: bool> CarrylessMethods for Crypt<'_, '_, SHORT> {
    type Output = ();

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) {
        let Self {
            round_keys,
            hash_key,
            message,
        } = self;
        // This lets LLVM drop the branches that call.
        assert!(!SHORT || is_short(message));
        mode::crypt(
            Fused {
                isa,
                round_keys,
                hash_key,
            },
            hash_key,
            message,
        )
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, _: S) {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) {
        unreachable!("the caller has checked that the hash has instructions")
    }
}

#[derive(Clone, Copy)]
struct Fused<'a, C> {
    isa: C,
    round_keys: &'a [Aligned],
    hash_key: &'a HashKey,
}

impl<C: Carryless> Primitives for Fused<'_, C> {
    /// The block with its bytes reversed, in every block of a register.
    type Counter = C::V;

    #[inline(always)]
    fn load(self, j0: Block) -> C::V {
        let isa = self.isa;
        isa.value_barrier(isa.load_le(u128::from_be_bytes(j0.0)))
    }

    #[inline(always)]
    fn ghash(self, y: &mut Block128, bytes: &[u8], last: Option<&Block>) {
        let last = last.map(|last| u128::from_be_bytes(last.0));
        let powers = Powers::new(self.isa, self.hash_key, BigEndian);
        *y = powers.absorb_inline(self.hash_key, *y, bytes, last);
    }

    #[inline(always)]
    fn gctr(self, j0: C::V, steps: usize, data: InOutBuf<'_, '_, u8>) -> Block {
        let isa = self.isa;
        let keystream = Keystream::new(isa, self.round_keys, BigEndian, j0, steps);
        let encrypted;
        if const { IN_ORDER_CORES } {
            // An in-order core would wait for each key to load.
            let copies = *keystream.last_keys;
            let keystream = keystream.in_registers(&copies);
            // On a core that reorders, J0's rounds run while the first counter blocks are made.
            encrypted = keystream.encrypt(BigEndian.swap_le(isa, j0));
            frame!(isa, keystream.apply(data));
        } else {
            // The data goes first, since the hash of a seal waits for it.
            frame!(isa, keystream.apply(data));
            encrypted = keystream.encrypt(BigEndian.swap_le(isa, j0));
        }
        isa.to_block(encrypted)
    }

    /// Takes whole batches of eight registers.
    #[inline(always)]
    fn advance(
        self,
        call: Call,
        j0: C::V,
        count_is_2: bool,
        y: &mut Block128,
        mut data: InOutBuf<'_, '_, u8>,
    ) -> Progress {
        let isa = self.isa;
        if data.len() < LEAST_BATCHES * 8 * 16 * C::BLOCKS {
            return Progress::default();
        }
        cold_path();
        // A copy, so that `y` itself stays in a register on the way that short messages take.
        let mut hash = *y;
        let progress = Stitch {
            round_keys: self.round_keys,
            hash_key: self.hash_key,
            order: BigEndian,
            hashed: match call {
                Call::Seal => Hashed::Output,
                Call::Open => Hashed::Input,
            },
            counter: isa.to_block(j0.add32(isa.load_le(1))).into(),
            count_is_2,
            y: &mut hash,
            data: data.reborrow(),
        }
        .run();
        *y = hash;
        progress
    }
}
