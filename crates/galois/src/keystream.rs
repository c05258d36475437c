//! Counter mode with AES instructions, for any number of rounds.

use crate::ByteOrder::{self, BigEndian};
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::carryless::Carryless;
use bitlane_simd::target::IN_ORDER_CORES;
use bitlane_simd::{
    AesRounds, Aligned, Block, Encrypt, Isa, pointer_barrier, registers, table, unroll,
};
use bitlane_support::aes::instructions::{begin, last_round, nine_rounds, round};
use bitlane_support::{cipher::InOutBuf, seam::xor_keystream};

/// A register between two rounds.
type State<C> = <<C as Carryless>::Aes as AesRounds<<C as Isa>::V>>::State;

/// [`Keystream::counter`] is this far behind the next block's count. After an IV of 96 bits the first
/// count is 2, so `counter` starts at 0 and is a multiple of the batch size before every batch.
const LAG: usize = 2;

/// `(LAG + i) % batch` for each block `i` of a batch, in the byte order of a counter block.
const fn low_bits(batch: usize) -> [Aligned; 32] {
    table!(for i in 0..32 => Aligned::from_be(((LAG + i) % batch) as u128))
}

/// `LAG + i` for each block `i` of a batch, to add to [`Keystream::counter`].
const OFFSETS: [Aligned; 32] = table!(for i in 0..32 => Aligned(((LAG + i) as u128).to_le_bytes()));

/// The round keys, and a place in the keystream.
#[derive(Clone, Copy)]
pub struct Keystream<'a, C: Carryless> {
    isa: C,
    order: ByteOrder,
    first_key: &'a Aligned,
    /// The keys of the rounds that AES-128 lacks: none, two or four.
    extra_keys: &'a [Aligned],
    /// The keys of the last ten rounds.
    pub last_keys: &'a [Aligned; 10],
    /// In every block, the counter block [`LAG`] before the next, as a little-endian integer, so
    /// that the count is the first 32-bit lane, where it wraps around without a branch.
    counter: C::V,
}

impl<'a, C: Carryless> Keystream<'a, C> {
    /// The keystream that starts `steps` after the counter block `start`, which is a little-endian integer.
    #[inline(always)]
    pub fn new(
        isa: C,
        round_keys: &'a [Aligned],
        order: ByteOrder,
        start: C::V,
        steps: usize,
    ) -> Self {
        let (early_keys, last_keys) = round_keys.split_at(round_keys.len() - 10);
        Self {
            isa,
            order,
            first_key: &early_keys[0],
            extra_keys: &early_keys[1..],
            last_keys: &last_keys.as_chunks().0[0],
            counter: start.add32(isa.load_le((steps.wrapping_sub(LAG) as u32).into())),
        }
    }

    /// Reads the last keys from their `copies`, if there are enough registers to hold them. LLVM keeps
    /// them there only if no store to the output can alias them.
    #[inline(always)]
    pub fn in_registers(mut self, copies: &'a [Aligned; 10]) -> Self {
        if C::HAS_32_REGISTERS {
            self.last_keys = copies;
        }
        self
    }

    /// Moves past so many blocks.
    #[inline(always)]
    fn advance(&mut self, blocks: usize) {
        let isa = self.isa;
        self.counter = self.counter.add32(isa.load_le(blocks as u128));
    }

    /// AddRoundKey.
    #[inline(always)]
    fn begin(&self, blocks: C::V) -> State<C> {
        let isa = self.isa;
        isa.aes()
            .begin::<Encrypt>(blocks, isa.splat(self.first_key))
    }

    /// The next `N` registers of counter blocks, after AddRoundKey.
    #[inline(always)]
    pub(crate) fn next<const N: usize>(&mut self) -> [State<C>; N] {
        let isa = self.isa;
        let offsets = pointer_barrier(&OFFSETS);
        let mut blocks = [self.counter; N];
        unroll!(for i in 0..N {
            blocks[i] = blocks[i].add32(isa.load_table(&offsets[i * C::BLOCKS..]));
        });
        if self.order == BigEndian {
            unroll!(for i in 0..N {
                blocks[i] = BigEndian.swap_le(isa, blocks[i]);
            });
        }
        let states = begin::<Encrypt, _, N>(isa.aes(), blocks, [isa.splat(self.first_key); N]);
        self.advance(N * C::BLOCKS);
        states
    }

    /// [`Self::next`] for a batch, if the count is big-endian, started at 2, and only whole batches came before.
    ///
    /// Each count is then a multiple of the batch size, XOR constant low bits. A batch has only two
    /// such multiples, and each is XORed into the first round key once, so a register costs no
    /// addition and no shuffle. It must hold at most two blocks, or it would need both multiples.
    #[inline(always)]
    pub(crate) fn next_batch_from_2(&mut self) -> [State<C>; 8] {
        let (isa, width) = (self.isa, 8 * C::BLOCKS);
        let low_bits = pointer_barrier(const { &low_bits(8 * C::BLOCKS) });
        let mut keys = [isa.splat(self.first_key); 2];
        keys[0] = isa.value_barrier(keys[0] ^ BigEndian.swap_le(isa, self.counter));
        self.advance(width);
        keys[1] = isa.value_barrier(keys[1] ^ BigEndian.swap_le(isa, self.counter));

        let mut states = [self.begin(self.counter); 8];
        unroll!(for i in 0..8 {
            let at = i * C::BLOCKS;
            let key = keys[(LAG + at) / width];
            states[i] = isa
                .aes()
                .begin::<Encrypt>(isa.load_table(&low_bits[at..]), key);
        });
        states
    }

    /// The rounds before the last ten. Returns the keys of those ten.
    #[inline(always)]
    fn extra_rounds<const N: usize>(&self, states: &mut [State<C>; N]) -> &[Aligned; 10] {
        for pair in self.extra_keys.as_chunks::<2>().0 {
            unroll!(for j in 0..2 {
                round::<Encrypt, _, N>(self.isa.aes(), states, self.isa.splat(&pair[j]));
            });
        }
        if C::HAS_32_REGISTERS {
            self.last_keys
        } else {
            pointer_barrier(self.last_keys)
        }
    }

    /// All rounds of a batch but the last, with `between(0..9)` among the last nine of them.
    #[inline(always)]
    pub(crate) fn rounds_around(&self, states: &mut [State<C>; 8], mut between: impl FnMut(usize)) {
        let (aes, keys) = (self.isa.aes(), self.extra_rounds(states));
        let key = {
            #[inline(always)]
            |j: usize| self.isa.splat(&keys[j])
        };
        if const { !C::HAS_32_REGISTERS } {
            // At the end of a round the register of its key is free for `between` to use.
            return nine_rounds::<Encrypt, _, 8>(aes, states, key, between);
        }
        // With registers to spare, `between` goes in the middle of each round, so that the second
        // half of the round runs while it waits for its loads.
        let [a, b, c, d, e, f, g, h] = *states;
        let (mut first, mut second) = ([a, b, c, d], [e, f, g, h]);
        nine_rounds::<Encrypt, _, 4>(
            aes,
            &mut first,
            key,
            #[inline(always)]
            |j| {
                between(j);
                round::<Encrypt, _, 4>(aes, &mut second, key(j));
            },
        );
        let ([a, b, c, d], [e, f, g, h]) = (first, second);
        *states = [a, b, c, d, e, f, g, h];
    }

    /// The last round. Its key is XORed with `data`, so the result is the data XOR the keystream.
    #[inline(always)]
    pub(crate) fn end<const N: usize>(
        &self,
        states: [State<C>; N],
        mut data: [C::V; N],
    ) -> [C::V; N] {
        let key = self.isa.splat(&self.last_keys[9]);
        unroll!(for i in 0..N {
            data[i] ^= key;
        });
        last_round::<Encrypt, _, N>(self.isa.aes(), states, data)
    }

    /// All rounds, the last as in [`Self::end`].
    #[inline(always)]
    pub(crate) fn finish<const N: usize>(
        &self,
        mut states: [State<C>; N],
        data: [C::V; N],
    ) -> [C::V; N] {
        let keys = self.extra_rounds(&mut states);
        nine_rounds::<Encrypt, _, N>(
            self.isa.aes(),
            &mut states,
            #[inline(always)]
            |j| self.isa.splat(&keys[j]),
            #[inline(always)]
            |_| (),
        );
        self.end(states, data)
    }

    /// Encrypts a register that is no part of the keystream.
    #[inline(always)]
    pub fn encrypt(&self, blocks: C::V) -> C::V {
        let [encrypted] = self.finish([self.begin(blocks)], [self.isa.zero()]);
        // Otherwise LLVM moves the rounds down to the use of their result, where nothing overlaps them.
        self.isa.value_barrier(encrypted)
    }

    /// XORs as many batches of eight registers as `bytes` has with the keystream.
    #[inline(always)]
    pub fn apply_batches(self, bytes: InOutBuf<'_, '_, u8>) {
        let (isa, copies) = (self.isa, *self.last_keys);
        let mut keystream = self.in_registers(&copies);
        for mut batch in bytes.into_chunks().0.into_chunks::<C::EightRegisters>().0 {
            let mut states = keystream.next();
            keystream.rounds_around(
                &mut states,
                #[inline(always)]
                |_| (),
            );
            let input = registers::load(isa, batch.get_in());
            registers::store(isa, keystream.end(states, input), batch.get_out());
        }
    }

    /// XORs the end of a message with the keystream, in four registers of up to two blocks at a time.
    #[inline(always)]
    pub fn apply(mut self, mut bytes: InOutBuf<'_, '_, u8>) {
        let (isa, width) = (self.isa, 16 * C::BLOCKS);
        // After the loop, this is the keystream for what is left, which is less than a register.
        let mut unused = isa.zero();
        'whole_registers: while !bytes.is_empty() {
            let states = self.next::<4>();
            let keystream = self.finish(states, [isa.zero(); 4]);
            // Without a branch between them, the loads and the stores can go in pairs.
            if const { IN_ORDER_CORES } && bytes.len() >= 4 * width {
                let (four, rest) = bytes.split_at(4 * width);
                let mut blocks = four.into_chunks().0;
                let mut text = registers::load::<_, 4>(isa, blocks.get_in());
                unroll!(for i in 0..4 {
                    text[i] ^= keystream[i];
                });
                registers::store(isa, text, blocks.get_out());
                bytes = rest;
                continue;
            }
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
            xor_keystream(&blocks[..C::BLOCKS], bytes);
        }
    }
}
