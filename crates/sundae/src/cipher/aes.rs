//! AES-128 on each backend.

use super::aes_instructions::{LaneKeys, RoundKeys, Rounds, encrypt_each, interleave};
use super::{Chain, ChainJob, Cipher, LaneJob, MAX_LANES, Width};
use bitlane_aes::internal::{AesKey, Engine, Job};
use bitlane_simd::{Aes, AesMethods, Block, Encrypt, Isa, Lookup, Portable, Selection};
use bitlane_simd::{Bits, frame, outline, pointer_barrier, registers};
use bitlane_support::init::KeyCore;

/// The cipher of SUNDAE-AES.
pub type Aes128 = AesKey<11, false>;

impl Cipher for Aes128 {
    #[inline(always)]
    fn with_chains<J: ChainJob>(&self, job: J) -> J::Output {
        self.selection().dispatch(WithChains { key: self, job })
    }

    #[inline(always)]
    fn width(&self, one_key: bool) -> Option<Width> {
        let (lanes, too_few) = match self.instruction_keys() {
            Some(_) => (8 * self.selection().blocks(), 2),
            None if one_key => (8, 3),
            None => return None,
        };
        Some(Width { lanes, too_few })
    }

    #[inline(always)]
    fn prefetch_for_lane(&self) {
        self.prefetch();
    }

    #[inline(always)]
    fn with_lanes(&self, own_keys: Option<&[&Self; MAX_LANES]>, job: impl LaneJob) {
        let key = self;
        self.selection().dispatch(WithLanes { key, own_keys, job });
    }
}

#[inline(always)]
fn round_keys(key: &Aes128) -> &RoundKeys {
    key.instruction_keys()
        .expect("only keys with AES instructions come this way")
}

struct WithChains<'a, J> {
    key: &'a Aes128,
    job: J,
}

impl<J: ChainJob> AesMethods for WithChains<'_, J> {
    type Output = J::Output;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> J::Output {
        let rounds = Rounds::new(isa.narrow(), round_keys(self.key));
        self.job.run(isa.narrow(), rounds, rounds)
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> J::Output {
        self.job
            .run(isa, software(isa, self.key), software(isa, self.key))
    }

    #[inline(always)]
    fn portable(self) -> J::Output {
        let (isa, key) = (Portable, self.key);
        self.job.run(isa, software(isa, key), software(isa, key))
    }
}

struct WithLanes<'a, J> {
    key: &'a Aes128,
    own_keys: Option<&'a [&'a Aes128; MAX_LANES]>,
    job: J,
}

impl<J: LaneJob> WithLanes<'_, J> {
    #[inline(always)]
    fn in_registers<A: Aes, const N: usize>(self, isa: A) {
        let Some(own_keys) = self.own_keys else {
            let rounds = Rounds::new(isa, round_keys(self.key));
            return self.job.run::<A, N>(isa, rounds);
        };
        outline!(isa, {
            let mut keys = [round_keys(self.key); MAX_LANES];
            for (keys, key) in keys[..N * A::BLOCKS].iter_mut().zip(own_keys) {
                *keys = round_keys(key);
            }
            if const { A::BLOCKS == 1 } {
                self.job.run::<A, N>(isa, from_each_key(isa, &keys));
            } else {
                let interleaved = &mut LaneKeys::default();
                frame!(isa, interleave(isa, &keys, interleaved));
                self.job.run::<A, N>(isa, from_lane_keys(isa, interleaved));
            }
        });
    }
}

/// Reads each round key from where it lies. Without [`pointer_barrier`], LLVM would copy them all to the stack.
#[inline(always)]
fn from_each_key<A: Aes, const N: usize>(
    isa: A,
    keys: &[&RoundKeys; MAX_LANES],
) -> impl Chain<A::V, N> {
    Plain(
        #[inline(always)]
        move |blocks| {
            let keys = *pointer_barrier(keys);
            encrypt_each(
                isa,
                blocks,
                #[inline(always)]
                |i, round| isa.splat(&keys[i][round]),
            )
        },
    )
}

#[inline(always)]
fn from_lane_keys<A: Aes, const N: usize>(isa: A, keys: &LaneKeys) -> impl Chain<A::V, N> {
    Plain(
        #[inline(always)]
        move |blocks| {
            let keys = pointer_barrier(keys);
            encrypt_each(
                isa,
                blocks,
                #[inline(always)]
                |i, round| isa.load_table(&keys[round][i * A::BLOCKS..]),
            )
        },
    )
}

impl<J: LaneJob> AesMethods for WithLanes<'_, J> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        if const { 4 * A::Widest::BLOCKS == MAX_LANES } {
            self.in_registers::<_, 4>(isa.widest());
        } else {
            self.in_registers::<A, 8>(isa);
        }
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        self.job.run::<L, 8>(isa, software(isa, self.key));
    }

    #[inline(always)]
    fn portable(self) {
        self.job.run::<_, 8>(Portable, software(Portable, self.key));
    }
}

/// One key's engine, behind a call that costs little beside rounds in software.
#[inline(always)]
fn software<I: Isa, const N: usize>(isa: I, key: &Aes128) -> impl Chain<I::V, N> {
    Plain(
        #[inline(always)]
        move |state| {
            let mut blocks = [Block::default(); N];
            registers::store(isa, state, &mut blocks);
            encrypt(key, &mut blocks);
            registers::load(isa, &blocks)
        },
    )
}

#[inline(never)]
fn encrypt(key: &Aes128, blocks: &mut [Block]) {
    struct EncryptBlocks<'a>(&'a mut [Block]);

    impl Job for EncryptBlocks<'_> {
        type Output = ();

        #[inline(always)]
        fn run<E: Engine>(self, engine: E) {
            engine.few::<Encrypt>(self.0);
        }
    }
    key.with_engine(EncryptBlocks(blocks));
}

/// A function that encrypts plain blocks, as a chain.
#[derive(Clone, Copy)]
struct Plain<F>(F);

impl<V: Bits, F: Fn([V; N]) -> [V; N] + Copy, const N: usize> Chain<V, N> for Plain<F> {
    type State = [V; N];

    #[inline(always)]
    fn pack(self, blocks: [V; N]) -> [V; N] {
        blocks
    }

    #[inline(always)]
    fn unpack(self, state: [V; N]) -> [V; N] {
        state
    }

    #[inline(always)]
    fn encrypt(self, state: [V; N]) -> [V; N] {
        self.0(state)
    }

    #[inline(always)]
    fn add(self, state: [V; N], addends: [V; N]) -> [V; N] {
        registers::xor(state, addends)
    }
}
