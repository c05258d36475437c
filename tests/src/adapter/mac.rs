//! MACs, through `digest::Mac`. Each call works on a clone of the key object.

use alloc::vec::Vec;

use bitlane::digest::{self, FixedOutputReset, MacError, typenum::Unsigned};

use super::data::Placed;
use super::{View, adapter, array};
use crate::Shape;
use crate::residue::{self, Run};

/// What a key object is given before the message, on the routes that reset.
const EARLIER_MESSAGE: [u8; 203] = [0x5a; 203];

/// One way to get a tag.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "named after the methods")]
pub enum Route {
    Finalize,
    FinalizeFixed,
    AfterReset,
    AfterFinalizeReset,
    AfterVerifyReset,
}

impl Route {
    /// Every route.
    pub const ALL: [Self; 5] = [
        Self::Finalize,
        Self::FinalizeFixed,
        Self::AfterReset,
        Self::AfterFinalizeReset,
        Self::AfterVerifyReset,
    ];
}

/// One way to check a tag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "named after the methods")]
pub enum Check {
    Verify,
    VerifyReset,
    Slice,
    SliceReset,
    TruncatedLeft,
    TruncatedRight,
}

impl Check {
    /// Every check. The first two take only tags of the right length.
    pub const ALL: [Self; 6] = [
        Self::Verify,
        Self::VerifyReset,
        Self::Slice,
        Self::SliceReset,
        Self::TruncatedLeft,
        Self::TruncatedRight,
    ];
}

/// The operations of a MAC. A message comes in pieces, one for each update.
pub trait Mac {
    /// The bytes in a tag.
    fn tag_len(&self) -> usize;
    /// Writes the tag of a message.
    fn tag_into(&self, route: Route, pieces: &[&[u8]], tag: &mut [u8]);
    /// Checks the tag of a message.
    fn verify(&self, check: Check, pieces: &[&[u8]], tag: &[u8]) -> Result<(), MacError>;
    /// Makes each call by itself, for the check of the stack.
    fn watch(&self, run: &mut Run, message: &[u8]);
}

impl dyn Mac + '_ {
    /// The tag of a message in pieces.
    pub fn tag_pieces(&self, route: Route, pieces: &[&[u8]]) -> Vec<u8> {
        let mut tag = vec![0; self.tag_len()];
        self.tag_into(route, pieces, &mut tag);
        tag
    }

    /// The tag of a message that lies `offset` bytes off alignment.
    pub fn tag(&self, route: Route, message: &[u8], offset: usize) -> Vec<u8> {
        self.tag_pieces(route, &[Placed::new(message, offset).bytes()])
    }
}

adapter! {
    /// A MAC that can be reset.
    Tagging: [digest::Mac + FixedOutputReset],
    Shape::Mac { tag: T::OutputSize::USIZE },
    View::Mac
}

fn feed(mac: &mut impl digest::Mac, pieces: &[&[u8]]) {
    for piece in pieces {
        mac.update(piece);
    }
}

impl<T: digest::Mac + FixedOutputReset + Clone> Mac for Tagging<T> {
    fn tag_len(&self) -> usize {
        T::OutputSize::USIZE
    }

    fn watch(&self, run: &mut Run, message: &[u8]) {
        residue::mac(run, &self.0, message);
    }

    fn tag_into(&self, route: Route, pieces: &[&[u8]], tag: &mut [u8]) {
        let mut mac = self.0.clone();
        if !matches!(route, Route::Finalize | Route::FinalizeFixed) {
            feed(&mut mac, &[&EARLIER_MESSAGE]);
        }
        match route {
            Route::Finalize | Route::FinalizeFixed => {}
            Route::AfterReset => digest::Mac::reset(&mut mac),
            Route::AfterFinalizeReset => drop(mac.finalize_reset()),
            Route::AfterVerifyReset => assert!(mac.verify_slice_reset(&[]).is_err()),
        }
        feed(&mut mac, pieces);
        tag.copy_from_slice(&match route {
            Route::FinalizeFixed => mac.finalize_fixed(),
            _ => mac.finalize().into_bytes(),
        });
    }

    fn verify(&self, check: Check, pieces: &[&[u8]], tag: &[u8]) -> Result<(), MacError> {
        let mut mac = self.0.clone();
        feed(&mut mac, pieces);
        match check {
            Check::Verify => mac.verify(array(tag)),
            Check::VerifyReset => mac.verify_reset(array(tag)),
            Check::Slice => mac.verify_slice(tag),
            Check::SliceReset => mac.verify_slice_reset(tag),
            Check::TruncatedLeft => mac.verify_truncated_left(tag),
            Check::TruncatedRight => mac.verify_truncated_right(tag),
        }
    }
}
