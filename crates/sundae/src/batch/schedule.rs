//! Keeps the lanes full: in each turn every lane encrypts one block, and a lane whose chain has
//! ended takes the next message. Only lengths steer this, and they are public.

use super::Task;
use crate::cipher::{Chain, Cipher, LaneJob, Lanes, MAX_LANES};
use aead::array::Array;
use bitlane_simd::{Block, Isa, Narrow, enter};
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

    /// Takes so many plain turns in all the lanes, which must be busy, with `blocks` in registers.
    fn stretch<I: Isa>(
        isa: I,
        chain: impl Chain<I::V, 8>,
        lanes: &mut [Option<Busy<'a, C, Self>>; MAX_LANES],
        blocks: &mut [Block; MAX_LANES],
        turns: usize,
    );
}

/// A chain and its key.
pub(super) type Busy<'a, C, L> = (L, &'a C);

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
    let mut chains = [const { None::<Busy<'a, C, L>> }; MAX_LANES];
    let mut blocks = Secret::<[[u8; 16]; MAX_LANES]>::default();
    let blocks: &mut [Block; MAX_LANES] = Array::cast_slice_from_core_mut(&mut *blocks)
        .try_into()
        .expect("the lengths are equal");

    // A lane is idle only once the tasks have run out.
    let mut idle = 0;
    while S::COUNT - idle > S::TOO_FEW || idle == 0 {
        let (drained, mut refilled) = (idle > 0, false);
        idle = 0;
        for lane in 0..S::COUNT {
            let mut pending = match &mut chains[lane] {
                Some((chain, _)) => chain.advance(isa, isa.load_block(&blocks[lane])),
                None => None,
            };
            if pending.is_none() {
                (chains[lane], refilled) = (None, true);
                if !drained {
                    pending = refill(lanes, lane, &mut chains[lane], tasks);
                }
            }
            match pending {
                Some(block) => blocks[lane] = isa.to_block(lanes.encrypt_early(lane, block)),
                None => idle += 1,
            }
        }
        if idle < S::COUNT {
            lanes.encrypt_together(blocks);
        }
        if let (Some(registers), false) = (lanes.in_registers(), refilled) {
            let busy = chains[..S::COUNT].iter().flatten();
            let turns = busy.map(|(chain, _)| chain.plain_turns()).min();
            if let Some(turns @ SHORTEST_STRETCH..) = turns {
                L::stretch(lanes.isa(), registers, &mut chains, blocks, turns);
            }
        }
    }

    for (chain, block) in chains.into_iter().zip(blocks) {
        if let Some((mut chain, key)) = chain
            && let Some(pending) = chain.advance(isa, isa.load_block(block))
        {
            chain.finish_alone(key, &isa.to_block(pending));
        }
    }
}

/// Starts the next chain that `lanes` can run in `lane`, and returns its first block.
#[inline(always)]
fn refill<'a, C: 'a, L: Lane<'a, C>, S: Lanes<'a, C>>(
    lanes: &mut S,
    lane: usize,
    slot: &mut Option<Busy<'a, C, L>>,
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
