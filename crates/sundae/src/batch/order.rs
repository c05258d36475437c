//! Puts messages of like length side by side. Only lengths steer this, and they are public.
//!
//! A group's lanes idle for the difference between its longest and its shortest message. In sorted
//! order, all those differences add up to about one longest message. Refilling each lane as soon as
//! it is free would do no better: it loses as much at the end of the batch.

use core::cmp::Reverse;

/// The messages that are sorted at a time. Smaller targets have few lanes, and little stack.
pub const WINDOW: usize = if usize::BITS < 64 { 32 } else { 512 };

/// Messages are sorted only into classes, within which their work differs by up to a sixteenth.
const CLASSES_PER_DOUBLING: u32 = 16;

/// Grows with `work`: exactly at first, and then like its logarithm.
#[inline(always)]
const fn class(work: u32) -> usize {
    let shift = (work | CLASSES_PER_DOUBLING).ilog2() - CLASSES_PER_DOUBLING.ilog2();
    (CLASSES_PER_DOUBLING * shift + (work >> shift)) as usize
}

/// A counting sort of `window` into the start of `sorted`, with the most `work` first.
#[inline(always)]
pub fn longest_first<'a, M>(
    window: &'a mut [M],
    work: impl Fn(&M) -> usize,
    sorted: &mut [Option<&'a mut M>; WINDOW],
) {
    if window.is_sorted_by_key(|message| Reverse(work(message))) {
        // Such as frames of one size.
        for (message, place) in window.iter_mut().zip(sorted) {
            *place = Some(message);
        }
        return;
    }
    let mut classes = [0u16; WINDOW];
    let mut places = [0u16; class(u32::MAX) + 1];
    let mut highest = 0;
    for (message, stored) in window.iter().zip(&mut classes) {
        let class = class(work(message).try_into().unwrap_or(u32::MAX));
        *stored = class as u16;
        places[class] += 1;
        highest = highest.max(class);
    }
    let mut taken = 0;
    for place in places[..=highest].iter_mut().rev() {
        (*place, taken) = (taken, taken + *place);
    }
    for (message, &class) in window.iter_mut().zip(&classes) {
        let place = &mut places[usize::from(class)];
        sorted[usize::from(*place)] = Some(message);
        *place += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_message_is_much_longer_than_one_before_it() {
        let mut lengths: [usize; WINDOW] =
            core::array::from_fn(|i| (usize::MAX / (i + 1)) >> (i as u32 % usize::BITS));
        let mut sorted = [const { None }; WINDOW];
        longest_first(&mut lengths, |&len| len, &mut sorted);
        let mut shortest = u64::from(u32::MAX);
        for len in sorted {
            let len = (*len.unwrap() as u64).min(u32::MAX.into());
            assert!(len <= shortest + shortest / u64::from(CLASSES_PER_DOUBLING));
            shortest = shortest.min(len);
        }
    }
}
