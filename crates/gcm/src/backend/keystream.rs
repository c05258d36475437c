//! Counter mode with AES instructions, for any number of rounds.

use crate::mode::add_bytes;
use aead::inout::InOutBuf;
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::carryless::Carryless;
use bitlane_simd::{
    Aes, AesRounds, Aligned, Block, Encrypt, Isa, pointer_barrier, table, unroll, unroll_long,
};

/// A register between two rounds.
type State<C> = <<C as Carryless>::Aes as AesRounds<<C as Isa>::V>>::State;

/// With a nonce of 12 bytes, the count of the first block of data.
const USUAL_START: usize = 2;

/// For a batch of `width` blocks whose count starts at [`USUAL_START`] modulo `width`, the low bits of
/// each count, in wire order.
const fn low_bits(width: usize) -> [Aligned; 32] {
    table!(for i in 0..32 => Aligned::from_be(((USUAL_START + i) % width) as u128))
}

/// The counts from [`USUAL_START`] on, to add to reversed counter blocks.
const COUNTS: [Aligned; 32] =
    table!(for i in 0..32 => Aligned(((USUAL_START + i) as u128).to_le_bytes()));

/// The round keys, and a place in the keystream.
#[derive(Clone, Copy)]
pub struct Keystream<'a, C: Carryless> {
    isa: C,
    first_key: &'a Aligned,
    /// The keys of the rounds that AES-128 lacks.
    extra_keys: &'a [Aligned],
    pub last_keys: &'a [Aligned; 10],
    /// In every block, the counter block [`USUAL_START`] before the next. Its bytes are reversed, so
    /// that the count is the first word.
    counter: C::V,
}

impl<'a, C: Carryless> Keystream<'a, C> {
    /// The keystream that starts after the reversed counter block `first`.
    #[inline(always)]
    pub fn new(isa: C, round_keys: &'a [Aligned], first: C::V) -> Self {
        let (early_keys, last_keys) = round_keys.split_at(round_keys.len() - 10);
        Self {
            isa,
            first_key: &early_keys[0],
            extra_keys: &early_keys[1..],
            last_keys: &last_keys.as_chunks().0[0],
            counter: first.add32(isa.load_le(u32::MAX.into())),
        }
    }

    /// The same place, on the widest registers.
    #[inline(always)]
    pub fn widest(self) -> Keystream<'a, C::Widest> {
        let isa = self.isa.widest();
        Keystream {
            isa,
            first_key: self.first_key,
            extra_keys: self.extra_keys,
            last_keys: self.last_keys,
            counter: isa.broadcast(self.isa.block(self.counter, 0)),
        }
    }

    #[inline(always)]
    pub fn advance(&mut self, blocks: usize) {
        let isa = self.isa;
        self.counter = self.counter.add32(isa.load_le(blocks as u128));
    }

    /// AddRoundKey.
    #[inline(always)]
    pub fn begin(&self, blocks: C::V) -> State<C> {
        let isa = self.isa;
        isa.aes()
            .begin::<Encrypt>(blocks, isa.splat(self.first_key))
    }

    /// Begins on the next `N` registers of counter blocks.
    #[inline(always)]
    pub fn next<const N: usize>(&mut self) -> [State<C>; N] {
        let isa = self.isa;
        let offsets = pointer_barrier(&COUNTS);
        let mut states = [self.begin(self.counter); N];
        unroll!(for i in 0..N {
            let offsets = isa.load_table(&offsets[i * C::BLOCKS..]);
            states[i] = self.begin(isa.reverse_bytes(self.counter.add32(offsets)));
        });
        self.advance(N * C::BLOCKS);
        states
    }

    /// [`Self::next`] for a batch, after whole batches from a nonce of 12 bytes.
    ///
    /// Then each count is one of two multiples of the width, which ride on the first round key, plus
    /// low bits that are constants. A register of four blocks would straddle the two.
    #[inline(always)]
    pub fn next_usual_batch(&mut self) -> [State<C>; 8] {
        let (isa, width) = (self.isa, 8 * C::BLOCKS);
        let low_bits = pointer_barrier(const { &low_bits(8 * C::BLOCKS) });
        let mut keys = [isa.splat(self.first_key); 2];
        keys[0] = isa.value_barrier(keys[0] ^ isa.reverse_bytes(self.counter));
        self.advance(width);
        keys[1] = isa.value_barrier(keys[1] ^ isa.reverse_bytes(self.counter));

        let mut states = [self.begin(self.counter); 8];
        unroll!(for i in 0..8 {
            let at = i * C::BLOCKS;
            let key = keys[(USUAL_START + at) / width];
            states[i] = isa
                .aes()
                .begin::<Encrypt>(isa.load_table(&low_bits[at..]), key);
        });
        states
    }

    /// All rounds but the last, with `between(0..9)` among the last nine of them.
    #[inline(always)]
    pub fn rounds<const N: usize>(
        &self,
        states: &mut [State<C>; N],
        mut between: impl FnMut(usize),
    ) {
        let (isa, aes) = (self.isa, self.isa.aes());
        let mut round = {
            #[inline(always)]
            |i: usize, key: C::V| {
                states[i] = aes.state_barrier(aes.round::<Encrypt>(states[i], key))
            }
        };
        for pair in self.extra_keys.as_chunks::<2>().0 {
            unroll!(for j in 0..2 {
                let key = isa.splat(&pair[j]);
                unroll!(for i in 0..N {
                    round(i, key);
                });
            });
        }
        let keys = if C::HAS_32_REGISTERS {
            self.last_keys
        } else {
            pointer_barrier(self.last_keys)
        };
        unroll_long!(for j in 0..9 {
            let key = isa.splat(&keys[j]);
            unroll!(for i in 0..N {
                round(i, key);
                // After a round its key's register is free. Within one, the rest hides loads.
                if i == if C::HAS_32_REGISTERS {
                    (N - 1) / 2
                } else {
                    N - 1
                } {
                    between(j);
                }
            });
        });
    }

    /// The last round, whose key also adds `data`.
    #[inline(always)]
    pub fn end<const N: usize>(&self, states: [State<C>; N], mut data: [C::V; N]) -> [C::V; N] {
        let (aes, key) = (self.isa.aes(), self.isa.splat(&self.last_keys[9]));
        unroll!(for i in 0..N {
            data[i] = aes.last_round::<Encrypt>(states[i], key ^ data[i]);
        });
        data
    }

    /// [`Self::rounds`] with nothing between, and [`Self::end`].
    #[inline(always)]
    pub fn finish<const N: usize>(&self, mut states: [State<C>; N], data: [C::V; N]) -> [C::V; N] {
        self.rounds(
            &mut states,
            #[inline(always)]
            |_| (),
        );
        self.end(states, data)
    }

    /// Adds the keystream to the end of a message, in four registers of up to two blocks at a time.
    #[inline(always)]
    pub fn add_to(mut self, mut bytes: InOutBuf<'_, '_, u8>) {
        let (isa, width) = (self.isa, 16 * C::BLOCKS);
        let mut unused = isa.zero();
        'whole_registers: while !bytes.is_empty() {
            let states = self.next::<4>();
            let keystream = self.finish(states, [isa.zero(); 4]);
            unroll!(for i in 0..4 {
                unused = keystream[i];
                if bytes.len() < width {
                    break 'whole_registers;
                }
                let (register, rest) = bytes.split_at(width);
                let mut blocks = register.into_chunks().0;
                isa.store(isa.load(blocks.get_in()) ^ unused, blocks.get_out());
                bytes = rest;
            });
        }
        if !bytes.is_empty() {
            let mut blocks = [Block::default(); 2];
            isa.store(unused, &mut blocks);
            add_bytes(&blocks[..C::BLOCKS], bytes);
        }
    }
}
