//! AES for CPUs that have instructions for it and for carry-less products.
//!
//! A short message spends its time on one chain: the derivation, the key schedule, the tag and the
//! keystream. So [`mode::crypt`] is inlined over those, and the blocks between them stay in registers.
//! Wider registers would not shorten that chain, so one copy serves every CPU and both key sizes.

mod ctr;

use crate::mode::{self, Message, Primitives};
use aead::inout::InOutBuf;
use bitlane_galois::stitch::{Hashed, Stitch};
use bitlane_galois::{ByteOrder::LittleEndian, Progress, hash::HashKey};
use bitlane_simd::{Aes, Aligned, Block128, Encrypt, carryless::CarrylessIsa, frame, unroll};
use bitlane_support::aes::instructions::{Fused, begin, last_round, round};
use bitlane_support::{aes::key_expansion::expand_blocks, secret::Secret};
use ctr::Ctr;

/// [`mode::crypt`], given the round keys of the key-generating key. `None` if `isa` lacks the instructions.
#[inline(never)]
pub fn crypt(
    generating_keys: &[Aligned],
    isa: CarrylessIsa,
    message: &mut Message<'_>,
) -> Option<Block128> {
    let crypt = Crypt {
        generating_keys,
        hash_isa: isa,
        message,
    };
    crypt.try_on_narrowest(isa.aes())
}

struct Crypt<'a, 'm> {
    generating_keys: &'a [Aligned],
    hash_isa: CarrylessIsa,
    message: &'a mut Message<'m>,
}

impl Fused for Crypt<'_, '_> {
    type Output = Block128;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> Block128 {
        let mut room = Secret::<[Aligned; 15]>::default();
        let instructions = Instructions {
            isa,
            hash_isa: self.hash_isa,
            generating_keys: self.generating_keys,
            round_keys: &mut room[..self.generating_keys.len()],
        };
        mode::crypt(instructions, self.hash_isa, self.message)
    }
}

struct Instructions<'a, A> {
    isa: A,
    hash_isa: CarrylessIsa,
    generating_keys: &'a [Aligned],
    /// Those of the encryption key.
    round_keys: &'a mut [Aligned],
}

impl<A: Aes> Instructions<'_, A> {
    /// Encrypts each block in a register of its own.
    #[inline(always)]
    fn encrypt_each<const N: usize>(&self, keys: &[Aligned], blocks: [Block128; N]) -> [A::V; N] {
        let (isa, last) = (self.isa, keys.len() - 1);
        let mut registers = [isa.zero(); N];
        unroll!(for i in 0..N {
            registers[i] = isa.load_block(&blocks[i].into());
        });
        let mut states = begin::<Encrypt, A, N>(isa, registers, [isa.splat(&keys[0]); N]);
        for key in &keys[1..last] {
            round::<Encrypt, A, N>(isa, &mut states, isa.splat(key));
        }
        last_round::<Encrypt, A, N>(isa, states, [isa.splat(&keys[last]); N])
    }
}

impl<A: Aes> Primitives for Instructions<'_, A> {
    #[inline(always)]
    fn first_halves(&self, blocks: [Block128; 6]) -> [Block128; 3] {
        let (isa, mut joined) = (self.isa, [Block128::ZERO; 3]);
        let encrypted = frame!(isa, self.encrypt_each(self.generating_keys, blocks));
        unroll!(for i in 0..3 {
            joined[i] = isa
                .to_block(isa.zip64(encrypted[2 * i], encrypted[2 * i + 1])[0])
                .into();
        });
        joined
    }

    #[inline(always)]
    fn set_key(&mut self, [first, second]: [Block128; 2]) {
        let isa = self.isa;
        let key = [
            isa.load_block(&first.into()),
            isa.load_block(&second.into()),
        ];
        frame!(isa, expand_blocks(isa, key, self.round_keys));
    }

    #[inline(always)]
    fn encrypt(&self, block: Block128) -> Block128 {
        let [encrypted] = self.encrypt_each(self.round_keys, [block]);
        self.isa.to_block(encrypted).into()
    }

    #[inline(always)]
    fn ctr(&self, counter: Block128, steps: usize, mut data: InOutBuf<'_, '_, u8>) {
        self.hash_isa.dispatch(&mut Ctr {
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
        hash_key: &HashKey,
        counter: Block128,
        s: &mut Block128,
        mut data: InOutBuf<'_, '_, u8>,
    ) -> Progress {
        // The hash is one batch behind, so a single batch gains nothing.
        if data.len() < 2 * 8 * 16 {
            return Progress::default();
        }
        Stitch {
            round_keys: self.round_keys,
            hash_key,
            order: LittleEndian,
            hashed: Hashed::Output,
            counter,
            count_is_2: false,
            y: s,
            data: data.reborrow(),
        }
        .run()
    }
}
