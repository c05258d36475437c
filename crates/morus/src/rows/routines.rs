//! Rows in integers, with routines in assembly for the runs of updates.

use super::Rows;
use aead::inout::InOutBuf;
use bitlane_simd::{Block, Routines};
use bitlane_support::authenticated::Call;

/// The rows `W`, which have `ROW` bytes.
#[derive(Clone, Copy)]
pub struct WithRoutines<W, R, const ROW: usize>(pub W, pub R);

impl<W: Rows, R: Routines, const ROW: usize> WithRoutines<W, R, ROW> {
    #[inline(always)]
    fn bytes_of(self, row: W::Row) -> [u8; ROW] {
        const { assert!(ROW == 16 * W::BLOCKS) };
        let mut bytes = [0; ROW];
        self.store(row, Block::slice_as_chunks_mut(&mut bytes).0);
        bytes
    }

    /// Has `routine` advance the state as bytes.
    #[inline(always)]
    fn advance(self, s: &mut [W::Row; 5], routine: impl FnOnce(&mut [[u8; ROW]; 5])) -> bool {
        let mut state = [[0; ROW]; 5];
        for (bytes, row) in state.iter_mut().zip(&*s) {
            *bytes = self.bytes_of(*row);
        }
        routine(&mut state);
        for (row, bytes) in s.iter_mut().zip(&state) {
            *row = self.load(Block::slice_as_chunks(bytes).0);
        }
        true
    }
}

impl<W: Rows, R: Routines, const ROW: usize> Rows for WithRoutines<W, R, ROW> {
    type Row = W::Row;
    const BLOCKS: usize = W::BLOCKS;

    #[inline(always)]
    fn fused_repeat(self, s: &mut [W::Row; 5], m: W::Row, times: usize) -> bool {
        let m = &self.bytes_of(m);
        self.advance(s, |state| self.1.morus_repeat(state, m, times))
    }

    #[inline(always)]
    fn fused_absorb(self, s: &mut [W::Row; 5], whole: &[u8]) -> bool {
        whole.is_empty() || self.advance(s, |state| self.1.morus_absorb(state, whole))
    }

    #[inline(always)]
    fn fused_crypt(self, s: &mut [W::Row; 5], call: Call, whole: InOutBuf<u8>) -> bool {
        whole.is_empty()
            || self.advance(s, |state| match call {
                Call::Seal => self.1.morus_encrypt(state, whole),
                Call::Open => self.1.morus_decrypt(state, whole),
            })
    }

    #[inline(always)]
    fn run(self, update: impl FnOnce()) {
        self.0.run(update);
    }

    #[inline(always)]
    fn load(self, blocks: &[Block]) -> W::Row {
        self.0.load(blocks)
    }

    #[inline(always)]
    fn store(self, row: W::Row, blocks: &mut [Block]) {
        self.0.store(row, blocks);
    }

    #[inline(always)]
    fn rotl<const IF_32: i32, const IF_64: i32>(self, row: W::Row) -> W::Row {
        self.0.rotl::<IF_32, IF_64>(row)
    }

    #[inline(always)]
    fn rotate_row(self, row: W::Row, places: usize) -> W::Row {
        self.0.rotate_row(row, places)
    }
}
