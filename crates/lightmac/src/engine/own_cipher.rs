//! What the engines over bitlane's own ciphers share.

/// Makes an engine of a newtype over a key, given its method `absorb_any`. The counters of the named
/// types get functions that are not generic, and so compile in this crate.
macro_rules! own_engine {
    ($name:ident on $isa:ty, batch: $chunks:expr, room: $room:expr, named: $($width:literal => $absorb:ident),+) => {
        const _: () = {
            use bitlane_simd::{Backend, Block, Encrypt, Selection};
            use bitlane_support::{block::BlockCore, init::KeyCore};
            use cipher::consts::{U16, U32};
            use $crate::chunks::Chunks;
            use $crate::engine::{HalfKey, Sealed, WithBackends};

            // An engine exists only inside a `LightMac`, which wipes it.
            impl bitlane_support::zeroize::ZeroizeOnDrop for $name {}

            impl cipher::BlockSizeUser for $name {
                type BlockSize = U16;
            }

            impl Sealed for $name {
                type KeyPairSize = U32;
                type BlockRoom = [u8; 16];
                type BatchRoom = [u8; $room];
                const BATCH_CHUNKS: usize = $chunks;

                fn expand(key: HalfKey<'_>) -> Self {
                    Self::new(key, <$isa>::detect_fastest())
                }

                fn encrypt(&self, blocks: &mut [Block]) {
                    match blocks {
                        [block] => self.0.one::<Encrypt>(block.into()),
                        _ => self.0.many::<Encrypt>(blocks.into()),
                    }
                }

                #[inline]
                fn absorb<const S: usize>(&self, chunks: Chunks<'_, U16, S>, sum: &mut Block) {
                    match S {
                        $($width => self.$absorb(chunks.cast(), sum),)+
                        _ => self.absorb_any(chunks, sum),
                    }
                }
            }

            impl WithBackends for $name {
                fn expand_for(key: HalfKey<'_>, backend: Backend) -> Option<Self> {
                    Some(Self::new(key, <$isa>::detect(backend)?))
                }

                fn backend(&self) -> Backend {
                    self.0.selection().backend()
                }
            }

            impl $name {
                fn new(key: HalfKey<'_>, isa: $isa) -> Self {
                    let mut engine = Self(KeyCore::blank(isa));
                    engine.0.expand(key.as_key());
                    engine
                }

                $(fn $absorb(&self, chunks: Chunks<'_, U16, $width>, sum: &mut Block) {
                    self.absorb_any(chunks, sum);
                })+
            }
        };
    };
}
pub(super) use own_engine;
