//! AES-GCM with instructions for both halves. A long message has its GHASH between the rounds of its
//! counter blocks, so that the units for AES and for multiplication work at once.
//!
//! The number of rounds and the direction are run-time values, so each backend has one copy of this.

use crate::ghash::{HashKey, length_block, powers::Powers};
use crate::mode::{Direction, Message, add_bytes, first_counter};
use aead::inout::InOutBuf;
use bitlane_simd::carryless::Carryless;
use bitlane_simd::{
    Aes, AesRounds, Aligned, Block, Encrypt, Isa, outline, registers, reload, unroll, unroll_rounds,
};

/// Encrypts or decrypts, and returns the whole tag.
#[inline(always)]
pub fn crypt<C: Carryless>(
    isa: C,
    round_keys: &[Aligned],
    hash: &HashKey,
    message: &mut Message<'_>,
) -> Block {
    let (direction, ad, mut buffer) = (message.direction, message.ad, message.buffer.reborrow());
    let first = isa.load_le(first_counter(hash, message.nonce));
    let powers = Powers::new(isa, &*hash.table);
    let mut keystream = Keystream::new(isa, round_keys, first);
    let mut state = isa.zero();
    if !ad.is_empty() {
        state = powers.absorb(state, ad, None);
    }

    let (len, batch_len) = (buffer.len(), 8 * 16 * C::BLOCKS);
    let (done, mut hashed) = (len - len % batch_len, 0);
    if done > 0 {
        let batches = buffer.reborrow().into_chunks().0;
        (state, keystream.counters) =
            outline!(isa, stitch(keystream, powers, state, direction, batches));
        hashed = done - usize::from(direction == Direction::Seal) * batch_len;
    }

    let [mask] = keystream.encrypt([isa.reverse_bytes(first)], [isa.zero()]);
    let lengths = Some(length_block(ad.len(), len));
    if direction == Direction::Open {
        state = powers.absorb(state, &buffer.get_in()[hashed..], lengths);
    }
    keystream.add_to(buffer.reborrow().split_at(done).1);
    if direction == Direction::Seal {
        state = powers.absorb(state, &buffer.get_out()[hashed..], lengths);
    }
    isa.to_block(isa.reverse_bytes(state) ^ mask)
}

/// Encrypts or decrypts the whole batches of `blocks`, and returns the new state and counters.
///
/// Sealing can only hash the batch before, and so leaves the last one to the caller.
#[inline(always)]
fn stitch<C: Carryless>(
    mut keystream: Keystream<'_, C>,
    powers: Powers<'_, C>,
    mut state: C::V,
    direction: Direction,
    blocks: InOutBuf<'_, '_, Block>,
) -> (C::V, C::V) {
    let isa = keystream.isa;
    let mut batches = blocks.into_chunks::<C::EightRegisters>().0;
    let lag = usize::from(direction == Direction::Seal);
    if direction == Direction::Seal {
        let mut first = batches.get(0);
        let counters = keystream.next_counters::<8>();
        let output = keystream.encrypt(counters, registers::load(isa, first.get_in()));
        registers::store(isa, output, first.get_out());
    }
    for i in lag..batches.len() {
        let ciphertext = match direction {
            Direction::Seal => &batches.get_out()[i - lag],
            Direction::Open => &batches.get_in()[i],
        };
        let mut hash = powers.batch(state, ciphertext);
        let counters = keystream.next_counters::<8>();
        let states = keystream.rounds(
            counters,
            #[inline(always)]
            |round| match round {
                0..8 => hash.add(round),
                _ => state = isa.opaque(hash.sum.state()),
            },
        );
        let mut batch = batches.get(i);
        let input = registers::load(isa, batch.get_in());
        registers::store(isa, keystream.finish(states, input), batch.get_out());
    }
    (state, keystream.counters)
}

type State<C> = <<C as Carryless>::Aes as AesRounds<<C as Isa>::V>>::State;

/// Counter mode.
#[derive(Clone, Copy)]
struct Keystream<'a, C: Carryless> {
    isa: C,
    first_key: &'a Aligned,
    /// The keys of the rounds that AES-128 lacks.
    extra_keys: &'a [Aligned],
    last_keys: &'a [Aligned; 10],
    /// The next counter blocks with their bytes reversed, so that the count is their first word.
    counters: C::V,
}

const fn count(value: u128) -> Aligned {
    Aligned(value.to_le_bytes())
}

impl<'a, C: Carryless> Keystream<'a, C> {
    /// The keystream that starts after the reversed counter block `first`.
    #[inline(always)]
    fn new(isa: C, round_keys: &'a [Aligned], first: C::V) -> Self {
        let (early_keys, last_keys) = round_keys.split_at(round_keys.len() - 10);
        let steps = isa.load_table(const { &[count(1), count(2)] });
        Self {
            isa,
            first_key: &early_keys[0],
            extra_keys: &early_keys[1..],
            last_keys: &last_keys.as_chunks().0[0],
            counters: isa.wrapping_add_words(first, steps),
        }
    }

    #[inline(always)]
    fn next_counters<const N: usize>(&mut self) -> [C::V; N] {
        let (isa, step) = (self.isa, const { &count(C::BLOCKS as u128) });
        let mut blocks = [self.counters; N];
        unroll!(for i in 0..N {
            blocks[i] = isa.reverse_bytes(self.counters);
            self.counters = isa.opaque(isa.wrapping_add_words(self.counters, isa.splat(step)));
        });
        blocks
    }

    /// All rounds but the last, with `between(0..9)` after the last nine of them.
    #[inline(always)]
    fn rounds<const N: usize>(
        &self,
        blocks: [C::V; N],
        mut between: impl FnMut(usize),
    ) -> [State<C>; N] {
        let (isa, aes) = (self.isa, self.isa.aes());
        let first_key = isa.splat(reload(self.first_key));
        let mut states = [aes.begin::<Encrypt>(blocks[0], first_key); N];
        unroll!(for i in 0..N {
            states[i] = aes.begin::<Encrypt>(blocks[i], first_key);
        });
        let mut round = {
            #[inline(always)]
            |key: &Aligned| {
                let key = isa.splat(key);
                unroll!(for i in 0..N {
                    states[i] = aes.opaque_state(aes.round::<Encrypt>(states[i], key));
                });
            }
        };
        for [key, next_key] in self.extra_keys.as_chunks().0 {
            round(key);
            round(next_key);
        }
        let keys = reload(self.last_keys);
        unroll_rounds!(for i in 0..9 {
            round(&keys[i]);
            between(i);
        });
        states
    }

    /// The last round, whose key also adds `data`.
    #[inline(always)]
    fn finish<const N: usize>(&self, states: [State<C>; N], mut data: [C::V; N]) -> [C::V; N] {
        let (aes, key) = (self.isa.aes(), self.isa.splat(&self.last_keys[9]));
        unroll!(for i in 0..N {
            data[i] = aes.last_round::<Encrypt>(states[i], key ^ data[i]);
        });
        data
    }

    /// The encryptions of `blocks`, added to `data`.
    #[inline(always)]
    fn encrypt<const N: usize>(&self, blocks: [C::V; N], data: [C::V; N]) -> [C::V; N] {
        let states = self.rounds(
            blocks,
            #[inline(always)]
            |_| (),
        );
        self.finish(states, data)
    }

    /// Adds the keystream to the end of a message, four registers at a time.
    #[inline(always)]
    fn add_to(mut self, mut bytes: InOutBuf<'_, '_, u8>) {
        let (isa, width) = (self.isa, 16 * C::BLOCKS);
        let mut unused = isa.zero();
        'whole_registers: while !bytes.is_empty() {
            let counters = self.next_counters::<4>();
            let keystream = self.encrypt(counters, [isa.zero(); 4]);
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
