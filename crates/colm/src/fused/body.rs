//! The work that the pipeline begins and the inlined steps end.

use super::rounds::AesKey;
use crate::mode::State;
use bitlane_simd::Cursors;
use core::marker::PhantomData;

/// Body blocks that are still to be sealed or opened, with the tags that fall after any of them.
pub struct Body<'a, 'd, D> {
    pub aes: &'a AesKey,
    pub state: &'a mut State,
    pub data: &'a mut Cursors<'d>,
    pub blocks: usize,
    pub direction: PhantomData<D>,
}
