//! Shows that each peer computes the bytes that we do, by running the very jobs that are timed.

use crate::Subject;

/// Enough to reach each library's code for short messages, for partial blocks and for its widest loop.
pub const LENGTHS: [usize; 5] = [16, 64, 512, 1500, 16 << 10];

/// Compares each peer's subject with ours on the default backend, at each length that it takes.
/// Key set-up has no result, but every other job of the peer starts with it.
pub fn check(subjects: &[Subject], lengths: &[usize]) -> Result<(), String> {
    for peer in subjects.iter().filter(|s| s.backend().is_none()) {
        let is_ours = |s: &&Subject| s.is_default() && s.does_the_work_of(peer);
        let ours = subjects.iter().find(is_ours);
        let ours = ours.ok_or(format!("no subject of ours does the work of {peer}"))?;
        for &length in lengths {
            if peer.has_length() && peer.takes(length) {
                compare(ours, peer, length)?;
            }
        }
    }
    Ok(())
}

fn compare(ours: &Subject, peer: &Subject, length: usize) -> Result<(), String> {
    // A second call shows that the first left the right state. aws-lc-rs cannot resume a keystream
    // within a block.
    let ends_within_block = peer.operation == "ctr" && !length.is_multiple_of(16);
    let calls = if ends_within_block { 1 } else { 2 };
    let (mut our_job, mut their_job) = (ours.job(length), peer.job(length));
    for call in 1..=calls {
        let expected = our_job.result().ok_or(format!("{ours} has no result"))?;
        if their_job.result() != Some(expected) {
            return Err(format!(
                "{peer} differs from {ours} in call {call} on {length} bytes"
            ));
        }
    }
    Ok(())
}
