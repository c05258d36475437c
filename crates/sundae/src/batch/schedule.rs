//! Keeps the lanes full: in each turn every lane encrypts one block, and a lane whose chain has
//! ended takes the next message. Only lengths steer this, and they are public.

use super::Task;
use crate::cipher::{Chain, Cipher, LaneJob, Lanes, MAX_LANES};
use aead::array::Array;
use bitlane_simd::{Block, Isa, Narrow, enter, frame, outline, registers, unroll_rounds};
use bitlane_support::secret::Secret;
use core::marker::PhantomData;

/// One of a message's two chains, on its way through a lane.
pub(super) trait Lane<'a, C>: Sized {
    /// The chain of `task` and its first block to encrypt, unless it has none.
    fn start<I: Isa>(isa: I, task: Task<'a, C>) -> Option<(Self, I::V)>;

    /// Takes the encryption of the latest block. Returns the next, or ends the chain.
    fn advance<I: Isa>(&mut self, isa: I, encrypted: I::V) -> Option<I::V>;

    /// Runs the chain to its end outside the lanes, from the block that is to be encrypted next.
    fn finish_alone(self, key: &C, pending: &Block);

    /// How many of the next turns take a whole block that does not end a string.
    fn plain_turns(&self) -> usize;

    /// The blocks that [`Self::stretch`] works on.
    type Stretch: Default;

    /// Moves past so many plain turns, and returns their blocks.
    fn skip(&mut self, turns: usize) -> Self::Stretch;

    /// Takes a stretch of `turns` in every lane, from and to the lanes' latest encryptions.
    fn stretch<I: Isa>(
        isa: I,
        chain: impl Chain<I::V, 8>,
        encrypted: [I::V; 8],
        stretches: &mut [Self::Stretch; MAX_LANES],
        turns: usize,
    ) -> [I::V; 8];
}

/// A chain and its key, or `None` in an idle lane.
type Slot<'a, C, L> = Option<(L, &'a C)>;

/// A stretch of fewer turns does not pay for moving into registers.
const SHORTEST_STRETCH: usize = 4;

/// Runs the chain `L` of every task, on the lanes of `leader`.
#[inline(never)]
pub(super) fn run<'a, C: Cipher + 'a, L: Lane<'a, C>>(
    leader: &'a C,
    one_key: bool,
    tasks: &mut dyn Iterator<Item = Task<'a, C>>,
) {
    leader.with_lanes(one_key, Schedule(tasks, PhantomData::<L>));
}

struct Schedule<'q, 'a, C, L>(&'q mut dyn Iterator<Item = Task<'a, C>>, PhantomData<L>);

impl<'a, C: Cipher + 'a, L: Lane<'a, C>> LaneJob<'a, C> for Schedule<'_, 'a, C, L> {
    #[inline(always)]
    fn run(self, lanes: &mut impl Lanes<'a, C>) {
        enter!(lanes.isa(), take_turns::<C, L, _>(lanes, self.0));
    }
}

#[inline(always)]
fn take_turns<'a, C: 'a, L: Lane<'a, C>, S: Lanes<'a, C>>(
    lanes: &mut S,
    tasks: &mut dyn Iterator<Item = Task<'a, C>>,
) {
    let isa = lanes.isa().narrow();
    let mut chains = [const { None::<(L, &C)> }; MAX_LANES];
    let mut blocks = Secret::<[[u8; 16]; MAX_LANES]>::default();
    let blocks: &mut [Block; MAX_LANES] = Array::cast_slice_from_core_mut(&mut *blocks)
        .try_into()
        .expect("the lengths are equal");

    let (mut busy, mut drained) = (0, false);
    while !drained || busy > S::TOO_FEW {
        let mut refilled = false;
        for step in 0..S::COUNT * lanes.turns_at_a_time() {
            let lane = step % S::COUNT;
            let slot = &mut chains[lane];
            let mut pending = match slot {
                Some((chain, _)) => frame!(isa, chain.advance(isa, isa.load_block(&blocks[lane]))),
                None => None,
            };
            if pending.is_none() {
                busy -= usize::from(slot.take().is_some());
                if drained {
                    continue;
                }
                pending = frame!(isa, refill(lanes, lane, slot, tasks));
                (drained, refilled) = (pending.is_none(), true);
                busy += usize::from(!drained);
            }
            if let Some(block) = pending {
                blocks[lane] = isa.to_block(lanes.encrypt_early(lane, block));
            }
        }
        if busy > 0 {
            lanes.encrypt_together(blocks);
        }
        if let Some(chain) = lanes.in_registers()
            && busy == S::COUNT
            && !refilled
        {
            take_stretch(lanes.isa(), chain, &mut chains[..S::COUNT], blocks);
        }
    }

    for (slot, block) in chains.iter_mut().zip(blocks) {
        if let Some((mut chain, key)) = slot.take()
            && let Some(pending) = chain.advance(isa, isa.load_block(block))
        {
            chain.finish_alone(key, &isa.to_block(pending));
        }
    }
}

/// Takes all the plain turns that every lane has ahead, if they are enough. No lane may be idle.
#[inline(always)]
fn take_stretch<'a, C, L: Lane<'a, C>, I: Isa>(
    isa: I,
    chain: impl Chain<I::V, 8>,
    chains: &mut [Slot<'a, C, L>],
    blocks: &mut [Block; MAX_LANES],
) {
    let mut turns = usize::MAX;
    for slot in &*chains {
        turns = turns.min(slot.as_ref().map_or(0, |(lane, _)| lane.plain_turns()));
    }
    if turns < SHORTEST_STRETCH {
        return;
    }
    outline!(isa, {
        let mut stretches: [L::Stretch; MAX_LANES] = Default::default();
        // Written out, so that LLVM sees that all have one length and drops the loop's checks.
        unroll_rounds!(for lane in 0..(8 * I::BLOCKS) {
            let (chain, _) = chains[lane].as_mut().expect("an idle lane has no turns");
            stretches[lane] = chain.skip(turns);
        });
        let encrypted = L::stretch(
            isa,
            chain,
            registers::load(isa, blocks),
            &mut stretches,
            turns,
        );
        registers::store(isa, encrypted, blocks);
    });
}

/// Starts the next chain that `lanes` can run in `lane`, and returns its first block.
#[inline(always)]
fn refill<'a, C: 'a, L: Lane<'a, C>, S: Lanes<'a, C>>(
    lanes: &mut S,
    lane: usize,
    slot: &mut Slot<'a, C, L>,
    tasks: &mut dyn Iterator<Item = Task<'a, C>>,
) -> Option<Narrow<S::Isa>> {
    let isa = lanes.isa().narrow();
    loop {
        let task = tasks.next()?;
        let key = &task.key.cipher;
        let Some((chain, pending)) = L::start(isa, task) else {
            continue;
        };
        if lanes.admit(lane, key) {
            *slot = Some((chain, key));
            return Some(pending);
        }
        chain.finish_alone(key, &isa.to_block(pending));
    }
}
