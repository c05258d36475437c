//! Many messages at once: sorted by length, and then a group at a time, a message to a lane.

mod group;
mod order;

use crate::key::SundaeKey;
use crate::mode::Message;
use aead::{AeadInOut, consts::U16};
use bitlane_simd::prefetch;
use bitlane_support::seam::{Lockstep128, MAX_LANES};
use bitlane_support::{authenticated::Call, batch::BatchMessage};
use group::Group;
use order::WINDOW;

/// Fewer messages are faster one at a time.
const FEWEST: usize = 4;

/// Seals or opens every message, and fills one that is not authentic with zeros.
/// `key_of` looks inside the public type.
#[inline(never)]
pub fn run<A: AeadInOut<TagSize = U16>, C: Lockstep128>(
    call: Call,
    messages: &mut [BatchMessage<'_, A>],
    key_of: impl Fn(&A) -> &SundaeKey<C>,
) {
    for window in messages.chunks_mut(WINDOW) {
        let first = window[0].cipher;
        let one_key = window.iter().all(|m| core::ptr::eq(m.cipher, first));
        let leader = &key_of(first).cipher;
        let Some(capacity) = leader.capacity(one_key).filter(|_| window.len() >= FEWEST) else {
            window.iter_mut().for_each(|m| run_alone(call, m));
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
                let key = key_of(m.cipher);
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
                *hint = Some((key_of(m.cipher), &*m.buffer));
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

#[inline(never)]
fn run_alone<A: AeadInOut>(call: Call, m: &mut BatchMessage<'_, A>) {
    let (ad, buffer) = (m.associated_data, (&mut *m.buffer).into());
    m.result = match call {
        Call::Seal => {
            let tag = m.cipher.encrypt_inout_detached(m.nonce, ad, buffer);
            tag.map(|tag| *m.tag = tag)
        }
        Call::Open => m.cipher.decrypt_inout_detached(m.nonce, ad, buffer, m.tag),
    };
}
