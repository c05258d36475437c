//! The seam: what bitlane's modes ask of SKINNY-128.
//!
//! The rounds take so much longer than a dispatch or a copy that this code is compiled once, for all
//! backends.

use crate::backend::vector_passes::{Pass, WholeBatches};
use crate::backend::{BatchSize, WIDEST_BATCH};
use crate::key::SkinnyKey;
use crate::tweakey::Tweaks;
use bitlane_simd::{
    Backend, Block, Block128, Decrypt, Encrypt, Portable, SMALL_CORE, Selection, outline,
};
use bitlane_support::init::KeyCore;
use bitlane_support::seam::{Decrypt128, Encrypt128, TweakEncrypt128, Tweaked};
use cipher::{InOutBuf, consts::U16, typenum::Unsigned};
use core::slice;

impl<K, const ROUNDS: usize> Encrypt128 for SkinnyKey<U16, K, ROUNDS> {
    #[inline]
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Encrypt>(Tweaks::None, blocks);
    }
}

impl<K, const ROUNDS: usize> Decrypt128 for SkinnyKey<U16, K, ROUNDS> {
    #[inline]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.transform::<Decrypt>(Tweaks::None, blocks);
    }
}

/// The key of SKINNY-128-256 with a tweak.
pub type TweakKey256 = SkinnyKey<U16, U16, 48, true>;

impl TweakEncrypt128 for TweakKey256 {
    fn encrypt_one(&self, tweak: Block128, block: Block128) -> Block128 {
        let mut block = Block::from(block);
        let blocks = slice::from_mut(&mut block).into();
        self.transform::<Encrypt>(Tweaks::Each(&[tweak.into()]), blocks);
        block.into()
    }

    fn sum(&self, tweak: Block128, blocks: &[Block], extra: Option<&mut Tweaked>) -> Block128 {
        self.run_pass(tweak, Pass::Sum(blocks), extra)
    }

    fn keystream(
        &self,
        tweak: Block128,
        input: Block128,
        mut data: InOutBuf<'_, '_, Block>,
        extra: Option<&mut Tweaked>,
    ) {
        let pass = Pass::Keystream(&input.into(), data.reborrow());
        self.run_pass(tweak, pass, extra);
    }
}

/// The blocks in the buffer for the end of a short pass.
const SHORT: usize = if WIDEST_BATCH < 16 { WIDEST_BATCH } else { 16 };

impl TweakKey256 {
    /// Runs `pass` with block `i` under `tweak ^ i`, and encrypts `extra`. Returns the pass's sum, or
    /// zeros for a keystream.
    fn run_pass(
        &self,
        tweak: Block128,
        mut pass: Pass<'_>,
        mut extra: Option<&mut Tweaked>,
    ) -> Block128 {
        outline!(Portable, {
            // A backend with vectors takes all whole batches in one call.
            let whole = pass.len() & !(self.batch() - 1);
            let (mut sum, mut done) = (Block128::ZERO, 0);
            if whole > 0
                && let Some(batches_sum) = self.selection().dispatch(WholeBatches {
                    tweakey: &self.tweakey(Tweaks::Counting(&tweak.into())),
                    pass: &mut pass,
                    count: whole,
                })
            {
                (sum, done) = (batches_sum.into(), whole);
            }

            // Clearing and wiping the large buffers would slow a short message down.
            match pass.len() - done {
                0 => {}
                1..SHORT => sum ^= self.through_buffer::<SHORT>(tweak, &mut pass, done, &mut extra),
                _ => sum ^= self.through_buffer::<WIDEST_BATCH>(tweak, &mut pass, done, &mut extra),
            }
            if let Some(extra) = extra {
                extra.block = self.encrypt_one(extra.tweak, extra.block);
            }
            sum
        })
    }

    /// Runs `pass` from block `done` on, in a buffer of `N` blocks. That must hold a batch, or else all
    /// the blocks and one more. Takes `extra` if it could encrypt that too.
    #[inline(always)]
    fn through_buffer<const N: usize>(
        &self,
        tweak: Block128,
        pass: &mut Pass<'_>,
        mut done: usize,
        extra: &mut Option<&mut Tweaked>,
    ) -> Block128 {
        outline!(Portable, {
            let (mut buffer, mut sum) = ([Block::default(); N], Block128::ZERO);
            while done < pass.len() {
                let len = self.batch().min(pass.len() - done);
                match &pass {
                    Pass::Sum(blocks) => buffer[..len].copy_from_slice(&blocks[done..][..len]),
                    Pass::Keystream(input, _) => buffer[..len].fill(**input),
                }
                // `done + i` is `done ^ i`, since `done` is a multiple of the batch.
                let tweak = tweak ^ Block128::from_be(done as u128);
                // A small core takes tweaked blocks one at a time, so it has no batch to share.
                match extra.take_if(|_| !SMALL_CORE && len < self.sharing_limit()) {
                    Some(extra) => self.encrypt_with_extra::<N>(tweak, &mut buffer[..=len], extra),
                    None => self.transform::<Encrypt>(
                        Tweaks::Counting(&tweak.into()),
                        (&mut buffer[..len]).into(),
                    ),
                }
                for (i, &result) in (done..).zip(&buffer[..len]) {
                    match pass {
                        Pass::Sum(_) => sum ^= result.into(),
                        Pass::Keystream(_, data) => {
                            let output = Block128::from(data.get_in()[i]) ^ result.into();
                            data.get_out()[i] = output.into();
                        }
                    }
                }
                done += len;
            }
            sum
        })
    }

    /// The blocks that a pass takes at a time, which is a power of two.
    fn batch(&self) -> usize {
        self.sharing_limit().max(BatchSize::USIZE)
    }

    /// If a pass's last batch has fewer blocks than this, the extra block is encrypted in it too.
    ///
    /// That batch then needs a tweak for each block, which is slower than tweaks that count. With
    /// more blocks, it is faster to encrypt the extra block alone.
    fn sharing_limit(&self) -> usize {
        match self.selection().backend() {
            Backend::Avx512 => 128,
            Backend::Avx2 => 32,
            _ => 16,
        }
        .min(WIDEST_BATCH)
    }

    /// Encrypts block `i` under `tweak ^ i`. The last of `blocks` is not an input, but a spare place
    /// in which `extra` is encrypted.
    #[inline(always)]
    fn encrypt_with_extra<const N: usize>(
        &self,
        tweak: Block128,
        blocks: &mut [Block],
        extra: &mut Tweaked,
    ) {
        let last = blocks.len() - 1;
        let mut tweaks = [Block::default(); N];
        for (i, place) in tweaks[..last].iter_mut().enumerate() {
            *place = (tweak ^ Block128::from_be(i as u128)).into();
        }
        (tweaks[last], blocks[last]) = (extra.tweak.into(), extra.block.into());
        self.transform::<Encrypt>(Tweaks::Each(&tweaks[..=last]), blocks.into());
        extra.block = blocks[last].into();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bitlane_support::{block::BlockCore, init::expand};

    #[test]
    fn the_seam_agrees_with_the_public_methods() {
        let key = expand::<SkinnyKey<U16, U16, 40>>(&[7; 16].into(), Selection::detect_fastest());
        let plain = [[1; 16].into(), [2; 16].into()];
        let (mut blocks, mut expected): ([Block; 2], _) = (plain, plain);
        key.many::<Encrypt>((&mut expected[..]).into());
        key.encrypt((&mut blocks[..]).into());
        assert_eq!(blocks, expected);
        key.decrypt((&mut blocks[..]).into());
        assert_eq!(blocks, plain);
    }
}
