//! Every way to encrypt and decrypt blocks.

use alloc::vec::Vec;

use bitlane::cipher::{self as traits, typenum::Unsigned};
use bitlane::skinny::TweakBlocks;

use super::calls::{decrypt, encrypt};
use super::{Data, View, adapter};
use crate::{Input, Shape};

/// The methods that a route calls. Decryption has the same ones.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    /// `encrypt_blocks`, or `encrypt_blocks_b2b`.
    Blocks,
    /// `encrypt_blocks_inout`.
    BlocksInOut,
    /// `encrypt_block`, or `encrypt_block_b2b`, on each block.
    Block,
    /// `encrypt_block_inout` on each block.
    BlockInOut,
    /// `encrypt_with_backend`, then the backend's method for one block on each.
    BackendBlock,
    /// `encrypt_with_backend`, then the backend's parallel and tail methods.
    BackendBatches,
    /// `cipher` 0.4's `encrypt_block_inout` on the first block, and `encrypt_blocks_inout` on the rest.
    Cipher04,
}

/// A way to encrypt or decrypt.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs)]
pub struct Route {
    pub call: Call,
    pub in_place: bool,
}

/// The methods of the block cipher traits, tweakable or not.
pub trait Cipher {
    /// The calls that its traits have, the most usual first.
    fn calls(&self) -> &'static [Call];
    /// Encrypts block i under tweak i.
    fn encrypt_data(&self, call: Call, tweaks: &[u8], data: Data);
    /// The inverse. `None` if the type only encrypts.
    fn decrypt_data(&self, call: Call, tweaks: &[u8], data: Data) -> Option<()>;
}

impl dyn Cipher + '_ {
    /// Each of its calls, in place and out of place.
    pub fn routes(&self) -> Vec<Route> {
        let both = |&call| [true, false].map(|in_place| Route { call, in_place });
        self.calls().iter().flat_map(both).collect()
    }

    /// Encrypts the blocks of `input`, passed `offset` bytes off alignment.
    pub fn encrypt(&self, route: Route, input: &Input, offset: usize) -> Vec<u8> {
        let call = |data: Data| self.encrypt_data(route.call, &input.nonce, data);
        Data::run(&input.message, route.in_place, offset, call).1
    }

    /// Decrypts `blocks` under the tweaks of `input`. `None` if the type only encrypts.
    pub fn decrypt(
        &self,
        route: Route,
        input: &Input,
        blocks: &[u8],
        offset: usize,
    ) -> Option<Vec<u8>> {
        let call = |data: Data| self.decrypt_data(route.call, &input.nonce, data);
        let (decrypted, output) = Data::run(blocks, route.in_place, offset, call);
        decrypted.map(|()| output)
    }
}

adapter! {
    /// Adapts a block cipher.
    Block: [encrypt::Plain + decrypt::Plain],
    Shape::Cipher { block: size_of::<traits::Block<T>>(), tweak: 0 }, View::Cipher
}

adapter! {
    /// Adapts a block cipher that only encrypts.
    EncryptOnly: [encrypt::Plain],
    Shape::Cipher { block: size_of::<traits::Block<T>>(), tweak: 0 }, View::Cipher
}

adapter! {
    /// Adapts a block cipher that only decrypts. To the checks it is the inverse cipher, which only encrypts.
    DecryptOnly: [decrypt::Plain],
    Shape::Cipher { block: size_of::<traits::Block<T>>(), tweak: 0 }, View::Cipher
}

adapter! {
    /// Adapts a tweakable block cipher.
    Tweakable: [traits::TweakBlockCipherEncrypt + traits::TweakBlockCipherDecrypt],
    Shape::Cipher { block: T::BlockSize::USIZE, tweak: T::TweakSize::USIZE }, View::Cipher
}

adapter! {
    /// Adapts a tweakable block cipher that also takes many blocks in a call.
    ManyTweaks: [TweakBlocks],
    Shape::Cipher { block: T::BlockSize::USIZE, tweak: T::TweakSize::USIZE }, View::Cipher
}

const TWEAKABLE_CALLS: &[Call] = &[Call::Block, Call::BlockInOut, Call::BackendBlock];
const MANY_TWEAKS_CALLS: &[Call] = &[
    Call::Blocks,
    Call::BlocksInOut,
    Call::Block,
    Call::BlockInOut,
    Call::BackendBlock,
];
const PLAIN_CALLS: &[Call] = &[
    Call::Blocks,
    Call::BlocksInOut,
    Call::Block,
    Call::BlockInOut,
    Call::BackendBlock,
    Call::BackendBatches,
    Call::Cipher04,
];

impl<T: encrypt::Plain + decrypt::Plain> Cipher for Block<T> {
    fn calls(&self) -> &'static [Call] {
        PLAIN_CALLS
    }
    fn encrypt_data(&self, call: Call, _: &[u8], data: Data) {
        encrypt::plain(&self.0, call, data);
    }
    fn decrypt_data(&self, call: Call, _: &[u8], data: Data) -> Option<()> {
        decrypt::plain(&self.0, call, data);
        Some(())
    }
}

impl<T: encrypt::Plain> Cipher for EncryptOnly<T> {
    fn calls(&self) -> &'static [Call] {
        PLAIN_CALLS
    }
    fn encrypt_data(&self, call: Call, _: &[u8], data: Data) {
        encrypt::plain(&self.0, call, data);
    }
    fn decrypt_data(&self, _: Call, _: &[u8], _: Data) -> Option<()> {
        None
    }
}

impl<T: decrypt::Plain> Cipher for DecryptOnly<T> {
    fn calls(&self) -> &'static [Call] {
        PLAIN_CALLS
    }
    fn encrypt_data(&self, call: Call, _: &[u8], data: Data) {
        decrypt::plain(&self.0, call, data);
    }
    fn decrypt_data(&self, _: Call, _: &[u8], _: Data) -> Option<()> {
        None
    }
}

impl<T: traits::TweakBlockCipherEncrypt + traits::TweakBlockCipherDecrypt> Cipher for Tweakable<T> {
    fn calls(&self) -> &'static [Call] {
        TWEAKABLE_CALLS
    }
    fn encrypt_data(&self, call: Call, tweaks: &[u8], data: Data) {
        encrypt::tweaked(&self.0, call, tweaks, data);
    }
    fn decrypt_data(&self, call: Call, tweaks: &[u8], data: Data) -> Option<()> {
        decrypt::tweaked(&self.0, call, tweaks, data);
        Some(())
    }
}

impl<T: TweakBlocks> Cipher for ManyTweaks<T> {
    fn calls(&self) -> &'static [Call] {
        MANY_TWEAKS_CALLS
    }
    fn encrypt_data(&self, call: Call, tweaks: &[u8], data: Data) {
        encrypt::tweak_blocks(&self.0, call, tweaks, data);
    }
    fn decrypt_data(&self, call: Call, tweaks: &[u8], data: Data) -> Option<()> {
        decrypt::tweak_blocks(&self.0, call, tweaks, data);
        Some(())
    }
}
