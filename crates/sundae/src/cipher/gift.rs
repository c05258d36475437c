//! GIFTb-128, on the forms of its engine.

use super::{Chain, ChainJob, Cipher, LaneJob, Lanes, MAX_LANES, NoChain};
use aead::array::typenum::Unsigned;
use bitlane_gift::internal::{self as gift, Batch, Engine, Form, GiftKey, LaneKeys, Slices};
use bitlane_simd::{Block, Encrypt, Isa, Narrow, outline, registers};

/// The cipher of SUNDAE-GIFT.
pub type Gift = GiftKey<Slices>;

impl Cipher for Gift {
    #[inline(always)]
    fn with_chains<J: ChainJob>(&self, job: J) -> J::Output {
        self.with_engine(WithChains(job))
    }

    #[inline(always)]
    fn has_lanes(&self, _: bool) -> bool {
        true
    }

    #[inline(always)]
    fn with_lanes<'a>(&'a self, one_key: bool, job: impl LaneJob<'a, Self>) {
        let key = self;
        self.with_engine(WithLanes { key, one_key, job });
    }
}

struct WithChains<J>(J);

impl<J: ChainJob> gift::Job for WithChains<J> {
    type Output = J::Output;

    #[inline(always)]
    fn run(
        self,
        engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl gift::Lanes>,
    ) -> J::Output {
        let Engine { isa, one, two, .. } = engine;
        let (one, two) = (Packed { isa, form: one }, Packed { isa, form: two });
        self.0.run(isa.narrow(), one, two)
    }
}

/// A form as a chain.
#[derive(Clone, Copy)]
struct Packed<I, F> {
    isa: I,
    form: F,
}

impl<I: Isa, F: Form, const N: usize> Chain<Narrow<I>, N> for Packed<I, F> {
    type State = F::State;

    #[inline(always)]
    fn pack(self, registers: [Narrow<I>; N]) -> F::State {
        let mut blocks = [Block::default(); N];
        registers::store(self.isa.narrow(), registers, &mut blocks);
        self.form.pack(&blocks)
    }

    #[inline(always)]
    fn unpack(self, state: F::State) -> [Narrow<I>; N] {
        let mut blocks = [Block::default(); N];
        self.form.unpack(state, &mut blocks);
        registers::load(self.isa.narrow(), &blocks)
    }

    #[inline(always)]
    fn encrypt(self, state: F::State) -> F::State {
        transform(self.isa, self.form, state)
    }

    #[inline(always)]
    fn encrypt_and_add(self, state: F::State, addends: [Narrow<I>; N]) -> F::State {
        // Packed first, so that the core has it ready when the rounds end.
        let addends = self.pack(addends);
        self.form
            .xor(transform(self.isa, self.form, state), addends)
    }
}

/// One copy of the rounds serves every step of the mode.
#[inline(always)]
fn transform<F: Form>(isa: impl Isa, form: F, state: F::State) -> F::State {
    outline!(isa, form.transform::<Encrypt>(state))
}

struct WithLanes<'a, J> {
    key: &'a Gift,
    one_key: bool,
    job: J,
}

impl<'a, J: LaneJob<'a, Gift>> gift::Job for WithLanes<'a, J> {
    type Output = ();

    #[inline(always)]
    fn run(self, engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl gift::Lanes>) {
        let mut lanes = Sliced {
            isa: engine.isa,
            shared: (self.key, engine.batch),
            separate: None,
        };
        if !self.one_key {
            lanes.separate = Some(LaneKeys::new(engine.lanes));
        }
        self.job.run(&mut lanes);
    }
}

/// Lanes that are bitsliced together: under one key in its fastest form, or each under its own.
struct Sliced<'a, I, B, L> {
    isa: I,
    shared: (&'a Gift, B),
    separate: Option<LaneKeys<Slices, L>>,
}

impl<'a, I: Isa, B: Form, L: gift::Lanes> Lanes<'a, Gift> for Sliced<'a, I, B, L> {
    type Isa = I;
    const COUNT: usize = {
        assert!(B::WIDTH == L::Count::USIZE);
        B::WIDTH
    };
    const TOO_FEW: usize = B::WIDTH.div_ceil(8);

    #[inline(always)]
    fn isa(&self) -> I {
        self.isa
    }

    #[inline(always)]
    fn admit(&mut self, lane: usize, key: &'a Gift) -> bool {
        let Some(keys) = &mut self.separate else {
            return core::ptr::eq(key, self.shared.0);
        };
        keys.set(lane, key);
        true
    }

    #[inline(always)]
    fn encrypt_together(&self, blocks: &mut [Block; MAX_LANES]) {
        match &self.separate {
            Some(keys) => encrypt_all(self.isa, keys.form(), blocks),
            None => encrypt_all(self.isa, self.shared.1, blocks),
        }
    }

    #[inline(always)]
    fn in_registers(&self) -> Option<impl Chain<I::V, 8>> {
        None::<NoChain>
    }
}

#[inline(always)]
fn encrypt_all(isa: impl Isa, form: impl Form, blocks: &mut [Block; MAX_LANES]) {
    outline!(isa, {
        form.unpack(form.transform::<Encrypt>(form.pack(blocks)), blocks);
    });
}
