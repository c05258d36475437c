//! AES behind the seam for XTS and OCB.

use crate::backend::xex::{crypt_one, xex};
use crate::{bulk, key::AesKey};
use bitlane_simd::{Aes, AesIsa, AesMethods, Block, Block128, Decrypt, Lookup, Portable};
use bitlane_simd::{outline, pointer_barrier};
use bitlane_support::aes::{Keys, instructions::Fused};
use bitlane_support::seam::xex::{Checksums, VectorMasks, Xex128, XexJob, XexKey};
use bitlane_support::seam::xex::{add_masks, add_masks_in_vectors};
use cipher::InOutBuf;

impl<const KEYS: usize> XexKey for AesKey<KEYS, true> {
    #[inline(always)]
    fn run<J: XexJob<N>, const N: usize>(keys: [&Self; N], job: &mut J) -> J::Output {
        let mut any_size = [keys[0].dispatched(); N];
        for (any_size, key) in any_size.iter_mut().zip(keys) {
            *any_size = key.dispatched();
        }
        run(&any_size, job)
    }
}

impl<const KEYS: usize> AesKey<KEYS, true> {
    #[inline(always)]
    fn dispatched(&self) -> Dispatched<'_> {
        let (keys, isa) = self.any_size::<Decrypt>();
        Dispatched { keys, isa }
    }
}

/// Beside AES instructions, calls would take half of a short message's time. So the job is compiled once
/// for each instruction set that has them, and once for the others together.
#[inline(always)]
fn run<J: XexJob<N>, const N: usize>(keys: &[Dispatched<'_>; N], job: &mut J) -> J::Output {
    match Inline(keys, job).try_on(keys[0].isa) {
        Some(output) => output,
        None => outline!(Portable, job.run(keys)),
    }
}

/// A key for both directions, whose size is a run-time value. Each of its methods dispatches.
#[derive(Clone, Copy)]
struct Dispatched<'a> {
    keys: Keys<'a>,
    isa: AesIsa,
}

impl Xex128 for Dispatched<'_> {
    #[inline(always)]
    fn crypt(&self, decrypt: bool, blocks: &mut [Block]) {
        let crypt = if decrypt {
            bulk::decrypt
        } else {
            bulk::encrypt
        };
        crypt(self.keys, self.isa, &mut blocks.into());
    }

    #[inline]
    fn add_masks(&self, masks: &impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
        self.isa.dispatch(AddMasks(masks, blocks))
    }
}

struct AddMasks<'a, M>(&'a M, InOutBuf<'a, 'a, Block>);

impl<M: VectorMasks> AesMethods for AddMasks<'_, M> {
    type Output = Checksums;

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) -> Checksums {
        add_masks_in_vectors(isa, self.0, self.1)
    }

    #[inline(always)]
    fn portable(self) -> Checksums {
        add_masks(self.0, self.1)
    }
}

struct Inline<'a, J, const N: usize>(&'a [Dispatched<'a>; N], &'a mut J);

impl<J: XexJob<N>, const N: usize> Fused for Inline<'_, J, N> {
    type Output = J::Output;

    #[inline(always)]
    fn run<A: Aes<Narrow: Aes>>(self, isa: A) -> J::Output {
        let Self(keys, job) = self;
        let mut inlined = [Inlined { key: &keys[0], isa }; N];
        for (inlined, key) in inlined.iter_mut().zip(keys) {
            inlined.key = key;
        }
        job.run(&inlined)
    }
}

/// A key with AES instructions, whose features are entered.
#[derive(Clone, Copy)]
struct Inlined<'a, A> {
    key: &'a Dispatched<'a>,
    isa: A,
}

impl<'a, A> Inlined<'a, A> {
    /// Otherwise LLVM finds the round keys of every path before a mode's loop, and spills their addresses.
    #[inline(always)]
    fn keys(&self) -> Keys<'a> {
        pointer_barrier(self.key).keys
    }
}

impl<A: Aes<Narrow: Aes>> Xex128 for Inlined<'_, A> {
    #[inline(always)]
    fn crypt(&self, decrypt: bool, blocks: &mut [Block]) {
        self.key.crypt(decrypt, blocks);
    }

    #[inline(always)]
    fn add_masks(&self, masks: &impl VectorMasks, blocks: InOutBuf<'_, '_, Block>) -> Checksums {
        self.key.add_masks(masks, blocks)
    }

    #[inline(always)]
    fn masked_sum(&self, mut masks: impl VectorMasks, blocks: &[Block]) -> Block128 {
        // The CPU overlaps a few single blocks, which then take less time than a buffer does.
        if blocks.len() > 32 {
            return self.key.masked_sum(masks, blocks);
        }
        let mut sum = Block128::ZERO;
        for &block in blocks {
            sum ^= self.crypt_one(false, masks.next() ^ block.into());
        }
        sum
    }

    #[inline(always)]
    fn crypt_one(&self, decrypt: bool, block: Block128) -> Block128 {
        crypt_one(self.isa.narrow(), self.keys(), decrypt, block)
    }

    #[inline(always)]
    fn xex(
        &self,
        decrypt: bool,
        masks: impl VectorMasks,
        blocks: InOutBuf<'_, '_, Block>,
    ) -> Block128 {
        xex(self.isa.widest(), self.keys(), decrypt, masks, blocks)
    }
}
