//! AES and POLYVAL for CPUs that have instructions for both.
//!
//! A short message spends its time on one chain: the derivation, the hash, the tag and the keystream.
//! So [`mode::crypt`] is inlined over those, and the blocks between them stay in registers. Wider
//! registers would not shorten that chain, so one copy serves every CPU and both key sizes. It calls
//! the CPU's own kernels for counter mode and for the hash of a long message.

mod ctr;

use crate::mode::{self, Message, Primitives};
use aead::inout::InOutBuf;
use bitlane_galois::hash::{HashKey, horner::Horner};
use bitlane_galois::stitch::{Hashed, Stitch};
use bitlane_galois::{ByteOrder::LittleEndian, Progress};
use bitlane_simd::carryless::{Carryless, CarrylessIsa, CarrylessMethods, ShiftInByte};
use bitlane_simd::{Aes, Aligned, Block128, Encrypt, Portable, cold_path, frame, outline, unroll};
use bitlane_support::aes::instructions::{begin, last_round, round};
use bitlane_support::aes::key_expansion::expand_blocks;
use ctr::Ctr;

/// From so many bytes of message and associated data together, a table of the powers of H pays.
const TABLE_FROM: usize = 512;

/// [`mode::crypt`], given the round keys of the key-generating key. `isa` must have instructions.
#[inline(never)]
pub fn crypt(
    generating_keys: &[Aligned],
    isa: CarrylessIsa,
    message: &mut Message<'_>,
) -> Block128 {
    if message.ad.len().saturating_add(message.buffer.len()) < TABLE_FROM {
        dispatch(generating_keys, isa, None, message)
    } else {
        // In a frame of its own, so that a short message has no table on its stack to wipe.
        outline!(Portable, callee_stack: 0, {
            dispatch(generating_keys, isa, Some(&mut HashKey::blank(isa)), message)
        })
    }
}

#[inline(always)]
fn dispatch(
    generating_keys: &[Aligned],
    own_isa: CarrylessIsa,
    table: Option<&mut HashKey>,
    message: &mut Message<'_>,
) -> Block128 {
    let crypt = Crypt {
        generating_keys,
        own_isa,
        table,
        message,
    };
    own_isa
        .dispatch_narrowest(crypt)
        .expect("the caller has checked that there are instructions")
}

struct Crypt<'a, 'm> {
    generating_keys: &'a [Aligned],
    own_isa: CarrylessIsa,
    table: Option<&'a mut HashKey>,
    message: &'a mut Message<'m>,
}

impl CarrylessMethods for Crypt<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn instructions<C: Carryless>(self, isa: C) -> Block128 {
        let mut room = [Aligned::ZERO; 15];
        let fused = Fused {
            isa,
            own_isa: self.own_isa,
            generating_keys: self.generating_keys,
            round_keys: &mut room[..self.generating_keys.len()],
            horner: Horner::blank(isa),
            table: self.table,
        };
        mode::crypt(fused, self.message)
    }

    #[inline(always)]
    fn shuffles<S: ShiftInByte>(self, _: S) -> Block128 {
        self.portable()
    }

    #[inline(always)]
    fn portable(self) -> Block128 {
        unreachable!("`dispatch_narrowest` runs only the method for instructions")
    }
}

struct Fused<'a, C: Carryless> {
    isa: C,
    /// The key's own choice, whose registers may be wider than those of `isa`.
    own_isa: CarrylessIsa,
    generating_keys: &'a [Aligned],
    /// The round keys of this message's encryption key.
    round_keys: &'a mut [Aligned],
    /// The authentication key, unless there is a `table`.
    horner: Horner<C>,
    table: Option<&'a mut HashKey>,
}

impl<C: Carryless> Fused<'_, C> {
    /// Encrypts each block in a register of its own.
    #[inline(always)]
    fn encrypt_each<const N: usize>(&self, keys: &[Aligned], blocks: [Block128; N]) -> [C::V; N] {
        let (isa, last) = (self.isa, keys.len() - 1);
        let mut registers = [isa.zero(); N];
        unroll!(for i in 0..N {
            registers[i] = isa.load_block(&blocks[i].into());
        });
        let mut states = begin::<Encrypt, _, N>(isa.aes(), registers, [isa.splat(&keys[0]); N]);
        for key in &keys[1..last] {
            round::<Encrypt, _, N>(isa.aes(), &mut states, isa.splat(key));
        }
        last_round::<Encrypt, _, N>(isa.aes(), states, [isa.splat(&keys[last]); N])
    }
}

impl<C: Carryless> Primitives for Fused<'_, C> {
    #[inline(always)]
    fn first_halves(&self, blocks: [Block128; 6]) -> [Block128; 3] {
        let (isa, mut joined) = (self.isa, [Block128::ZERO; 3]);
        let encrypted = frame!(isa, self.encrypt_each(self.generating_keys, blocks));
        unroll!(for i in 0..3 {
            joined[i] = isa
                .to_block(isa.aes().zip64(encrypted[2 * i], encrypted[2 * i + 1])[0])
                .into();
        });
        joined
    }

    #[inline(always)]
    fn set_keys(&mut self, authentication_key: Block128, [first, second]: [Block128; 2]) {
        let isa = self.isa;
        match &mut self.table {
            None => self.horner = Horner::new(isa, authentication_key),
            Some(table) => {
                cold_path();
                table.expand_polyval(&authentication_key);
            }
        }
        let key = [
            isa.load_block(&first.into()),
            isa.load_block(&second.into()),
        ];
        frame!(isa, expand_blocks(isa.aes(), key, self.round_keys));
    }

    #[inline(always)]
    fn polyval(&self, s: Block128, bytes: &[u8], last: Option<u128>) -> Block128 {
        match &self.table {
            None => frame!(self.isa, self.horner.polyval(s, bytes, last)),
            Some(table) => {
                cold_path();
                table.absorb(LittleEndian, s, bytes, last)
            }
        }
    }

    #[inline(always)]
    fn encrypt(&self, block: Block128) -> Block128 {
        let [encrypted] = self.encrypt_each(self.round_keys, [block]);
        self.isa.to_block(encrypted).into()
    }

    #[inline(always)]
    fn ctr(&self, counter: Block128, steps: usize, mut data: InOutBuf<'_, '_, u8>) {
        self.own_isa.dispatch(&mut Ctr {
            round_keys: self.round_keys,
            counter,
            steps,
            data: data.reborrow(),
        });
    }

    /// Takes whole batches of eight registers.
    #[inline(always)]
    fn advance(
        &self,
        counter: Block128,
        s: &mut Block128,
        mut data: InOutBuf<'_, '_, u8>,
    ) -> Progress {
        let Some(hash_key) = &self.table else {
            return Progress::default();
        };
        // A copy, so that `s` itself stays in a register on the way that short messages take.
        let mut hash = *s;
        let progress = Stitch {
            round_keys: self.round_keys,
            hash_key,
            order: LittleEndian,
            hashed: Hashed::Output,
            counter,
            count_is_2: false,
            y: &mut hash,
            data: data.reborrow(),
        }
        .run();
        *s = hash;
        progress
    }
}
