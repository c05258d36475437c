//! GIFTb-128, on the forms of its engine.

use super::{Chain, ChainJob, Cipher, LaneJob, MAX_LANES, Width};
use aead::array::Array;
use bitlane_gift::internal::{self as gift, Batch, Engine, Form, GiftKey, LaneKeys, Slices};
use bitlane_simd::{Encrypt, Isa, frame, outline, registers};

/// The cipher of SUNDAE-GIFT.
pub type Gift = GiftKey<Slices>;

impl Cipher for Gift {
    #[inline(always)]
    fn with_chains<J: ChainJob>(&self, job: J) -> J::Output {
        self.with_engine(WithChains(job))
    }

    #[inline(always)]
    fn width(&self, _: bool) -> Option<Width> {
        let lanes = self.batch_width();
        let too_few = lanes.div_ceil(8);
        (lanes > too_few).then_some(Width { lanes, too_few })
    }

    #[inline(always)]
    fn prefetch_for_lane(&self) {
        self.prefetch();
    }

    #[inline(always)]
    fn with_lanes(&self, own_keys: Option<&[&Self; MAX_LANES]>, job: impl LaneJob) {
        self.with_engine(WithLanes { own_keys, job });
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
        // Only a single chain has time to spare for a call.
        if N > 1 {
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
    own_keys: Option<&'a [&'a Gift; MAX_LANES]>,
    job: J,
}

impl<J: LaneJob> gift::Job for WithLanes<'_, J> {
    type Output = ();

    #[inline(always)]
    fn run(self, engine: Engine<impl Isa, impl Form, impl Form, impl Batch, impl gift::Lanes>) {
        let Some(own_keys) = self.own_keys else {
            return run_in_form(self.job, engine.isa, engine.batch);
        };
        let mut keys = LaneKeys::new(engine.lanes);
        for (lane, key) in own_keys[..keys.width()].iter().enumerate() {
            keys.set(lane, key);
        }
        run_in_form(self.job, engine.isa, keys.form());
    }
}

/// A batch fills eight vectors, or is four blocks in integers.
#[inline(always)]
fn run_in_form<I: Isa, F: Form>(job: impl LaneJob, isa: I, form: F) {
    let chain = Packed::new(isa, isa, form);
    if const { F::WIDTH == 8 * I::BLOCKS } {
        frame!(isa, job.run::<I, 8>(isa, chain));
    } else if const { F::WIDTH == 4 } {
        job.run::<I, 4>(isa, chain);
    } else {
        unreachable!("a batch of one block has no lanes");
    }
}
