//! What the engines over bitlane's own ciphers share.

/// Makes an engine of a newtype over the seam's key of `$cipher`.
///
/// `fused` is the module of [`crate::fused`] that is offered the chunks before the mode's own loop.
/// `named` lists the counter widths of the crate's type aliases. Each gets a function that is not
/// generic, and so compiles in this crate.
macro_rules! own_engine {
    (
        $name:ident($cipher:ty), batch_chunks: $chunks:expr, fused: $fused:ident, stack: $stack:expr,
        named: $($width:literal => $absorb_named:ident),+
    ) => {
        const _: () = {
            use bitlane_simd::{Backend, Block, Block128, Selection, guard::Stack};
            use bitlane_support::init::KeyCore;
            use bitlane_support::seam::{Encrypt128, KeyOf};
            use cipher::consts::{U16, U32};
            use $crate::engine::sealed::{HalfKey, Sealed, WithBackends};
            use $crate::mode::KeyedCipher;

            // An engine exists only inside a `LightMac`, which wipes it.
            impl bitlane_support::zeroize::ZeroizeOnDrop for $name {}

            impl cipher::BlockSizeUser for $name {
                type BlockSize = U16;
            }

            impl KeyedCipher for $name {
                type BlockBuffer = [u8; 16];
                type BatchBuffer = [u8; 16 * $chunks];
                const BATCH_CHUNKS: usize = $chunks;

                #[inline]
                fn encrypt(&self, block: &mut Block) {
                    self.0.encrypt_one(block);
                }

                fn add_encryptions(&self, blocks: &mut [Block], v: &mut Block) {
                    *v = (self.0.sum(blocks) ^ Block128::from(*v)).into();
                }

                #[inline]
                fn absorb<const S: usize>(&self, before: u64, chunks: &[u8], v: &mut Block) {
                    $(if const { S == $width } {
                        self.$absorb_named(before, chunks, v);
                    } else)+ {
                        self.absorb_any::<S>(before, chunks, v);
                    }
                }
            }

            impl $name {
                #[inline(always)]
                fn absorb_any<const S: usize>(&self, before: u64, chunks: &[u8], v: &mut Block) {
                    let taken = $crate::fused::$fused::absorb::<S>(&self.0, before, chunks, v);
                    let rest = &chunks[taken * (16 - S)..];
                    if !rest.is_empty() {
                        $crate::mode::absorb::<_, S>(self, before + taken as u64, rest, v);
                    }
                }

                $(#[inline(never)]
                fn $absorb_named(&self, before: u64, chunks: &[u8], v: &mut Block) {
                    self.absorb_any::<$width>(before, chunks, v);
                })+
            }

            impl Sealed for $name {
                type KeyPairSize = U32;
                const STACK: Stack = $stack;

                #[inline(always)]
                fn reserve(key: HalfKey<'_>) -> Self {
                    Self::reserve_on(Selection::detect_fastest(), key)
                }

                fn expand(&mut self, key: HalfKey<'_>) {
                    self.0.expand(key.as_key());
                }
            }

            impl WithBackends for $name {
                type Selection = <KeyOf<$cipher> as KeyCore>::Selection;

                #[inline(always)]
                fn reserve_on(isa: Self::Selection, _: HalfKey<'_>) -> Self {
                    Self(KeyCore::blank(isa))
                }

                fn backend(&self) -> Backend {
                    self.0.selection().backend()
                }
            }
        };
    };
}
pub(super) use own_engine;
