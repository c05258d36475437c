//! An expanded key, and the way from it to its backend.

use crate::backend::sbox::{Instructions, Matrices, Shuffles};
use crate::backend::{Integers, Vectors, bytesliced, one_block};
use crate::definition::{Course, MAX_GROUPS, MAX_SUBKEYS};
use crate::engine::{Counter, Engine};
use crate::key_schedule::Subkeys;
use bitlane_simd::bytewise::{Affine, Bytewise, BytewiseIsa, BytewiseMethods, SubBytes};
use bitlane_simd::{Aligned, Block, HAS_VECTORS, SMALL_CORE};
use bitlane_support::secret::Zero;
use cipher::{InOut, InOutBuf};

/// A build without vectors keeps no room for their subkeys.
const VECTOR_FORMS: usize = HAS_VECTORS as usize;

/// The subkeys, in each form that a backend may need. Both directions use the same.
#[derive(Clone, Copy)]
pub struct Keys {
    /// For the plaintext, and for the ciphertext.
    pub whitening: [Aligned; 2],
    pub plain: Subkeys,
    pub one_block: [one_block::Keys; VECTOR_FORMS],
    pub bytesliced: [bytesliced::Keys; VECTOR_FORMS],
}

impl Keys {
    /// The whitening of the input, and that of the output.
    #[inline(always)]
    pub fn whitening(&self, course: Course) -> [&Aligned; 2] {
        let first = course.nth(0, 2);
        [&self.whitening[first], &self.whitening[1 - first]]
    }
}

impl Zero for Keys {
    const ZERO: Self = Self {
        whitening: Zero::ZERO,
        plain: [0; MAX_SUBKEYS],
        one_block: Zero::ZERO,
        bytesliced: Zero::ZERO,
    };
}

/// A Camellia key of any size. No method is generic, so each is compiled once.
#[derive(Clone)]
pub struct CamelliaKey {
    keys: Keys,
    groups: u8,
    isa: BytewiseIsa,
}

/// The greatest [`CamelliaKey::span`] in this build.
pub const MAX_SPAN: usize = if cfg!(target_arch = "x86_64") {
    128
} else {
    64
};

/// The constants of an [`Engine`].
struct Sizes {
    width: usize,
    span: usize,
    fewest: usize,
    pairs: bool,
}

impl Sizes {
    fn of<E: Engine>(_: E) -> Self {
        const { assert!(E::SPAN <= MAX_SPAN) };
        Self {
            width: E::WIDTH,
            span: E::SPAN,
            fewest: E::FEWEST,
            pairs: E::PAIRS,
        }
    }
}

/// Evaluates `$body` with `$engine` bound to the engine of `$isa`. A closure cannot be generic, so
/// the values that it uses are listed with their types.
macro_rules! with_engine {
    ($isa:expr, |$engine:ident $(, $name:ident: $type:ty)*| -> $output:ty $body:block) => {{
        struct Job<'a>($($type,)* core::marker::PhantomData<&'a ()>);

        impl<'a> Job<'a> {
            #[inline(always)]
            fn run(self, $engine: impl Engine) -> $output {
                let Self($($name,)* _) = self;
                $body
            }
        }

        impl BytewiseMethods for Job<'_> {
            type Output = $output;

            #[inline(always)]
            fn affine<A: Affine<Narrow: Affine, Widest: Affine>>(self, isa: A) -> $output {
                self.run(Vectors(Matrices(isa), Matrices(isa.narrow()), Matrices(isa.widest())))
            }

            #[inline(always)]
            fn instructions<A: SubBytes<Narrow: SubBytes>>(self, isa: A) -> $output {
                self.run(Vectors(Instructions(isa), Instructions(isa.narrow()), Instructions(isa)))
            }

            #[inline(always)]
            fn shuffles<B: Bytewise>(self, isa: B) -> $output {
                self.run(Vectors(Shuffles(isa), Shuffles(isa), Shuffles(isa)))
            }

            #[inline(always)]
            fn portable(self) -> $output {
                self.run(Integers)
            }
        }
        $isa.dispatch(Job($($name,)* core::marker::PhantomData))
    }};
}

impl CamelliaKey {
    /// Room for a key of `len` bytes. Filled where it is to stay, it need not be moved.
    #[inline(always)]
    pub fn blank(len: usize, isa: BytewiseIsa) -> Self {
        Self {
            keys: Keys::ZERO,
            groups: MAX_GROUPS as u8 - u8::from(len == 16),
            isa,
        }
    }

    /// Expands `key`, which has the length that [`Self::blank`] was given.
    pub fn fill(&mut self, key: &[u8]) {
        let (groups, keys) = (self.groups.into(), &mut self.keys);
        with_engine!(self.isa, |engine,
                                key: &'a [u8],
                                groups: usize,
                                keys: &'a mut Keys|
         -> () {
            engine.expand(key, groups, keys)
        });
    }

    /// What [`Self::blank`] was given.
    #[inline(always)]
    pub fn selection(&self) -> BytewiseIsa {
        self.isa
    }

    /// The blocks in a batch: 16, 32 or 64.
    #[inline]
    pub fn width(&self) -> usize {
        self.sizes().width
    }

    /// So many blocks are best given in one call. At most [`MAX_SPAN`].
    #[inline]
    pub fn span(&self) -> usize {
        self.sizes().span
    }

    #[inline]
    fn sizes(&self) -> Sizes {
        with_engine!(self.isa, |engine| -> Sizes { Sizes::of(engine) })
    }

    /// Encrypts each block.
    #[inline]
    pub fn encrypt_blocks(&self, blocks: &mut [Block]) {
        self.many(false, None, blocks.into());
    }

    /// Adds to the blocks the encryptions of `counter` and its successors. Only its last
    /// `counter_bytes` (1 to 16) count, and they wrap around. The counter may be secret.
    #[inline]
    pub fn add_keystream(
        &self,
        counter: &Block,
        counter_bytes: usize,
        blocks: InOutBuf<'_, '_, Block>,
    ) {
        let counter = Counter {
            block: u128::from_be_bytes(counter.0),
            mask: u128::MAX >> (128 - 8 * counter_bytes),
        };
        self.many(false, Some(counter), blocks);
    }

    #[inline(never)]
    pub(crate) fn one(&self, decrypt: bool, block: InOut<'_, '_, Block>) {
        let (keys, course) = (&self.keys, self.course(decrypt));
        with_engine!(self.isa, |engine,
                                keys: &'a Keys,
                                course: Course,
                                block: InOut<'a, 'a, Block>|
         -> () { engine.one(keys, course, block) });
    }

    /// [`Engine::batches`], and single blocks where those are faster.
    pub(crate) fn many(
        &self,
        decrypt: bool,
        counter: Option<Counter>,
        blocks: InOutBuf<'_, '_, Block>,
    ) {
        let (
            len,
            Sizes {
                span,
                fewest,
                pairs,
                ..
            },
        ) = (blocks.len(), self.sizes());
        let tail = len & (span - 1);
        let batched = match tail < fewest {
            // A batch takes 2 KiB of stack.
            _ if SMALL_CORE => 0,
            true => len - tail,
            false => len,
        };
        let (batches, mut singles) = blocks.split_at(batched);
        if batched > 0 {
            self.batches(decrypt, counter.as_ref(), batches);
        }
        while pairs && singles.len() >= 2 {
            let counter = counter.map(|counter| counter.plus(len - singles.len()));
            let (pair, rest) = singles.split_at(2);
            self.two(decrypt, counter, pair);
            singles = rest;
        }
        for (i, mut block) in (len - singles.len()..).zip(singles) {
            if let Some(counter) = counter {
                let mut keystream = Block::from(counter.plus(i).block.to_be_bytes());
                self.one(decrypt, (&mut keystream).into());
                block.xor_in2out(&keystream);
            } else {
                self.one(decrypt, block);
            }
        }
    }

    #[inline(always)]
    fn two(&self, decrypt: bool, counter: Option<Counter>, mut pair: InOutBuf<'_, '_, Block>) {
        let (keys, course) = (&self.keys, self.course(decrypt));
        let mut results = [0, 1].map(|i| match counter {
            Some(counter) => counter.plus(i).block.to_be_bytes().into(),
            None => pair.get_in()[i],
        });
        let blocks = &mut results;
        with_engine!(self.isa, |engine,
                                keys: &'a Keys,
                                course: Course,
                                blocks: &'a mut [Block; 2]|
         -> () {
            engine.two(keys, course, blocks)
        });
        for (i, result) in results.iter().enumerate() {
            match counter {
                Some(_) => pair.get(i).xor_in2out(result),
                None => pair.get_out()[i] = *result,
            }
        }
    }

    fn batches(&self, decrypt: bool, counter: Option<&Counter>, blocks: InOutBuf<'_, '_, Block>) {
        let (keys, course) = (&self.keys, self.course(decrypt));
        with_engine!(self.isa, |engine,
                                keys: &'a Keys,
                                course: Course,
                                counter: Option<&'a Counter>,
                                blocks: InOutBuf<'a, 'a, Block>|
         -> () {
            engine.batches(keys, course, counter, blocks)
        });
    }

    #[inline(always)]
    fn course(&self, decrypt: bool) -> Course {
        let groups = self.groups.into();
        Course { decrypt, groups }
    }
}
