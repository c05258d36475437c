//! An expanded key, and the way from it to the mode.

use crate::mode::{self, FirstBlocks, Input};
use crate::{batch, compact};
use aead::array::ArraySize;
use aead::{AeadCore, AeadInOut, Key, KeySizeUser, Nonce, TagPosition};
use aead::{consts::U16, inout::InOutBuf};
use bitlane_simd::{Block, SMALL_CORE};
use bitlane_simd::{guard, guard::Stack};
use bitlane_support::authenticated::{Call, SealCore};
use bitlane_support::{
    batch::{BatchMessage, one_by_one},
    init::KeyCore,
    seam::{Feedback128, Lockstep128},
    verdict::Choice,
};
use core::marker::PhantomData;

/// A block cipher, with the mode compiled for it once, whatever the length of the nonce.
pub trait Cipher: Clone {
    /// Its expanded key.
    type Key: KeyCore + Lockstep128 + Clone;

    /// How deep a call on one message may go, or key set-up.
    const STACK: Stack = Self::Key::STACK;

    /// [`FirstBlocks::encrypt`].
    #[inline(never)]
    fn encrypt_flags(key: &Self::Key, blocks: &mut FirstBlocks) {
        if const { SMALL_CORE } {
            return compact::encrypt_flags(key, blocks);
        }
        blocks.encrypt(key);
    }

    /// [`mode::seal_one`].
    #[inline(always)]
    fn seal(key: &Self::Key, input: Input<'_>, tag: &mut Block) {
        #[inline(never)]
        fn shared(key: &impl Feedback128, input: Input<'_>, tag: &mut Block) {
            *tag = mode::seal_one(key, input).into();
        }
        if const { SMALL_CORE } {
            compact::seal(key, input, tag);
        } else {
            shared(key, input, tag);
        }
    }

    /// [`mode::open_one`].
    #[inline(always)]
    fn open(key: &Self::Key, input: Input<'_>, tag: &Block) -> Choice {
        #[inline(never)]
        fn shared(key: &impl Feedback128, input: Input<'_>, tag: &Block) -> Choice {
            mode::open_one(key, input, (*tag).into())
        }
        if const { SMALL_CORE } {
            compact::open(key, input, tag)
        } else {
            shared(key, input, tag)
        }
    }
}

#[cfg(feature = "gift")]
impl Cipher for bitlane_gift::GiftB128 {
    type Key = bitlane_support::seam::KeyOf<Self>;
    /// On a small core, [`compact`]'s frames are far smaller than those of the block cipher's own calls.
    const STACK: Stack = Stack {
        small_core: match bitlane_simd::leaves::gift::ENCRYPT {
            Some(_) if bitlane_simd::target::WORD_BITS < 32 => 160,
            Some(_) => 256,
            None => 384,
        },
        ..Self::Key::STACK
    };
}

/// The block cipher's key `C`, and the blocks that are precomputed with it. Members that differ
/// only in their nonce share this type.
#[derive(Clone)]
pub struct SundaeKey<C> {
    pub cipher: C,
    pub first_blocks: FirstBlocks,
}

impl<C> SundaeKey<C> {
    #[inline(always)]
    pub fn input<'a>(
        &'a self,
        nonce: &'a [u8],
        ad: &'a [u8],
        text: InOutBuf<'a, 'a, u8>,
    ) -> Input<'a> {
        Input {
            first_blocks: &self.first_blocks,
            nonce,
            ad,
            text,
        }
    }
}

/// A key of the member whose nonces have `N` bytes.
#[derive(Clone)]
pub struct Member<C: Cipher, N> {
    pub key: SundaeKey<C::Key>,
    nonce_size: PhantomData<N>,
}

impl<C: Cipher, N> KeySizeUser for Member<C, N> {
    type KeySize = <C::Key as KeySizeUser>::KeySize;
}

impl<C: Cipher, N: ArraySize> KeyCore for Member<C, N> {
    type Selection = <C::Key as KeyCore>::Selection;
    const STACK: Stack = C::STACK;

    #[inline(always)]
    fn blank(isa: Self::Selection) -> Self {
        let (cipher, first_blocks) = (C::Key::blank(isa), FirstBlocks::BLANK);
        Self {
            key: SundaeKey {
                cipher,
                first_blocks,
            },
            nonce_size: PhantomData,
        }
    }

    #[inline(always)]
    fn expand(&mut self, key: &Key<Self>) {
        self.key.first_blocks = FirstBlocks::flags(N::USIZE);
        self.key.cipher.expand(key);
        C::encrypt_flags(&self.key.cipher, &mut self.key.first_blocks);
    }

    #[inline(always)]
    fn selection(&self) -> Self::Selection {
        self.key.cipher.selection()
    }
}

impl<C: Cipher, N: ArraySize> AeadCore for Member<C, N> {
    type NonceSize = N;
    type TagSize = U16;
    const TAG_POSITION: TagPosition = TagPosition::Prefix;
}

impl<C: Cipher, N: ArraySize> SealCore for Member<C, N> {
    #[inline(always)]
    fn seal(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &mut Block,
    ) {
        let input = self.key.input(nonce, ad, buffer.reborrow());
        C::seal(&self.key.cipher, input, tag);
    }

    #[inline(always)]
    fn open_unverified(
        &self,
        nonce: &Nonce<Self>,
        ad: &[u8],
        mut buffer: InOutBuf<'_, '_, u8>,
        tag: &Block,
    ) -> Choice {
        let input = self.key.input(nonce, ad, buffer.reborrow());
        C::open(&self.key.cipher, input, tag)
    }

    #[inline(always)]
    fn batch<A: AeadInOut<NonceSize = N, TagSize = U16>>(
        call: Call,
        messages: &mut [BatchMessage<'_, A>],
        core_of: impl Fn(&A) -> &Self,
    ) {
        // On a small core GIFT never has lanes. This test then leaves out their code and their deep wipe.
        let has_lanes =
            |m: &BatchMessage<'_, A>| core_of(m.cipher).key.cipher.capacity(true).is_some();
        if messages.len() < batch::FEWEST || !has_lanes(&messages[0]) {
            return one_by_one(call, messages);
        }
        guard!(
            C::Key::STACK.beneath(batch::STACK),
            batch::run(call, messages, core_of)
        );
    }
}
