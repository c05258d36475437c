//! What the modes need of a tweakable block cipher.

use crate::pass::Pass;
use bitlane_simd::{Direction, Encrypt, Isa, Vector};

/// A block in a register of the engine `E`.
pub type Register<E> = Vector<<E as Engine>::Isa>;

/// A tweakable block cipher under one key on one instruction set. Call it with the features entered.
pub trait Engine: Copy {
    /// The registers that carry single blocks and tweaks. A pass may use wider ones inside.
    type Isa: Isa<Narrow = Self::Isa>;

    /// The token of [`Self::Isa`].
    fn isa(self) -> Self::Isa;

    /// Transforms one block.
    fn one<D: Direction>(self, tweak: Register<Self>, block: Register<Self>) -> Register<Self>;

    /// Runs `pass`, with block `i` under `tweak` XOR the big-endian `i`, and encrypts `rest`.
    fn run<P: Pass>(
        self,
        tweak: Register<Self>,
        pass: P,
        rest: Option<Tweaked<Register<Self>>>,
    ) -> Outcome<Register<Self>>;

    /// [`Outcome::rest`]: what a batch made of it if it was `in_batch`, or else computed by itself.
    #[inline(always)]
    fn encrypt_rest(
        self,
        rest: Option<Tweaked<Register<Self>>>,
        in_batch: Option<Register<Self>>,
    ) -> Register<Self> {
        match (in_batch, rest) {
            (Some(encrypted), _) => encrypted,
            (None, Some(Tweaked { tweak, block })) => self.one::<Encrypt>(tweak, block),
            (None, None) => self.isa().zero(),
        }
    }
}

/// The extra block for a string's last few bytes. It comes with its pass because bitsliced engines
/// usually have a place free for it in the last batch.
#[derive(Clone, Copy)]
pub struct Tweaked<V> {
    pub tweak: V,
    pub block: V,
}

pub struct Outcome<V> {
    /// The XOR of all that [`Pass::output`] returned.
    pub sum: V,
    /// The encrypted extra block, or zero if there was none.
    pub rest: V,
}

/// Work for whichever [`Engine`] a key has.
pub trait Job {
    type Output;

    fn run<E: Engine>(self, engine: E) -> Self::Output;
}

/// An expanded key of a tweakable block cipher.
pub trait EngineKey {
    /// Runs `job` on this key's engine, with the features entered.
    fn with_engine<J: Job>(&self, job: J) -> J::Output;
}
