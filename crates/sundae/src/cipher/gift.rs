//! GIFTb-128, on the forms of its engine.

use super::{Chain, ChainJob, Cipher, LaneJob, Lanes, MAX_LANES};
use aead::array::{Array, typenum::Unsigned};
use bitlane_gift::internal::{self as gift, Batch, Engine, Form, GiftKey, LaneKeys, Slices};
use bitlane_simd::{Block, Encrypt, Isa, frame, outline, registers};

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
    fn prefetch_for_lane(&self) {
        self.prefetch();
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
        let narrow = isa.narrow();
        let (one, two) = (Packed::new(isa, narrow, one), Packed::new(isa, narrow, two));
        self.0.run(narrow, one, two)
    }
}

/// A form that needs the features of `W`, as a chain on registers of `I` that hold its blocks.
#[derive(Clone, Copy)]
struct Packed<W, I, F> {
    features: W,
    isa: I,
    form: F,
}

impl<W, I, F> Packed<W, I, F> {
    #[inline(always)]
    fn new(features: W, isa: I, form: F) -> Self {
        Self {
            features,
            isa,
            form,
        }
    }
}

impl<W: Isa, I: Isa, F: Form, const N: usize> Chain<I::V, N> for Packed<W, I, F> {
    type State = F::State;

    #[inline(always)]
    fn pack(self, registers: [I::V; N]) -> F::State {
        frame!(self.features, {
            let mut blocks = [Array([0; 16]); MAX_LANES];
            registers::store(self.isa, registers, &mut blocks);
            self.form.pack(&blocks)
        })
    }

    #[inline(always)]
    fn unpack(self, state: F::State) -> [I::V; N] {
        frame!(self.features, {
            let mut blocks = [Array([0; 16]); MAX_LANES];
            self.form.unpack(state, &mut blocks);
            registers::load(self.isa, &blocks)
        })
    }

    #[inline(always)]
    fn add(self, state: F::State, addends: [I::V; N]) -> F::State {
        self.form.xor(state, self.pack(addends))
    }

    #[inline(always)]
    fn encrypt(self, state: F::State) -> F::State {
        // Only two chains have no time to spare for a call.
        if N == 2 {
            frame!(self.features, self.form.transform::<Encrypt>(state))
        } else {
            outline!(self.features, self.form.transform::<Encrypt>(state))
        }
    }

    #[inline(always)]
    fn encrypt_and_add(self, state: F::State, addends: [I::V; N]) -> F::State {
        // Packed first, so that the core has them ready when the rounds end.
        let addends = self.pack(addends);
        self.form.xor(Chain::<_, N>::encrypt(self, state), addends)
    }

    /// One copy of the rounds serves every step outside the loops.
    #[inline(always)]
    fn encrypt_blocks(self, blocks: [I::V; N]) -> [I::V; N] {
        outline!(self.features, {
            self.unpack(Chain::<_, N>::encrypt(self, self.pack(blocks)))
        })
    }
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
        let fills_registers = const { B::WIDTH == 8 * I::BLOCKS };
        let chain = Packed::new(self.isa, self.isa, self.shared.1);
        (fills_registers && self.separate.is_none()).then_some(chain)
    }
}

#[inline(always)]
fn encrypt_all(isa: impl Isa, form: impl Form, blocks: &mut [Block; MAX_LANES]) {
    outline!(isa, {
        form.unpack(form.transform::<Encrypt>(form.pack(blocks)), blocks);
    });
}
