//! Makes each [`Call`]. The two directions differ only in the names of traits and methods.

use bitlane::cipher::array::{Array, ArraySize};
use bitlane::cipher::{self as traits, BlockSizeUser, InOutBuf, TweakSizeUser};
use bitlane::cipher_04;
use bitlane::skinny::TweakBlocks;

use super::{Data, cipher::Call};

/// A closure for `encrypt_with_backend` and `decrypt_with_backend`.
struct Work<'a, B: ArraySize, T: ArraySize> {
    call: Call,
    tweaks: &'a [Array<u8, T>],
    blocks: InOutBuf<'a, 'a, Array<u8, B>>,
}

impl<B: ArraySize, T: ArraySize> BlockSizeUser for Work<'_, B, T> {
    type BlockSize = B;
}

impl<B: ArraySize, T: ArraySize> TweakSizeUser for Work<'_, B, T> {
    type TweakSize = T;
}

fn chunks<N: ArraySize>(bytes: &[u8]) -> &[Array<u8, N>] {
    Array::slice_as_chunks(bytes).0
}

fn chunks_mut<N: ArraySize>(bytes: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(bytes).0
}

macro_rules! direction {
    (
        $module:ident: $Older:ident $Cipher:ident $Closure:ident $Backend:ident,
        $TweakCipher:ident $TweakClosure:ident $TweakBackend:ident,
        $block:ident $block_b2b:ident $block_inout:ident,
        $blocks:ident $blocks_b2b:ident $blocks_inout:ident,
        $with_backend:ident $par_blocks:ident $tail_blocks:ident
    ) => {
        pub mod $module {
            use super::*;

            /// The traits of both generations.
            pub trait Plain: traits::$Cipher + cipher_04::$Older {}

            impl<C: traits::$Cipher + cipher_04::$Older> Plain for C {}

            pub fn plain<C: Plain>(cipher: &C, call: Call, data: Data) {
                match call {
                    Call::Cipher04 => older(cipher, data),
                    _ => newer(cipher, call, data),
                }
            }

            fn older<C: cipher_04::$Older>(cipher: &C, data: Data) {
                let blocks = data.older_inout().into_chunks().0;
                let first_len = blocks.len().min(1);
                let (first, rest) = blocks.split_at(first_len);
                for block in first {
                    cipher.$block_inout(block);
                }
                cipher.$blocks_inout(rest);
            }

            fn newer<C: traits::$Cipher>(cipher: &C, call: Call, data: Data) {
                match (call, data.source.map(chunks)) {
                    (Call::Blocks, None) => cipher.$blocks(chunks_mut(data.buffer)),
                    (Call::Blocks, Some(source)) => {
                        cipher.$blocks_b2b(source, chunks_mut(data.buffer)).unwrap();
                    }
                    (Call::BlocksInOut, _) => cipher.$blocks_inout(data.inout().into_chunks().0),
                    (Call::Block, source) => {
                        for (i, block) in chunks_mut(data.buffer).iter_mut().enumerate() {
                            match source {
                                None => cipher.$block(block),
                                Some(source) => cipher.$block_b2b(&source[i], block),
                            }
                        }
                    }
                    (Call::BlockInOut, _) => {
                        for block in data.inout().into_chunks().0 {
                            cipher.$block_inout(block);
                        }
                    }
                    (Call::BackendBlock | Call::BackendBatches, _) => {
                        let tweaks: &[Array<u8, traits::consts::U0>] = &[];
                        let blocks = data.inout().into_chunks().0;
                        cipher.$with_backend(Work {
                            call,
                            tweaks,
                            blocks,
                        });
                    }
                    (Call::Cipher04, _) => unreachable!(),
                }
            }

            impl<B: ArraySize, T: ArraySize> traits::$Closure for Work<'_, B, T> {
                fn call<K: traits::$Backend<BlockSize = B>>(self, backend: &K) {
                    if self.call == Call::BackendBatches {
                        let (batches, tail) = self.blocks.into_chunks();
                        for batch in batches {
                            backend.$par_blocks(batch);
                        }
                        backend.$tail_blocks(tail);
                    } else {
                        for block in self.blocks {
                            backend.$block(block);
                        }
                    }
                }
            }

            pub fn tweaked<C: traits::$TweakCipher>(
                cipher: &C,
                call: Call,
                tweaks: &[u8],
                data: Data,
            ) {
                let tweaks = chunks(tweaks);
                match (call, data.source.map(chunks)) {
                    (Call::Block, source) => {
                        for (i, block) in chunks_mut(data.buffer).iter_mut().enumerate() {
                            match source {
                                None => cipher.$block(&tweaks[i], block),
                                Some(source) => cipher.$block_b2b(&tweaks[i], &source[i], block),
                            }
                        }
                    }
                    (Call::BlockInOut, _) => {
                        for (tweak, block) in tweaks.iter().zip(data.inout().into_chunks().0) {
                            cipher.$block_inout(tweak, block);
                        }
                    }
                    (Call::BackendBlock, _) => {
                        let blocks = data.inout().into_chunks().0;
                        cipher.$with_backend(Work {
                            call,
                            tweaks,
                            blocks,
                        });
                    }
                    _ => unreachable!("the tweakable traits have no {call:?}"),
                }
            }

            pub fn tweak_blocks<C: TweakBlocks>(cipher: &C, call: Call, tweaks: &[u8], data: Data) {
                let each = chunks(tweaks);
                let result = match (call, data.source.map(chunks)) {
                    (Call::Blocks, None) => cipher.$blocks(each, chunks_mut(data.buffer)),
                    (Call::Blocks, Some(source)) => {
                        cipher.$blocks_b2b(each, source, chunks_mut(data.buffer))
                    }
                    (Call::BlocksInOut, _) => {
                        cipher.$blocks_inout(each, data.inout().into_chunks().0)
                    }
                    _ => return tweaked(cipher, call, tweaks, data),
                };
                result.unwrap();
            }

            impl<B: ArraySize, T: ArraySize> traits::$TweakClosure for Work<'_, B, T> {
                fn call<K: traits::$TweakBackend<BlockSize = B, TweakSize = T>>(self, backend: &K) {
                    for (tweak, block) in self.tweaks.iter().zip(self.blocks) {
                        backend.$block_inout(tweak, block);
                    }
                }
            }
        }
    };
}

direction! {
    encrypt: BlockEncrypt BlockCipherEncrypt BlockCipherEncClosure BlockCipherEncBackend,
    TweakBlockCipherEncrypt TweakBlockCipherEncClosure TweakBlockCipherEncBackend,
    encrypt_block encrypt_block_b2b encrypt_block_inout,
    encrypt_blocks encrypt_blocks_b2b encrypt_blocks_inout,
    encrypt_with_backend encrypt_par_blocks encrypt_tail_blocks
}

direction! {
    decrypt: BlockDecrypt BlockCipherDecrypt BlockCipherDecClosure BlockCipherDecBackend,
    TweakBlockCipherDecrypt TweakBlockCipherDecClosure TweakBlockCipherDecBackend,
    decrypt_block decrypt_block_b2b decrypt_block_inout,
    decrypt_blocks decrypt_blocks_b2b decrypt_blocks_inout,
    decrypt_with_backend decrypt_par_blocks decrypt_tail_blocks
}
