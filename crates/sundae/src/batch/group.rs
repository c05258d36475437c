//! The chains of a group of messages, a message to a lane. In a *step*, every lane encrypts a block.

use crate::key::SundaeKey;
use crate::mode::{self, Message};
use crate::runner::Runner;
use aead::{Result, inout::InOutBuf};
use bitlane_simd::{Block, Block128, Portable, outline, prefetch};
use bitlane_support::seam::{Capacity, LaneBlocks, Lanes, Lockstep128, MAX_LANES};
use bitlane_support::{authenticated::Call, secret::Secret, verdict::release};
use core::ops::Deref;

/// The key and the text of each message of the next group.
pub type Upcoming<'a, C> = &'a [Option<(&'a SundaeKey<C>, &'a [u8])>];

/// Where the tag and the result of a message go.
pub type Outputs<'a> = (&'a mut Block, &'a mut Result<()>);

/// Messages of any member over the cipher `C`, each in place.
pub struct Group<'a, C> {
    /// The key whose backend runs the lanes.
    leader: &'a C,
    capacity: Capacity,
    count: usize,
    keys: [&'a C; MAX_LANES],
    messages: Secret<[Message<'a>; MAX_LANES]>,
    outputs: [Option<Outputs<'a>>; MAX_LANES],
    blocks: Secret<[LaneBlocks; 2]>,
}

impl<'a, C: Lockstep128> Group<'a, C> {
    pub fn new(leader: &'a C, capacity: Capacity) -> Self {
        Self {
            leader,
            capacity,
            count: 0,
            keys: [leader; MAX_LANES],
            messages: Secret::new(core::array::from_fn(|_| Message::empty())),
            outputs: Default::default(),
            blocks: Secret::new([[Block128::ZERO; MAX_LANES]; 2]),
        }
    }

    /// Gives the next lane to a message.
    #[inline(always)]
    pub fn push(&mut self, key: &'a C, message: Message<'a>, outputs: Outputs<'a>) {
        let lane = self.count;
        (self.keys[lane], self.messages[lane], self.outputs[lane]) = (key, message, Some(outputs));
        self.count = lane + 1;
    }

    /// Seals or opens the messages, and leaves the group empty.
    #[inline(never)]
    pub fn run(&mut self, call: Call, one_key: bool, upcoming: Upcoming<'_, C>) {
        let count = core::mem::take(&mut self.count).min(MAX_LANES);
        let (keys, messages) = (&self.keys, &mut self.messages[..count]);
        let own_keys = (!one_key).then_some(keys);
        let (blocks, capacity) = (&mut *self.blocks, self.capacity);
        self.leader.with_lanes(own_keys, &mut |lanes| {
            let ([x, v], messages) = (&mut *blocks, &mut *messages);
            outline!(Portable, callee_stack: 1536, {
                        let mut runner = InLanes {
                            lanes,
                            capacity,
                            keys: &keys[..count],
                            x,
                            v,
                            upcoming,
                        };
                        match call {
                            Call::Seal => mode::seal(&mut runner, messages),
                            Call::Open => mode::open(&mut runner, messages),
                        }
                        runner.prefetch(MAX_LANES);
            });
        });
        for (m, (tag, result)) in messages.iter_mut().zip(self.outputs.iter_mut().flatten()) {
            **result = match call {
                Call::Seal => {
                    **tag = m.tag.into();
                    Ok(())
                }
                Call::Open => release(m.is_authentic(), m.text.get_out()),
            };
        }
    }
}

/// The runner for a group.
struct InLanes<'a, C> {
    lanes: &'a dyn Lanes,
    capacity: Capacity,
    /// One for each lane that is in use.
    keys: &'a [&'a C],
    /// The blocks that are to be encrypted next.
    x: &'a mut LaneBlocks,
    /// Their encryptions.
    v: &'a mut LaneBlocks,
    upcoming: Upcoming<'a, C>,
}

impl<C: Lockstep128> InLanes<'_, C> {
    /// Prefetches `count` messages of the next group. Thousands of keys do not fit the caches, and
    /// fetching a whole group's at once would stall the core.
    #[inline(never)]
    fn prefetch(&mut self, count: usize) {
        for _ in 0..count {
            let Some(&Some((key, text))) = self.upcoming.split_off_first() else {
                return;
            };
            key.cipher.prefetch();
            prefetch(&key.first_blocks);
            // The hardware prefetcher fetches the rest of a longer text.
            prefetch(&text[..text.len().min(256)]);
        }
    }

    /// `V = E(X)` in every lane.
    #[inline(always)]
    fn step(&mut self) {
        if !self.upcoming.is_empty() {
            self.prefetch(2);
        }
        self.lanes.encrypt(self.x, self.v);
    }

    /// Gives a lane to each chain. Returns the lengths of the shortest string and of the longest,
    /// where an idle lane has an empty one.
    #[inline(always)]
    fn start<S: Deref<Target = [Block]>>(
        &mut self,
        inputs: impl Iterator<Item = (Block128, S)>,
        strings: &mut [S; MAX_LANES],
    ) -> [usize; 2] {
        let all_in_use = self.keys.len() == self.capacity.lanes;
        let (mut shortest, mut longest) = (if all_in_use { usize::MAX } else { 0 }, 0);
        for (lane, (x, string)) in inputs.enumerate() {
            (shortest, longest) = (shortest.min(string.len()), longest.max(string.len()));
            (self.x[lane], strings[lane]) = (x, string);
        }
        [shortest, longest]
    }

    /// Takes each chain from block number `done` to the end of its string, and returns each `V`.
    ///
    /// `link(string, i, V)` takes block `i` and gives the next `X`. A lane that has ended keeps its
    /// `X`, and so its `V`. The last few lanes go on by `alone(key, string, i, X)`, which gives `V`.
    #[inline(never)]
    fn finish<S: Deref<Target = [Block]>>(
        &mut self,
        strings: &mut [S; MAX_LANES],
        [mut done, longest]: [usize; 2],
        link: impl Fn(&mut S, usize, Block128) -> Block128,
        alone: impl Fn(&C, &mut S, usize, Block128) -> Block128,
    ) -> &[Block128] {
        let strings = &mut strings[..self.keys.len()];
        loop {
            self.step();
            if done == longest {
                return self.v;
            }
            let mut busy = 0;
            for ((string, x), &v) in strings.iter_mut().zip(&mut *self.x).zip(&*self.v) {
                if done < string.len() {
                    *x = link(string, done, v);
                    busy += 1;
                }
            }
            done += 1;
            if busy <= self.capacity.too_few {
                break;
            }
        }
        for (lane, string) in strings.iter_mut().enumerate() {
            if done <= string.len() {
                self.v[lane] = alone(self.keys[lane], string, done, self.x[lane]);
            }
        }
        self.v
    }

    #[inline(always)]
    fn run_cbc_mac(
        &mut self,
        strings: &mut [&[Block]; MAX_LANES],
        lengths: [usize; 2],
    ) -> &[Block128] {
        let [shortest, _] = lengths;
        if shortest > 0 {
            self.lanes.cbc_mac(self.x, strings, shortest);
        }
        self.finish(
            strings,
            lengths,
            |string, i, v| v ^ string[i].into(),
            |key, string, i, x| key.cbc_mac(x, &string[i..]),
        )
    }

    #[inline(always)]
    fn run_ofb(
        &mut self,
        strings: &mut [&mut [Block]; MAX_LANES],
        lengths: [usize; 2],
    ) -> &[Block128] {
        let [shortest, _] = lengths;
        if shortest > 0 {
            self.lanes.ofb(self.x, strings, shortest);
        }
        self.finish(
            strings,
            lengths,
            |string, i, v| {
                string[i] = (v ^ string[i].into()).into();
                v
            },
            |key, string, i, x| key.ofb(x, (&mut string[i..]).into()),
        )
    }
}

impl<C: Lockstep128> Runner for InLanes<'_, C> {
    #[inline(always)]
    fn encrypt(&mut self, inputs: impl Iterator<Item = Block128>) -> &[Block128] {
        for (input, x) in inputs.zip(&mut *self.x) {
            *x = input;
        }
        self.step();
        self.v
    }

    #[inline(always)]
    fn cbc_mac<'a>(
        &mut self,
        inputs: impl Iterator<Item = (Block128, &'a [Block])>,
    ) -> &[Block128] {
        let mut strings = [&[][..]; MAX_LANES];
        let lengths = self.start(inputs, &mut strings);
        self.run_cbc_mac(&mut strings, lengths)
    }

    #[inline(always)]
    fn ofb<'a>(
        &mut self,
        inputs: impl Iterator<Item = (Block128, InOutBuf<'a, 'a, Block>)>,
    ) -> &[Block128] {
        let mut strings = core::array::from_fn(|_| &mut [][..]);
        let inputs = inputs.map(|(iv, in_place)| (iv, in_place.into_out()));
        let lengths = self.start(inputs, &mut strings);
        self.run_ofb(&mut strings, lengths)
    }
}
