//! AES behind the seam, and behind RustCrypto's traits.

use crate::backend::counter::{Ctr, ctr};
use crate::backend::instructions::{Instructions, OneBlock};
use crate::backend::{integers::Integers, shuffles::Shuffles};
use crate::key::AesKey;
use bitlane_simd::leaves::SMALL_FRAMES;
use bitlane_simd::{Aes, AesIsa, AesMethods, Block, Decrypt, Direction, Encrypt, Lookup};
use bitlane_support::aes::Keys;
use bitlane_support::aes::instructions::{Fused, has_instructions};
use bitlane_support::block::{BlockCore, Kernel, KernelJob};
use bitlane_support::seam::{Counter, Decrypt128, Encrypt128, Width};
use cipher::{BlockSizeUser, InOut, InOutBuf, consts::U16};
use core::marker::PhantomData;

impl<const KEYS: usize, const INVERTIBLE: bool> Encrypt128 for AesKey<KEYS, INVERTIBLE> {
    #[inline(always)]
    fn encrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Encrypt>(blocks);
    }

    #[inline(always)]
    fn encrypt_one(&self, block: &mut Block) {
        let (keys, isa) = self.any_size::<Encrypt>();
        encrypt_one(keys, isa, block.into());
    }

    #[inline]
    fn ctr(&self, counter: Counter, mut data: InOutBuf<'_, '_, u8>, extra: Option<&mut Block>) {
        let (keys, isa) = self.any_size::<Encrypt>();
        // The kernel takes what a stream cipher asks for. GCM and GCM-SIV have kernels of their own.
        if has_instructions(isa) && counter.width == Width::Bits128 && data.len() % 16 == 0 {
            let (counter, blocks) = (counter.value, data.reborrow().into_chunks().0);
            ctr(
                isa,
                &mut Ctr {
                    keys,
                    counter,
                    blocks,
                    extra,
                },
            );
        } else {
            AnySize(keys, isa).ctr(counter, data, extra);
        }
    }
}

impl<const KEYS: usize> Decrypt128 for AesKey<KEYS, true> {
    #[inline(always)]
    fn decrypt(&self, blocks: InOutBuf<'_, '_, Block>) {
        self.many::<Decrypt>(blocks);
    }

    #[inline(always)]
    fn decrypt_one(&self, block: &mut Block) {
        let (keys, isa) = self.any_size::<Decrypt>();
        decrypt_one(keys, isa, block.into());
    }
}

impl<const KEYS: usize, const INVERTIBLE: bool> BlockSizeUser for AesKey<KEYS, INVERTIBLE> {
    type BlockSize = U16;
}

// RustCrypto's modes send a batch or a single block at a time. Choosing the number of rounds for each
// would cost up to half of their speed, so here it is a constant.
impl<const KEYS: usize, const INVERTIBLE: bool> BlockCore for AesKey<KEYS, INVERTIBLE> {
    const BUFFERS_IN_MODES: bool = false;

    #[inline(always)]
    fn with_kernel<J: KernelJob<U16>>(&self, job: J) {
        let keys = {
            #[inline(always)]
            || self.keys_for::<J::Direction>().any_size()
        };
        let job = Lent(&mut Some(job));
        self.isa.dispatch(WithKernel { keys, job });
    }

    #[inline(always)]
    fn one<D: Direction>(&self, block: InOut<'_, '_, Block>) {
        let (keys, isa) = self.any_size::<D>();
        if has_instructions(isa) {
            let (keys, direction) = (self.keys_for::<D>(), PhantomData::<D>);
            let block = block.into_out_with_copied_in();
            OneBlock {
                keys,
                block,
                direction,
            }
            .try_in_registers(isa);
        } else if D::DECRYPT {
            decrypt_one(keys, isa, block);
        } else {
            encrypt_one(keys, isa, block);
        }
    }

    #[inline(always)]
    fn many<D: Direction>(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        let (keys, isa) = self.any_size::<D>();
        if D::DECRYPT {
            decrypt(keys, isa, &mut blocks);
        } else {
            encrypt(keys, isa, &mut blocks);
        }
    }
}

// These are not generic, so every key size and every mode shares them. A buffer comes by reference:
// a copy would be one wide load, which stalls on the narrow stores that made the buffer.

fn encrypt_one(keys: Keys<'_>, isa: AesIsa, block: InOut<'_, '_, Block>) {
    AnySize(keys, isa).one::<Encrypt>(block);
}

fn decrypt_one(keys: Keys<'_>, isa: AesIsa, block: InOut<'_, '_, Block>) {
    AnySize(keys, isa).one::<Decrypt>(block);
}

pub fn encrypt(keys: Keys<'_>, isa: AesIsa, blocks: &mut InOutBuf<'_, '_, Block>) {
    AnySize(keys, isa).many::<Encrypt>(blocks.reborrow());
}

pub fn decrypt(keys: Keys<'_>, isa: AesIsa, blocks: &mut InOutBuf<'_, '_, Block>) {
    AnySize(keys, isa).many::<Decrypt>(blocks.reborrow());
}

/// A key whose size is a run-time value.
struct AnySize<'a>(Keys<'a>, AesIsa);

impl Encrypt128 for AnySize<'_> {
    #[inline(always)]
    fn encrypt(&self, mut blocks: InOutBuf<'_, '_, Block>) {
        if const { SMALL_FRAMES } {
            // The kernel is little more than a call there, and counter mode's stack is spared a frame.
            self.many::<Encrypt>(blocks);
        } else {
            encrypt(self.0, self.1, &mut blocks);
        }
    }
}

impl BlockSizeUser for AnySize<'_> {
    type BlockSize = U16;
}

impl BlockCore for AnySize<'_> {
    #[inline(always)]
    fn with_kernel<J: KernelJob<U16>>(&self, job: J) {
        let Self(keys, isa) = *self;
        let keys = {
            #[inline(always)]
            move || keys
        };
        if const { J::KERNEL_ONLY } {
            isa.dispatch_in_registers(WithKernel { keys, job });
        } else {
            isa.dispatch(WithKernel { keys, job });
        }
    }
}

/// A job by reference. By value, each branch of the dispatch would copy it with wide loads, which stall
/// on the narrow stores that made it.
struct Lent<'a, J>(&'a mut Option<J>);

impl<J: KernelJob<U16>> KernelJob<U16> for Lent<'_, J> {
    type Direction = J::Direction;

    #[inline(always)]
    fn run<K: Kernel<BlockSize = U16>>(self, kernel: K) {
        self.0.take().expect("a job runs once").run(kernel);
    }
}

struct WithKernel<K, J> {
    keys: K,
    job: J,
}

impl<'a, K: Copy + Fn() -> Keys<'a>, J: KernelJob<U16>> AesMethods for WithKernel<K, J> {
    type Output = ();

    #[inline(always)]
    fn instructions<A: Aes<Narrow: Aes>>(self, isa: A) {
        let keys = self.keys;
        self.job.run(Instructions { isa, keys });
    }

    #[inline(always)]
    fn shuffles<L: Lookup<Narrow = L>>(self, isa: L) {
        let keys = (self.keys)();
        self.job.run(Shuffles { isa, keys });
    }

    #[inline(always)]
    fn portable(self) {
        self.job.run(Integers((self.keys)().planes()));
    }
}
