//! Four blocks held as in [`batches`](super::batches), beside one or two held as in [`rows`](super::rows).
//!
//! It is for 32 registers of 128 bits. Four quarter rounds side by side leave a core with four vector
//! units waiting for their results, so a fifth costs it no time.

use super::rounds::{State, step_of};
use super::rows::{self, Layout};
use super::{COUNTER, DOUBLE_ROUNDS, Seed};
use aead::inout::InOutBuf;
use bitlane_simd::target::{BASELINE_HAS_32_REGISTERS, WIDEST_BLOCKS};
use bitlane_simd::{Block, Shuffle, arithmetic::Arithmetic};
use bitlane_simd::{frame, registers, unroll, unroll_long, unroll_short};

/// Whether this build's batches are of this kind.
pub const MIXED: bool = BASELINE_HAS_32_REGISTERS && WIDEST_BLOCKS == 1;

/// A round is cut into this many *pieces*, so that other work can go between them.
pub const PIECES: usize = 12;

/// The initial state (section 2.3) of 4 + `N` blocks, in few enough registers to stay there.
pub struct Initial<I: Shuffle, const N: usize> {
    isa: I,
    /// The counters of the first four blocks, less that of the fifth.
    offsets: I::V,
    /// The other blocks, which differ from those only in their counters.
    rows: State<I::V, N>,
}

impl<I: Shuffle, const N: usize> Initial<I, N> {
    /// Block `i` has the count `counter(i)`.
    #[inline(always)]
    pub fn new(isa: I, seed: Seed<'_>, counter: impl Fn(usize) -> u32) -> Self {
        let mut rows = rows::states(isa, seed.key, isa.zero());
        unroll_short!(for i in 0..N {
            let last_row = [counter(4 + i), seed.word(13), seed.word(14), seed.word(15)];
            rows[COUNTER / 4][i] = isa.load_words(&last_row);
        });
        let offset = |i| counter(i).wrapping_sub(counter(4));
        let offsets = isa.load_words(&[offset(0), offset(1), offset(2), offset(3)]);
        Self { isa, offsets, rows }
    }

    /// Steps each counter past all the blocks.
    #[inline(always)]
    pub fn advance(&mut self) {
        let (isa, blocks) = (self.isa, 4 + N as u32);
        for row in &mut self.rows[COUNTER / 4] {
            *row = row.add32(isa.load_words(&[blocks, 0, 0, 0]));
        }
    }

    /// A register for each word of one row of the first four blocks.
    #[inline(always)]
    fn words(&mut self, row: usize) -> [I::V; 4] {
        // Without the barrier LLVM would spread the words once, and spill them.
        let (isa, v) = (self.isa, self.isa.value_barrier(self.rows[row][0]));
        self.rows[row][0] = v;
        let [low, high] = isa.zip32(v, v);
        let ([a, b], [c, d]) = (isa.zip32(low, low), isa.zip32(high, high));
        self.offset(row, [a, b, c, d])
    }

    /// Adds the offsets to `words`, if their `row` has the counters.
    #[inline(always)]
    fn offset(&self, row: usize, mut words: [I::V; 4]) -> [I::V; 4] {
        if row == COUNTER / 4 {
            words[0] = words[0].add32(self.offsets);
        }
        words
    }

    #[inline(always)]
    pub fn start(&mut self) -> Mixed<I, N> {
        let words = [self.words(0), self.words(1), self.words(2), self.words(3)];
        let (isa, rows) = (self.isa, self.rows);
        Mixed { isa, words, rows }
    }
}

/// The state of 4 + `N` blocks.
pub struct Mixed<I: Shuffle, const N: usize> {
    isa: I,
    /// A register for each word of the first four blocks.
    words: State<I::V>,
    /// A register for each row of the others.
    rows: State<I::V, N>,
}

impl<I: Shuffle, const N: usize> Mixed<I, N> {
    /// One piece of a round: a step of the rows, or of the left or the right two quarter rounds of the words.
    ///
    /// Only half of a core's vector units can shift, which the odd steps do. So the three groups are
    /// out of phase, and odd and even steps alternate.
    #[inline(always)]
    pub fn piece(&mut self, diagonal: bool, piece: usize) {
        const LEFT: usize = 0;
        const RIGHT: usize = 2;
        const ROWS: usize = 4;
        #[rustfmt::skip]
        const ORDER: [(usize, usize); PIECES] = [
            (ROWS, 0), (LEFT, 0), (ROWS, 1), (RIGHT, 0), (LEFT, 1), (ROWS, 2),
            (RIGHT, 1), (LEFT, 2), (ROWS, 3), (RIGHT, 2), (LEFT, 3), (RIGHT, 3),
        ];
        let (isa, (group, step)) = (self.isa, ORDER[piece]);
        frame!(isa, {
            if group == ROWS {
                step_of::<I, N, N>(isa, &mut self.rows, false, 0, step);
            } else {
                step_of::<I, 2, 4>(isa, &mut self.words, diagonal, group, step);
            }
            if (group, step) == (ROWS, 3) {
                rows::rotate::<I, N>(&mut self.rows, diagonal);
            }
        });
    }

    #[inline(always)]
    pub fn double_rounds(&mut self, count: usize) {
        for _ in 0..count {
            unroll!(for round in 0..2 {
                unroll_long!(for piece in 0..PIECES {
                    self.piece(round == 1, piece);
                });
            });
        }
    }

    /// Adds the `initial` state, and hands over the keystream as `emit(index, registers)`, where the index
    /// counts 16 bytes. Two rows at a time leave enough registers for the text.
    #[inline(always)]
    fn keystream(self, initial: &Initial<I, N>, mut emit: impl FnMut(usize, [I::V; 2])) {
        let isa = self.isa;
        unroll!(for half in 0..2 {
            let (top, bottom) = (2 * half, 2 * half + 1);
            unroll_short!(for i in 0..N {
                let upper = self.rows[top][i].add32(initial.rows[top][i]);
                let lower = self.rows[bottom][i].add32(initial.rows[bottom][i]);
                emit(4 * (4 + i) + top, [upper, lower]);
            });
            let upper = frame!(isa, self.sorted_sum(initial, top));
            let lower = frame!(isa, self.sorted_sum(initial, bottom));
            unroll!(for i in 0..4 {
                emit(4 * i + top, [upper[i], lower[i]]);
            });
        });
    }

    /// One row of each of the first four blocks, plus that of the `initial` state. The transposition does
    /// without [`Shuffle::zip64`], of which LLVM makes a copy and an insertion here.
    #[inline(always)]
    fn sorted_sum(&self, initial: &Initial<I, N>, row: usize) -> [I::V; 4] {
        let (isa, x) = (self.isa, initial.offset(row, self.words[row]));
        let (even, odd) = (isa.zip32(x[0], x[2]), isa.zip32(x[1], x[3]));
        let ([a, b], [c, d]) = (isa.zip32(even[0], odd[0]), isa.zip32(even[1], odd[1]));
        let y = initial.rows[row][0];
        [a.add32(y), b.add32(y), c.add32(y), d.add32(y)]
    }

    /// After the twenty rounds from `initial`, XORs the keystream into the start of `text`.
    #[inline(always)]
    pub fn finish(self, initial: &Initial<I, N>, text: InOutBuf<'_, '_, Block>) {
        let (isa, mut text) = (self.isa, text.split_at(4 * (4 + N)).0);
        self.keystream(
            initial,
            #[inline(always)]
            |index, keystream| {
                let input = registers::load(isa, &text.get_in()[index..]);
                let output = &mut text.get_out()[index..];
                registers::store(isa, registers::xor(keystream, input), output);
            },
        );
    }

    /// [`rows::keystream`] for 4 + `N` blocks.
    #[inline(always)]
    pub fn generate(isa: I, seed: Seed<'_>, layout: Layout, output: &mut [Block]) {
        let initial = &mut Initial::new(isa, seed, |i| layout.counter(seed, i));
        let mut x: Self = initial.start();
        x.double_rounds(DOUBLE_ROUNDS);
        x.keystream(
            initial,
            #[inline(always)]
            |index, keystream| registers::store(isa, keystream, &mut output[index..]),
        );
    }
}
