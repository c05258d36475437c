//! The AEADs that the format runs over. Only code that is generic over [`Chunked`](crate::Chunked) names them.

use aead::array::typenum::Unsigned;
use aead::consts::U16;
use aead::{AeadCore, AeadInOut, KeySizeUser, Nonce, inout::InOutBuf};
use bitlane_simd::{AesIsa, Selection, carryless::CarrylessIsa};
use bitlane_support::{Backend, BackendInit};

/// An AEAD with its name in the key derivation. No other crate can implement this.
pub trait Suite: KeySizeUser + Clone + sealed::Described + 'static {}

mod sealed {
    use super::{Backend, KeyedAead, Selection};

    pub trait Described {
        /// The instruction sets that the AEAD has code for.
        type Isa: Selection + Send + Sync;
        const TYPE_NAME: &str;
        const PARAMETERS: &Parameters;
    }

    /// A suite as a value, so that all share one copy of the format.
    pub struct Parameters {
        pub(crate) name: &'static [u8],
        pub(crate) key_len: usize,
        pub(crate) nonce_len: usize,
        pub(crate) new_aead: fn(&[u8], Backend) -> KeyedAead,
    }
}

pub(crate) use sealed::Parameters;

macro_rules! suites {
    ($($alias:ident: $module:ident::$aead:ident, $name:literal, $isa:ty;)+) => {
        $(
            #[doc = concat!("The suite of [`", stringify!($alias), "`](crate::", stringify!($alias), ").")]
            #[derive(Clone, Copy, Debug)]
            pub enum $aead {}

            impl Suite for $aead {}

            impl KeySizeUser for $aead {
                type KeySize = <$module::$aead as KeySizeUser>::KeySize;
            }

            impl sealed::Described for $aead {
                type Isa = $isa;
                const TYPE_NAME: &str = stringify!($alias);
                const PARAMETERS: &Parameters = &Parameters {
                    name: $name,
                    key_len: <Self as KeySizeUser>::KeySize::USIZE,
                    nonce_len: <$module::$aead as AeadCore>::NonceSize::USIZE,
                    new_aead: |key, backend| KeyedAead::$aead(on_backend(key, backend)),
                };
            }
        )+

        /// The AEAD of any suite, under one stream's key.
        #[allow(clippy::large_enum_variant, reason = "there may be no allocator")]
        pub(crate) enum KeyedAead {
            $($aead($module::$aead),)+
        }

        impl KeyedAead {
            pub fn get(&self) -> &dyn ChunkAead {
                match self {
                    $(Self::$aead(aead) => aead,)+
                }
            }
        }
    };
}

suites! {
    Cobblestone128: bitlane_gcm::Aes128Gcm, b"AEAD_AES_128_GCM", CarrylessIsa;
    Cobblestone256: bitlane_gcm::Aes256Gcm, b"AEAD_AES_256_GCM", CarrylessIsa;
    ChunkedDeoxys256: bitlane_deoxys::DeoxysII256, b"BITLANE_DEOXYS_II_256", AesIsa;
}

fn on_backend<A: BackendInit>(key: &[u8], backend: Backend) -> A {
    let key = key.try_into().expect("it has the suite's `key_len`");
    A::with_backend(key, backend).expect("the backend is one of the suite's `Isa`")
}

/// What the format asks of an AEAD: tags of 16 bytes, and no associated data.
pub(crate) trait ChunkAead {
    fn seal(&self, nonce: &[u8], chunk: InOutBuf<'_, '_, u8>) -> [u8; 16];

    /// A failure leaves zeros in the output.
    fn open(&self, nonce: &[u8], chunk: InOutBuf<'_, '_, u8>, tag: &[u8; 16]) -> aead::Result<()>;
}

impl<A: AeadInOut<TagSize = U16>> ChunkAead for A {
    fn seal(&self, nonce: &[u8], chunk: InOutBuf<'_, '_, u8>) -> [u8; 16] {
        let tag = self.encrypt_inout_detached(sized::<A>(nonce), &[], chunk);
        tag.expect("a chunk is within every AEAD's limit").into()
    }

    fn open(&self, nonce: &[u8], chunk: InOutBuf<'_, '_, u8>, tag: &[u8; 16]) -> aead::Result<()> {
        self.decrypt_inout_detached(sized::<A>(nonce), &[], chunk, tag.into())
    }
}

fn sized<A: AeadCore>(nonce: &[u8]) -> &Nonce<A> {
    nonce.try_into().expect("it has the suite's `nonce_len`")
}
