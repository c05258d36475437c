//! AES-128 on each backend. Without AES instructions, the chains and lanes hold plain blocks.

use super::aes_instructions::{Rounds, Turns};
use super::{Chain, ChainJob, Cipher, LaneJob, Lanes, MAX_LANES, NoChain};
use bitlane_aes::internal::{AesKey, Engine, Job};
use bitlane_simd::{Aes, AesMethods, Block, Encrypt, Isa, Lookup, Portable, registers};
use bitlane_support::init::KeyCore;

/// The cipher of SUNDAE-AES.
pub type Aes128 = AesKey<11, false>;

impl Cipher for Aes128 {
    #[inline(always)]
    fn with_chains<J: ChainJob>(&self, job: J) -> J::Output {
        self.selection().dispatch(WithChains { key: self, job })
    }

    #[inline(always)]
    fn has_lanes(&self, one_key: bool) -> bool {
        one_key || self.instruction_keys().is_some()
    }

    #[inline(always)]
    fn prefetch_for_lane(&self) {
        self.prefetch();
    }

    #[inline(always)]
    fn with_lanes<'a>(&'a self, one_key: bool, job: impl LaneJob<'a, Self>) {
        let key = self;
        self.selection().dispatch(WithLanes { key, one_key, job });
    }
}

const HAS_INSTRUCTIONS: &str = "the key was expanded for the backend that it dispatched to";

struct WithChains<'a, J> {
    key: &'a Aes128,
    job: J,
}

impl<J: ChainJob> AesMethods for WithChains<'_, J> {
    type Output = J::Output;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> J::Output {
        let keys = self.key.instruction_keys().expect(HAS_INSTRUCTIONS);
        let rounds = Rounds::new(isa.narrow(), keys);
        self.job.run(isa.narrow(), rounds, rounds)
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> J::Output {
        let software = Software { isa, key: self.key };
        self.job.run(isa, software, software)
    }

    #[inline(always)]
    fn portable(self) -> J::Output {
        let (isa, key) = (Portable, self.key);
        let software = Software { isa, key };
        self.job.run(isa, software, software)
    }
}

struct WithLanes<'a, J> {
    key: &'a Aes128,
    one_key: bool,
    job: J,
}

impl<'a, J: LaneJob<'a, Aes128>> AesMethods for WithLanes<'a, J> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        let keys = self.key.instruction_keys().expect(HAS_INSTRUCTIONS);
        self.job.run(&mut Turns::new(isa, keys, self.one_key));
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        self.job.run(&mut Software { isa, key: self.key });
    }

    #[inline(always)]
    fn portable(self) {
        let (isa, key) = (Portable, self.key);
        self.job.run(&mut Software { isa, key });
    }
}

/// One key's engine, behind a call that costs little beside rounds in software.
#[derive(Clone, Copy)]
struct Software<'a, I> {
    isa: I,
    key: &'a Aes128,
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

impl<I: Isa, const N: usize> Chain<I::V, N> for Software<'_, I> {
    type State = [I::V; N];

    #[inline(always)]
    fn pack(self, blocks: [I::V; N]) -> [I::V; N] {
        blocks
    }

    #[inline(always)]
    fn unpack(self, state: [I::V; N]) -> [I::V; N] {
        state
    }

    #[inline(always)]
    fn encrypt(self, state: [I::V; N]) -> [I::V; N] {
        let mut blocks = [Block::default(); N];
        registers::store(self.isa, state, &mut blocks);
        encrypt(self.key, &mut blocks);
        registers::load(self.isa, &blocks)
    }

    #[inline(always)]
    fn add(self, state: [I::V; N], addends: [I::V; N]) -> [I::V; N] {
        registers::xor(state, addends)
    }
}

impl<'a, I: Isa> Lanes<'a, Aes128> for Software<'a, I> {
    type Isa = I;
    const COUNT: usize = 8;
    const TOO_FEW: usize = 3;

    #[inline(always)]
    fn isa(&self) -> I {
        self.isa
    }

    #[inline(always)]
    fn admit(&mut self, _: usize, key: &'a Aes128) -> bool {
        core::ptr::eq(key, self.key)
    }

    #[inline(always)]
    fn encrypt_together(&self, blocks: &mut [Block; MAX_LANES]) {
        encrypt(self.key, &mut blocks[..Self::COUNT]);
    }

    #[inline(always)]
    fn in_registers(&self) -> Option<impl Chain<I::V, 8>> {
        None::<NoChain>
    }
}
