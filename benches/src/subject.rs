//! One thing to measure, and the patterns that select it.

use crate::{Job, peers::Peer};
use bitlane::Backend;
use std::fmt;

/// Whose code a subject runs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Implementation {
    /// bitlane's.
    Ours {
        /// The backend that runs.
        backend: Backend,
        /// Whether `KeyInit::new` picks it on this CPU.
        default: bool,
    },
    /// Another library's.
    Peer(Peer),
}

impl fmt::Display for Implementation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Ours { backend, .. } => backend.fmt(f),
            Self::Peer(peer) => peer.name.fmt(f),
        }
    }
}

/// One operation of one implementation, displayed as `algorithm/implementation/operation`.
pub struct Subject {
    /// Such as `deoxys-ii-128`.
    pub algorithm: &'static str,
    /// Whose code runs.
    pub implementation: Implementation,
    /// Such as `seal`.
    pub operation: &'static str,
    /// The size of the struct that holds the expanded key.
    pub key_struct_bytes: usize,
    pub(crate) length_step: Option<usize>,
    pub(crate) job: Box<dyn Fn(usize) -> Job>,
}

impl Subject {
    /// Expands a key and sets up calls on `length` bytes, which the subject must [take](Self::takes).
    pub fn job(&self, length: usize) -> Job {
        assert!(self.takes(length), "{self} cannot take {length} bytes");
        (self.job)(length)
    }

    /// False for key set-up, which ignores the length.
    pub fn has_length(&self) -> bool {
        self.length_step.is_some()
    }

    /// False if the subject needs whole blocks and `length` is not.
    pub fn takes(&self, length: usize) -> bool {
        self.length_step
            .is_none_or(|step| length.is_multiple_of(step))
    }

    /// `None` for a peer.
    pub fn backend(&self) -> Option<Backend> {
        match self.implementation {
            Implementation::Ours { backend, .. } => Some(backend),
            Implementation::Peer(_) => None,
        }
    }

    /// Whether this is ours, on the backend that a user gets.
    pub fn is_default(&self) -> bool {
        matches!(self.implementation, Implementation::Ours { default, .. } if default)
    }

    /// Whether both are the same operation of the same algorithm.
    pub fn does_the_work_of(&self, other: &Self) -> bool {
        (self.algorithm, self.operation) == (other.algorithm, other.operation)
    }

    /// Matches `algorithm/implementation/operation`. Each part lists names with commas, in which
    /// `*` stands for any text; an empty or missing part matches all. `default` names the backend
    /// that a user gets, and `peers` every other library.
    pub fn matches(&self, pattern: &str) -> bool {
        let mut parts = pattern.splitn(3, '/');
        let [algorithm, implementation, operation] = [(); 3].map(|()| parts.next().unwrap_or(""));
        let lists =
            |part: &str, name: &str| part.is_empty() || part.split(',').any(|p| glob(p, name));
        lists(algorithm, self.algorithm)
            && lists(operation, self.operation)
            && (lists(implementation, &self.implementation.to_string())
                || self.is_default() && lists(implementation, "default")
                || self.backend().is_none() && lists(implementation, "peers"))
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (algorithm, operation) = (self.algorithm, self.operation);
        f.pad(&format!("{algorithm}/{}/{operation}", self.implementation))
    }
}

fn glob(pattern: &str, name: &str) -> bool {
    match pattern.split_once('*') {
        None => pattern == name,
        Some((head, tail)) => name
            .strip_prefix(head)
            .is_some_and(|rest| (0..=rest.len()).any(|skip| glob(tail, &rest[skip..]))),
    }
}

/// Reads a number of bytes, such as `1500`, `16K` or `1M`.
pub fn parse_length(text: &str) -> Result<usize, String> {
    let (digits, unit) = [("K", 1 << 10), ("M", 1 << 20)]
        .into_iter()
        .find_map(|(suffix, unit)| Some((text.strip_suffix(suffix)?, unit)))
        .unwrap_or((text, 1));
    let count = digits.parse::<usize>().ok();
    count
        .and_then(|count| count.checked_mul(unit))
        .ok_or_else(|| format!("`{text}` is not a length, such as 1500, 16K or 1M"))
}
