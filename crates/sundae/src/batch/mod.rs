//! Many messages at once: sorted by length, and then a group at a time, a message to a lane.

mod group;
mod order;

use crate::key::{Cipher, Member};
use crate::mode::Message;
use aead::{AeadInOut, consts::U16};
use bitlane_simd::{guard::Stack, prefetch};
use bitlane_support::authenticated::Call;
use bitlane_support::batch::{BatchMessage, one_by_one, run_alone};
use bitlane_support::seam::{Lockstep128, MAX_LANES};
use group::Group;
use order::WINDOW;

/// The sorted window and a group, which are mostly pointers.
pub const STACK: Stack = Stack {
    vectors: 1024,
    integers: 10240,
    small_core: 1024 * size_of::<usize>(),
};

/// Fewer messages are faster one at a time.
pub const FEWEST: usize = 4;

/// Seals or opens every message, and fills one that is not authentic with zeros.
/// `core_of` looks inside the public type.
#[inline(always)]
pub fn run<A: AeadInOut<TagSize = U16>, C: Cipher, N>(
    call: Call,
    messages: &mut [BatchMessage<'_, A>],
    core_of: impl Fn(&A) -> &Member<C, N>,
) {
    for window in messages.chunks_mut(WINDOW) {
        let first = window[0].cipher;
        let one_key = window.iter().all(|m| core::ptr::eq(m.cipher, first));
        let leader = &core_of(first).key.cipher;
        let Some(capacity) = leader.capacity(one_key).filter(|_| window.len() >= FEWEST) else {
            one_by_one(call, window);
            continue;
        };

        let (count, mut sorted) = (window.len(), [const { None }; WINDOW]);
        order::longest_first(window, encryptions, &mut sorted);
        let mut waiting = &mut sorted[..count];
        let mut group = Group::new(leader, capacity);
        // A single open runs its two chains at once, so lanes need twice as many messages to win.
        let too_few = if call == Call::Open {
            2 * capacity.too_few
        } else {
            capacity.too_few
        };
        while waiting.len() > too_few {
            let members;
            (members, waiting) = waiting.split_at_mut(capacity.lanes.min(waiting.len()));
            for m in members.iter_mut().filter_map(Option::take) {
                let key = &core_of(m.cipher).key;
                if key.cipher.capacity(one_key).is_none() {
                    run_alone(call, m);
                    continue;
                }
                let input = key.input(m.nonce, m.associated_data, (&mut *m.buffer).into());
                let message = Message::new(input, (*m.tag).into());
                group.push(&key.cipher, message, (m.tag, &mut m.result));
            }

            let mut upcoming = [const { None }; MAX_LANES];
            for (hint, m) in upcoming[..capacity.lanes]
                .iter_mut()
                .zip(waiting.iter().flatten())
            {
                prefetch(&m.tag[0]);
                *hint = Some((&core_of(m.cipher).key, &*m.buffer));
            }
            group.run(
                call,
                one_key,
                &upcoming[..capacity.lanes.min(waiting.len())],
            );
        }
        waiting
            .iter_mut()
            .flatten()
            .for_each(|m| run_alone(call, m));
    }
}

/// About how many encryptions a message takes.
#[inline(always)]
fn encryptions<A: AeadInOut>(m: &BatchMessage<'_, A>) -> usize {
    let header_len = m.nonce.len() + m.associated_data.len();
    header_len.saturating_sub(1) / 16 + 2 * m.buffer.len().div_ceil(16)
}
