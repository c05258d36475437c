//! One run of some calls under one set of secrets, and the comparison of such runs.

use alloc::{boxed::Box, collections::BTreeSet, format, vec::Vec};
use core::hint::black_box;
use core::ops::Range;

use super::registers::Registers;
use crate::{Algorithm, Input, arena::Arena, noise};

/// The words of stack that are painted before a call.
const ROOM: usize = if bitlane_simd::SMALL_CORE {
    16 << 10
} else {
    64 << 10
} / size_of::<usize>();
const PAINT: usize = usize::from_ne_bytes([0xa5; _]);

/// With three sets, a secret byte passes for one of 5000 public ones once in 3000 times.
const SETS: usize = 3;

/// Where a call must leave no secret.
#[derive(Clone, Copy, PartialEq)]
pub enum Clean {
    /// Key set-up and calls on a message promise both.
    StackAndRegisters,
    /// A block cipher's calls promise only this.
    Stack,
}

/// What one call left, as places in [`Run::left`].
struct Snapshot {
    call: &'static str,
    /// From the top down.
    stack: Range<usize>,
    registers: Range<usize>,
}

/// Hands out secrets, and keeps what the calls on them leave behind.
///
/// Its methods are never inlined, so that what they compute is in no register that a call could save.
/// Its vectors never grow, since the arena is rewound around them.
pub struct Run {
    seed: u64,
    left: Vec<u8>,
    snapshots: Vec<Snapshot>,
    public: Vec<u8>,
    registers: Box<Registers>,
}

impl Run {
    /// Room for any scenario.
    pub fn new() -> Self {
        Self {
            seed: 0,
            left: Vec::with_capacity(4 << 20),
            snapshots: Vec::with_capacity(1024),
            public: Vec::with_capacity(1 << 20),
            registers: Box::new(Registers::ZERO),
        }
    }

    /// Fills `bytes` with a secret, which is another in each run.
    #[inline(never)]
    pub fn hide(&mut self, bytes: &mut [u8]) {
        self.seed += 1;
        noise(self.seed << 32)(bytes);
    }

    /// An input whose key and message are secret. The rest is the same in each run.
    #[inline(never)]
    pub fn input(&mut self, algorithm: &Algorithm, ad_len: usize, len: usize) -> Input {
        let mut input = algorithm.input(ad_len, len);
        self.hide(&mut input.key);
        self.hide(&mut input.message);
        input
    }

    /// Allows calls to leave copies of `bytes`.
    #[inline(never)]
    pub fn publish(&mut self, bytes: &[u8]) {
        assert!(bytes.len() <= self.public.spare_capacity_mut().len());
        self.public.extend_from_slice(bytes);
    }

    /// Paints the stack, runs `work`, and keeps what is then there.
    #[inline(never)]
    pub fn watch(&mut self, call: &'static str, clean: Clean, work: &mut dyn FnMut()) {
        self.prepare();

        // From here until the copy is made, nothing but `work` may call a function.
        let top = below_this_frame();
        let mut depth = 0;
        while depth < ROOM {
            depth += 1;
            // SAFETY: this is unused stack, and no signal or interrupt comes.
            unsafe { top.wrapping_sub(depth).write_volatile(PAINT) };
        }
        black_box(work)();
        self.registers.save();
        // SAFETY: as above. Rust has no defined way to look at dead stack; a volatile load gives what is there.
        let read = |depth| unsafe { top.wrapping_sub(depth).read_volatile() };
        let mut deepest = ROOM;
        while deepest > 0 && read(deepest) == PAINT {
            deepest -= 1;
        }
        let start = self.left.len();
        let copy = self.left.as_mut_ptr().wrapping_add(start).cast::<usize>();
        depth = 0;
        while depth < deepest {
            // SAFETY: the capacity was checked above.
            unsafe { copy.add(depth).write_unaligned(read(depth + 1)) };
            depth += 1;
        }

        assert!(
            deepest < ROOM * 3 / 4,
            "{call} may have gone past the paint"
        );
        let middle = start + deepest * size_of::<usize>();
        // SAFETY: the loop has written so much.
        unsafe { self.left.set_len(middle) };
        if clean == Clean::StackAndRegisters {
            self.left.extend_from_slice(&self.registers.0);
        }
        let (stack, registers) = (start..middle, middle..self.left.len());
        self.snapshots.push(Snapshot {
            call,
            stack,
            registers,
        });
    }

    #[inline(never)]
    fn prepare(&mut self) {
        assert!(
            self.left.spare_capacity_mut().len()
                >= ROOM * size_of::<usize>() + size_of::<Registers>()
        );
        assert!(self.snapshots.len() < self.snapshots.capacity());
        self.registers.0.fill(0);
    }

    /// Runs `scenario` under each set of secrets, and reports each call that left something which differs
    /// between the sets and is not public. `report` must keep nothing that it allocates.
    pub(super) fn compare(
        &mut self,
        arena: &Arena,
        scenario: &dyn Fn(&mut Self),
        report: &mut dyn FnMut(&str),
    ) {
        self.left.clear();
        self.snapshots.clear();
        self.public.clear();
        self.seed = 0;
        while self.next_set() {
            // SAFETY: a scenario can keep nothing but through `self`, whose vectors do not grow.
            unsafe { arena.rewinding(|| black_box(scenario)(self)) };
        }
        // SAFETY: the callers in this module only print a finding or read it.
        unsafe { arena.rewinding(|| self.find_secrets(report)) };
    }

    fn find_secrets(&self, report: &mut dyn FnMut(&str)) {
        let (calls, public_len) = (self.snapshots.len() / SETS, self.public.len() / SETS);
        assert!(calls > 0, "nothing was watched");
        let mut public = None;
        for call in 0..calls {
            let runs: [_; SETS] = core::array::from_fn(|set| &self.snapshots[set * calls + call]);
            let places = [
                (
                    "bytes down the stack",
                    runs.map(|run| &self.left[run.stack.clone()]),
                ),
                (
                    "bytes into the registers",
                    runs.map(|run| &self.left[run.registers.clone()]),
                ),
            ];
            for (place, left) in places {
                if left.iter().all(|bytes| *bytes == left[0]) {
                    continue;
                }
                let public: &BTreeSet<_> = public.get_or_insert_with(|| {
                    columns(core::array::from_fn(|set| {
                        &self.public[set * public_len..][..public_len]
                    }))
                    .collect()
                });
                let is_secret =
                    |column: &[u8; SETS]| *column != [column[0]; SETS] && !public.contains(column);
                let secret = columns(left)
                    .enumerate()
                    .filter(|(_, column)| is_secret(column));
                let offsets: Vec<_> = secret.map(|(offset, _)| offset).collect();
                if let [first, ..] = offsets[..] {
                    let (name, count, last) =
                        (runs[0].call, offsets.len(), offsets[offsets.len() - 1]);
                    report(&format!(
                        "{name} left {count} secret bytes, {first} to {last} {place}"
                    ));
                }
            }
        }
    }

    /// Moves on to the next set of secrets, if there is one.
    #[inline(never)]
    fn next_set(&mut self) -> bool {
        let set = (self.seed >> 16) + 1;
        self.seed = set << 16;
        set <= SETS as u64
    }
}

impl Default for Run {
    fn default() -> Self {
        Self::new()
    }
}

/// The bytes that the runs have at each offset. A run that went less deep left paint.
fn columns(runs: [&[u8]; SETS]) -> impl Iterator<Item = [u8; SETS]> {
    let longest = runs.iter().map(|run| run.len()).max().unwrap_or(0);
    (0..longest).map(move |at| runs.map(|run| run.get(at).copied().unwrap_or(PAINT as u8)))
}

/// An address within a few words below the caller's frame.
#[inline(never)]
fn below_this_frame() -> *mut usize {
    let mut local = 0usize;
    core::ptr::with_exposed_provenance_mut(
        black_box(&raw mut local).expose_provenance() + size_of::<usize>(),
    )
}
