//! SUNDAE on a group of messages, whose lanes all take the same string at the same time.

use super::lanes::{Blocks, InRegisters, Lanes, Upcoming};
use super::ragged::{self, Absorb, AddKeystream};
use crate::cipher::{Chain, Cipher, LaneJob, MAX_LANES, Width};
use crate::key::SundaeKey;
use crate::mode::{self, Header};
use aead::Result;
use bitlane_simd::{Block, Isa, Portable, outline};
use bitlane_support::authenticated::Call;
use bitlane_support::secret::Secret;
use bitlane_support::verdict::{release, tags_match};

/// Messages of any member over the cipher `C`. The strings of an idle lane are empty.
pub struct Group<'a, C> {
    call: Call,
    width: Width,
    /// The key whose backend runs the lanes.
    leader: &'a C,
    count: usize,
    /// The lanes that have no header, and so found their first encryption in the key.
    cached: usize,
    keys: [&'a C; MAX_LANES],
    /// What is left of each header after its first block.
    headers: [&'a [u8]; MAX_LANES],
    buffers: [&'a mut [u8]; MAX_LANES],
    outputs: [Option<(&'a mut Block, &'a mut Result<()>)>; MAX_LANES],
    /// The pending blocks of the tags, and their encryptions.
    tags: Secret<[Blocks; 2]>,
    /// The same for the keystreams.
    keystreams: Secret<[Blocks; 2]>,
}

impl<'a, C: Cipher> Group<'a, C> {
    #[inline(always)]
    pub fn new(call: Call, leader: &'a C, width: Width) -> Self {
        Self {
            call,
            width,
            leader,
            count: 0,
            cached: 0,
            keys: [leader; MAX_LANES],
            headers: Default::default(),
            buffers: Default::default(),
            outputs: Default::default(),
            tags: Secret::default(),
            keystreams: Secret::default(),
        }
    }

    /// Gives the next lane to a message.
    #[inline(always)]
    pub fn push(
        &mut self,
        key: &'a SundaeKey<C>,
        header: Header<'a>,
        buffer: &'a mut [u8],
        (tag, result): (&'a mut Block, &'a mut Result<()>),
    ) {
        let lane = self.count;
        let (pending, rest) = mode::begin_header(Portable, &key.first_blocks, header, buffer);
        self.tags[0][lane] = Portable.to_aligned(pending);
        if let Some(first) = mode::without_header(&key.first_blocks, header, buffer) {
            self.tags[1][lane] = *first;
            self.cached += 1;
        }
        self.keystreams[0][lane].0 = tag.0;
        self.keys[lane] = &key.cipher;
        self.headers[lane] = rest;
        self.buffers[lane] = buffer;
        self.outputs[lane] = Some((tag, result));
        self.count = lane + 1;
    }

    /// Seals or opens the messages, and leaves the group empty.
    #[inline(never)]
    pub fn run(&mut self, one_key: bool, upcoming: Upcoming<'_, C>) {
        for idle in self.count..self.width.lanes {
            (self.headers[idle], self.buffers[idle]) = Default::default();
        }
        let keys = self.keys;
        let own_keys = (!one_key).then_some(&keys);
        self.leader.with_lanes(own_keys, Run(self, upcoming));
        (self.count, self.cached) = (0, 0);
    }

    /// The lanes are behind calls, so that this is compiled once for each instruction set.
    #[inline(always)]
    fn seal_or_open<I: Isa>(&mut self, isa: I, lanes: &mut dyn Lanes) {
        outline!(isa, {
            if self.call == Call::Open {
                self.add_keystreams(isa, lanes);
            }
            self.compute_tags(isa, lanes);
            self.write_or_check_tags();
            if self.call == Call::Seal {
                self.add_keystreams(isa, lanes);
            }
        });
    }

    #[inline(always)]
    fn compute_tags<I: Isa>(&mut self, isa: I, lanes: &mut dyn Lanes) {
        let (keys, too_few) = (&self.keys[..self.count], self.width.too_few);
        let mut messages = [&[][..]; MAX_LANES];
        for (message, buffer) in messages.iter_mut().zip(&self.buffers) {
            *message = buffer;
        }
        for strings in [&self.headers, &messages] {
            if strings[..self.count]
                .iter()
                .any(|string| !string.is_empty())
            {
                if self.cached < self.count {
                    lanes.encrypt(&mut self.tags);
                }
                let turn = lanes.absorb(&mut self.tags[1], strings);
                ragged::finish(
                    isa,
                    lanes,
                    keys,
                    too_few,
                    &mut self.tags,
                    Absorb(strings),
                    turn,
                );
            }
        }
        lanes.encrypt(&mut self.tags);
    }

    #[inline(always)]
    fn write_or_check_tags(&mut self) {
        for (lane, (tag, result)) in self.outputs[..self.count].iter_mut().flatten().enumerate() {
            let computed = &self.tags[1][lane % MAX_LANES];
            **result = if self.call == Call::Open {
                release(tags_match(&computed.0, tag), self.buffers[lane])
            } else {
                (tag.0, self.keystreams[0][lane]) = (computed.0, *computed);
                Ok(())
            };
        }
    }

    #[inline(always)]
    fn add_keystreams<I: Isa>(&mut self, isa: I, lanes: &mut dyn Lanes) {
        outline!(isa, {
            let (keys, too_few) = (&self.keys[..self.count], self.width.too_few);
            lanes.encrypt(&mut self.keystreams);
            let turn = lanes.add_keystream(&mut self.keystreams[1], &mut self.buffers);
            let pass = AddKeystream(&mut self.buffers);
            ragged::finish(isa, lanes, keys, too_few, &mut self.keystreams, pass, turn);
        });
    }
}

struct Run<'g, 'a, 'u, C>(&'g mut Group<'a, C>, Upcoming<'u, C>);

impl<C: Cipher> LaneJob for Run<'_, '_, '_, C> {
    #[inline(always)]
    fn run<I: Isa, const N: usize>(self, isa: I, chain: impl Chain<I::V, N>) {
        let Self(group, upcoming) = self;
        debug_assert_eq!(group.width.lanes, N * I::BLOCKS);
        let mut lanes = InRegisters {
            isa,
            chain,
            upcoming,
        };
        group.seal_or_open(isa.narrow(), &mut lanes);
        while lanes.upcoming.prefetch_next() {}
    }
}
