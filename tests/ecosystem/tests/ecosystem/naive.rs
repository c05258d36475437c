//! A naive reference as a block cipher, so that a mode over it gives the bytes to expect.

use std::marker::PhantomData;

use bitlane::cipher::consts::U1;
use bitlane::cipher::{
    Block, BlockCipherDecClosure, BlockCipherDecrypt, BlockCipherEncBackend, BlockCipherEncClosure,
    BlockCipherEncrypt, BlockSizeUser, InOut, Key, KeyInit, KeySizeUser, ParBlocksSizeUser,
};
use bitlane_tests::{Algorithm, Input};

/// The reference of the cipher `C`, a block at a time.
#[derive(Clone)]
pub struct Naive<C>(Vec<u8>, PhantomData<C>);

impl<C: KeySizeUser> KeySizeUser for Naive<C> {
    type KeySize = C::KeySize;
}

impl<C: KeySizeUser> KeyInit for Naive<C> {
    fn new(key: &Key<Self>) -> Self {
        Self(key.to_vec(), PhantomData)
    }
}

impl<C: BlockSizeUser> BlockSizeUser for Naive<C> {
    type BlockSize = C::BlockSize;
}

impl<C: BlockSizeUser> ParBlocksSizeUser for Naive<C> {
    type ParBlocksSize = U1;
}

impl<C: BlockSizeUser> BlockCipherEncBackend for Naive<C> {
    fn encrypt_block(&self, mut block: InOut<'_, '_, Block<Self>>) {
        let (key, message) = (self.0.clone(), block.get_in().to_vec());
        let input = Input {
            key,
            message,
            ..Input::default()
        };
        block
            .get_out()
            .copy_from_slice(&(Algorithm::find::<C>().reference)(&input));
    }
}

impl<C: BlockSizeUser> BlockCipherEncrypt for Naive<C> {
    fn encrypt_with_backend(&self, f: impl BlockCipherEncClosure<BlockSize = Self::BlockSize>) {
        f.call(self);
    }
}

/// XTS and OCB ask for this bound even to encrypt.
impl<C: BlockSizeUser> BlockCipherDecrypt for Naive<C> {
    fn decrypt_with_backend(&self, _: impl BlockCipherDecClosure<BlockSize = Self::BlockSize>) {
        unreachable!("the references only encrypt")
    }
}

/// The reference under the key that `on_each_backend` uses.
pub fn naive<C>() -> Naive<C> {
    Naive(crate::every_type::key::<C>(), PhantomData)
}
