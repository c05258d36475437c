//! Counter mode with AES instructions, where all 128 bits count.

use super::instructions::Rounds;
use bitlane_simd::arithmetic::Arithmetic;
use bitlane_simd::registers::{load, store, xor};
use bitlane_simd::{Aes, AesIsa, Aligned, Block, Encrypt, Isa, Selection};
use bitlane_simd::{pointer_barrier, table, unroll};
use bitlane_support::aes::Keys;
use bitlane_support::aes::instructions::{Fused, begin, last_round};
use cipher::InOutBuf;

/// The arguments of [`Encrypt128::ctr`](bitlane_support::seam::Encrypt128::ctr), for whole blocks.
pub struct Ctr<'a, 'i, 'o> {
    pub keys: Keys<'a>,
    pub counter: u128,
    pub blocks: InOutBuf<'i, 'o, Block>,
    pub extra: Option<&'a mut Block>,
}

/// Runs `job` on `isa`, which must have AES instructions.
#[inline(always)]
pub fn ctr(isa: AesIsa, job: &mut Ctr<'_, '_, '_>) {
    // One batch alone gains less than it costs to wipe its frame.
    if job.blocks.len() < 16 * isa.blocks() {
        short(isa, job);
    } else {
        long(isa, job);
    }
}

fn short(isa: AesIsa, job: &mut Ctr<'_, '_, '_>) {
    SmallGroups(job).try_in_registers(isa);
}

#[inline(never)]
fn long(isa: AesIsa, job: &mut Ctr<'_, '_, '_>) {
    let done = WholeBatches(job).try_on(isa).unwrap_or_default();
    let rest = &mut Ctr {
        keys: job.keys,
        counter: job.counter.wrapping_add(done as u128),
        blocks: job.blocks.reborrow().split_at(done).1,
        extra: job.extra.take(),
    };
    if !rest.blocks.is_empty() || rest.extra.is_some() {
        short(isa, rest);
    }
}

/// Takes as many batches of eight registers as there are, and returns how many blocks that was.
struct WholeBatches<'j, 'a, 'i, 'o>(&'j mut Ctr<'a, 'i, 'o>);

impl Fused for WholeBatches<'_, '_, '_, '_> {
    type Output = usize;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> usize {
        let (job, batch) = (self.0, 8 * A::Widest::BLOCKS);
        let (rounds, blocks) = (Rounds::of(job.keys), job.blocks.reborrow());
        let done = blocks.len() / batch * batch;
        if done > 0 {
            whole_batches(isa.widest(), rounds, job.counter, blocks);
        }
        done
    }
}

/// Takes the extra block, and the others in groups of four registers. Up to four blocks take
/// only two registers, if those are wide.
struct SmallGroups<'j, 'a, 'i, 'o>(&'j mut Ctr<'a, 'i, 'o>);

impl Fused for SmallGroups<'_, '_, '_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) {
        let job = self.0;
        let (rounds, counter, blocks) = (Rounds::of(job.keys), job.counter, job.blocks.reborrow());
        // This goes first, since a stream cipher waits for it.
        if let Some(extra) = &mut job.extra {
            rounds.registers::<_, 1>(isa.narrow(), core::slice::from_mut(*extra).into());
        }
        if const { A::BLOCKS == 1 } || blocks.len() > 4 {
            small_groups::<A, 4>(isa, rounds, counter, blocks);
        } else {
            small_groups::<A, 2>(isa, rounds, counter, blocks);
        }
    }
}

/// Takes the whole batches of `blocks`.
#[inline(always)]
fn whole_batches<A: Aes>(
    isa: A,
    rounds: Rounds<'_, Encrypt>,
    counter: u128,
    blocks: InOutBuf<'_, '_, Block>,
) {
    // A store to the output cannot alias a copy, so LLVM keeps that in registers.
    let copy = *rounds.last_ten;
    let mut counters = Counters::<A, 8>::new(isa, counter);
    let mut next = counters.next(isa.splat(rounds.first));
    for mut batch in blocks.into_chunks::<A::EightRegisters>().0 {
        let (rounds, blocks) = if A::HAS_32_REGISTERS {
            let mut rounds = rounds;
            rounds.last_ten = &copy;
            (rounds, next)
        } else {
            // The barrier keeps `next` in memory. Otherwise LLVM spills the states to make room.
            (rounds.pinned(), *pointer_barrier(&next))
        };
        let mut states = begin::<Encrypt, A, 8>(isa, blocks, [isa.zero(); 8]);
        // The next batch's counter blocks are made between the rounds, by units that AES leaves idle.
        let mut group = [isa.zero(); 2];
        rounds.full_rounds(
            isa,
            &mut states,
            #[inline(always)]
            |round| match round.checked_sub(1) {
                None => group = counters.advance(isa.splat(rounds.first)),
                Some(i) => next[i] = isa.order_barrier(counters.register(group, i)),
            },
        );
        // The input joins the last round key.
        let last_key = isa.splat(&rounds.last_ten[9]);
        let keys = xor(load(isa, batch.get_in()), [last_key; 8]);
        let output = last_round::<Encrypt, A, 8>(isa, states, keys);
        store(isa, output, batch.get_out());
    }
}

/// Takes `blocks` in groups of `N` registers, each of one block or two.
#[inline(always)]
fn small_groups<A: Aes, const N: usize>(
    isa: A,
    rounds: Rounds<'_, Encrypt>,
    counter: u128,
    mut blocks: InOutBuf<'_, '_, Block>,
) {
    let (narrow, mut counters) = (isa.narrow(), Counters::<A, N>::new(isa, counter));
    while !blocks.is_empty() {
        let keystream = rounds.pinned().transform(isa, counters.next(isa.zero()));
        unroll!(for i in 0..N {
            if blocks.len() < A::BLOCKS {
                if !blocks.is_empty() {
                    let output = narrow.load(blocks.get_in()) ^ isa.block(keystream[i], 0);
                    narrow.store(output, blocks.get_out());
                }
                return;
            }
            isa.store(isa.load(blocks.get_in()) ^ keystream[i], blocks.get_out());
            blocks = blocks.split_at(A::BLOCKS).1;
        });
    }
}

/// Counter blocks in groups of `N` registers, with no branch on a carry.
///
/// Let a group have `n` blocks, and let its first count be `base + r`, where `n` divides `base` and
/// `r < n`. Its block `j` is `(r + j) % n` on top of `base` if `r + j < n`, and otherwise on top of
/// `base + n`. Every group has the same `r`, so only those two multiples of `n` need an addition.
struct Counters<A: Isa, const N: usize> {
    isa: A,
    base: u128,
    /// `base` as a counter block, in every block of a register.
    base_block: A::V,
    /// For each block `j`, `r + j - n` as a big-endian integer of 128 bits. Its low bits are
    /// `(r + j) % n`, and the others are set if the block lies on top of `base`.
    offsets: [A::V; N],
}

impl<A: Aes, const N: usize> Counters<A, N> {
    /// `n`, a power of two.
    const GROUP: u128 = (N * A::BLOCKS) as u128;

    #[inline(always)]
    fn new(isa: A, first: u128) -> Self {
        /// `j` in the first 32-bit lane of each block `j`.
        static INDICES: [Aligned; 32] =
            table!(for j in 0..32 => Aligned((j as u128).to_le_bytes()));
        /// Makes a big-endian block of a small signed number in the first lane, whose byte 3 is all sign.
        const SIGN_EXTEND: Aligned = table!(|i| if i == 15 { 0 } else { 3 });

        let r = first % Self::GROUP;
        let r_minus_n = (r as u32).wrapping_sub(Self::GROUP as u32);
        let mut offsets = [isa.load_le(r_minus_n.into()); N];
        unroll!(for i in 0..N {
            let sums = offsets[i].add32(isa.load_table(&INDICES[i * A::BLOCKS..]));
            offsets[i] = isa.permute(sums, &SIGN_EXTEND);
        });
        Self {
            isa,
            base: first - r,
            base_block: isa.load_be(first - r),
            offsets,
        }
    }

    /// Moves past a group, and returns what [`Self::register`] needs to make its blocks XOR `key`.
    #[inline(always)]
    fn advance(&mut self, key: A::V) -> [A::V; 2] {
        let isa = self.isa;
        self.base = self.base.wrapping_add(Self::GROUP);
        let next_base = isa.load_be(self.base);
        let difference = self.base_block ^ next_base | isa.load_be(Self::GROUP - 1);
        self.base_block = next_base;
        [isa.order_barrier(next_base ^ key), difference]
    }

    /// Register `i` of a group.
    #[inline(always)]
    fn register(&self, [next_base, difference]: [A::V; 2], i: usize) -> A::V {
        next_base ^ difference & self.offsets[i]
    }

    /// The next group XOR `key`.
    #[inline(always)]
    fn next(&mut self, key: A::V) -> [A::V; N] {
        let (group, mut registers) = (self.advance(key), self.offsets);
        unroll!(for i in 0..N {
            registers[i] = self.register(group, i);
        });
        registers
    }
}
