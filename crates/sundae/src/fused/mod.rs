//! AES-128 under the mode. With AES instructions a block takes about 40 cycles, and a call between
//! two blocks would add 18, so the mode is compiled once more around their rounds.

mod rounds;
mod software;

use crate::key::Cipher;
use crate::mode::{self, FirstBlocks, Input};
use aead::{Key, KeySizeUser, consts::U16, inout::InOutBuf};
use bitlane_simd::guard::Stack;
use bitlane_simd::{Aes, AesIsa, Block, Block128, Isa, Portable, Selection, outline};
use bitlane_support::aes::instructions::{Fused, has_instructions};
use bitlane_support::seam::{Capacity, Feedback128, InRegisters, Lanes, Lockstep128, MAX_LANES};
use bitlane_support::{init::KeyCore, verdict::Choice};
use rounds::{OneKey, OwnKeys, RoundKeys};
use software::Software;

/// The cipher of SUNDAE-AES.
#[derive(Clone)]
pub struct Aes128(software::Key);

impl KeySizeUser for Aes128 {
    type KeySize = U16;
}

impl KeyCore for Aes128 {
    type Selection = AesIsa;
    const STACK: Stack = Stack {
        vectors: 256,
        integers: 2048,
        small_core: 1024,
    };

    #[inline(always)]
    fn blank(isa: AesIsa) -> Self {
        Self(KeyCore::blank(isa))
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.0.expand(key);
    }

    #[inline(always)]
    fn selection(&self) -> AesIsa {
        self.0.selection()
    }
}

/// Evaluates `$body` with `$chains` as the [`Feedback128`] of `$key`: inlined around the rounds of
/// AES instructions, or else calling the software. It is a macro because a closure cannot be
/// generic, and for the same reason it must be told what `$body` captures.
macro_rules! with_chains {
    ($key:expr, |$chains:ident, $($name:ident: $type:ty),+| -> $output:ty $body:block) => {{
        struct Job<'a>(&'a RoundKeys, $($type),+);

        impl Fused for Job<'_> {
            type Output = $output;

            #[inline(always)]
            fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> $output {
                let Self(round_keys, $($name),+) = self;
                let $chains = &rounds::chains(isa.narrow(), round_keys);
                $body
            }
        }

        match $key.0.instruction_keys() {
            Some(round_keys) => Job(round_keys, $($name),+)
                .try_on_narrowest($key.selection())
                .expect(NEEDS_INSTRUCTIONS),
            None => outline!(Portable, {
                let $chains = &software::chains(&$key.0);
                $body
            }),
        }
    }};
}

impl Aes128 {
    #[inline(always)]
    fn round_keys(&self) -> &RoundKeys {
        self.0.instruction_keys().expect(NEEDS_INSTRUCTIONS)
    }
}

const NEEDS_INSTRUCTIONS: &str = "only keys with AES instructions come this way";

impl Cipher for Aes128 {
    type Key = Self;

    fn encrypt_flags(key: &Self, blocks: &mut FirstBlocks) {
        with_chains! { key, |chains, blocks: &'a mut FirstBlocks| -> () {
            blocks.encrypt(chains)
        }}
    }

    #[inline(always)]
    fn seal(key: &Self, input: Input<'_>, tag: &mut Block) {
        with_chains! { key, |chains, input: Input<'a>, tag: &'a mut Block| -> () {
            *tag = mode::seal_one(chains, input).into();
        }}
    }

    #[inline(always)]
    fn open(key: &Self, input: Input<'_>, tag: &Block) -> Choice {
        with_chains! { key, |chains, input: Input<'a>, tag: &'a Block| -> Choice {
            mode::open_one(chains, input, (*tag).into())
        }}
    }
}

/// For the longest messages of a group, which finish alone.
impl Feedback128 for Aes128 {
    fn cbc_mac(&self, first: Block128, rest: &[Block]) -> Block128 {
        with_chains! { self, |chains, first: Block128, rest: &'a [Block]| -> Block128 {
            chains.cbc_mac(first, rest)
        }}
    }

    fn ofb(&self, iv: Block128, data: InOutBuf<'_, '_, Block>) -> Block128 {
        with_chains! { self, |chains, iv: Block128, data: InOutBuf<'a, 'a, Block>| -> Block128 {
            chains.ofb(iv, data)
        }}
    }
}

impl Lockstep128 for Aes128 {
    #[inline]
    fn capacity(&self, one_key: bool) -> Option<Capacity> {
        let (lanes, too_few) = match self.0.instruction_keys() {
            Some(_) => (8 * self.selection().blocks(), 2),
            None if one_key => (software::LANES, 3),
            None => return None,
        };
        Some(Capacity { lanes, too_few })
    }

    #[inline]
    fn prefetch(&self) {
        self.0.prefetch();
    }

    fn with_lanes(&self, own_keys: Option<&[&Self; MAX_LANES]>, work: &mut dyn FnMut(&dyn Lanes)) {
        if has_instructions(self.selection()) {
            WithLanes(self, own_keys, work).try_on(self.selection());
        } else {
            let chain = Software::<{ software::LANES }>(&self.0);
            work(&InRegisters {
                isa: Portable,
                chain,
            });
        }
    }
}

struct WithLanes<'a>(
    &'a Aes128,
    Option<&'a [&'a Aes128; MAX_LANES]>,
    &'a mut dyn FnMut(&dyn Lanes),
);

impl Fused for WithLanes<'_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        if const { 4 * A::Widest::BLOCKS == MAX_LANES } {
            self.in_registers::<_, 4>(isa.widest());
        } else {
            self.in_registers::<A, 8>(isa);
        }
    }
}

impl WithLanes<'_> {
    #[inline(always)]
    fn in_registers<A: Aes, const N: usize>(self, isa: A) {
        let Self(leader, own_keys, work) = self;
        let Some(own_keys) = own_keys else {
            let chain = OneKey::<A, N>::new(isa, leader.round_keys());
            return work(&InRegisters { isa, chain });
        };
        let mut keys = [leader.round_keys(); MAX_LANES];
        for (keys, key) in keys[..N * A::BLOCKS].iter_mut().zip(own_keys) {
            *keys = key.round_keys();
        }
        if const { A::BLOCKS == 1 } {
            let chain = OwnKeys::<A, _, N>(isa, &keys);
            work(&InRegisters { isa, chain });
        } else {
            let interleaved = &mut rounds::Interleaved::default();
            interleaved.fill(isa, &keys);
            let chain = OwnKeys::<A, _, N>(isa, interleaved);
            work(&InRegisters { isa, chain });
        }
    }
}
