//! Fast, constant-time symmetric ciphers behind RustCrypto's traits. **The code is unaudited.**
//!
//! For single messages use `deoxys::DeoxysII128`, and for files and streams the module `chunked`, unless
//! you have a reason to choose another algorithm.
//!
//! ```
//! # #[cfg(all(feature = "deoxys", feature = "alloc", feature = "getrandom"))] {
//! use bitlane::aead::{Aead, Generate, Key, KeyInit, Nonce};
//! use bitlane::{BackendInit, deoxys::DeoxysII128};
//!
//! let cipher = DeoxysII128::new(&Key::<DeoxysII128>::generate());
//! let nonce = Nonce::<DeoxysII128>::generate();
//!
//! let sealed = cipher.encrypt(&nonce, b"attack at dawn".as_slice())?;
//! assert_eq!(cipher.decrypt(&nonce, sealed.as_slice())?, b"attack at dawn");
//! println!("sealed on {}", cipher.backend());
//! # }
//! # Ok::<(), bitlane::aead::Error>(())
//! ```
//!
//! To *seal* a message is to encrypt and authenticate it, and to *open* it is to verify and decrypt it.
//! In names such as `wire_len`, the *wire* is a sealed message: the ciphertext with its tags, but without
//! the nonce.
//!
//! Each module is also a crate of its own, such as `bitlane-deoxys`. A cipher picks the fastest
//! [`Backend`] for the CPU when you make it, so only WebAssembly needs a compiler flag. In the
//! repository, `docs/backends.md` lists the backends, and `docs/choosing.md` compares the algorithms.
//!
//! # Rules for every type
//!
//! - If a message is not authentic, opening it returns an error and leaves zeros in its place. A buffer
//!   that has no room for the tag, or is past the algorithm's length limit, is refused unchanged.
//! - No input causes a panic, with two exceptions in methods that cannot return an error: a message past
//!   LightMAC's length limit, and data past the end of ChaCha20's keystream.
//! - No branch or memory address depends on a secret, on any backend, and in the key schedule too. The
//!   one exception is on AVR, which has no cache and whose loads take a fixed time. There AES's S-box is
//!   a table in flash, and the check is that different secrets take equal numbers of cycles.
//! - Secrets are multiplied only on targets that promise a fixed time for it. The section "Multipliers"
//!   of `docs/embedded.md` lists them.
//! - Keys are `Clone + Send + Sync`, show no secret in `Debug`, and allocate nothing. They are wiped when
//!   dropped, whatever the features. Moving a key leaves a copy that is not wiped.
//! - In an optimised build, a call leaves no secret on the stack. Except in a block cipher's own
//!   methods, it also clears the vector registers, and runs with Arm's [timing
//!   bit](with_data_independent_timing) set.
//! - A buffer holds no plaintext while it grows, and none past its end after it is opened.
//!
//! # Features
//!
//! | feature | default | gives |
//! | --- | --- | --- |
//! | `aes`, `camellia`, `chacha20poly1305`, `colm`, `deoxys`, `gift`, `morus` | yes | the module of that name |
//! | `skinny` | yes | the module `skinny`, and with `deoxys` the experimental `DeoxysIISkinny` |
//! | `gcm`, `ocb`, `xts` | yes | the module of that name, which also needs `aes` or `camellia` for its types |
//! | `gcm-siv` | yes | the module `gcm_siv` |
//! | `lightmac` | yes | the module `lightmac`, with types for whichever of `aes` and `gift` are on |
//! | `sundae` | yes | the module `sundae`; `sundae-gift` and `sundae-aes` each give it with one cipher |
//! | `chunked` | no | the module `chunked`, for files and streams; it turns on `std` and `getrandom` |
//! | `rayon`, `tokio` | no | `chunked`, with its methods for all cores or for tokio |
//! | `alloc` | yes | the trait `Aead`, and `Vec` as a buffer |
//! | `getrandom` | yes | `Generate::generate`, for random keys and nonces |
//! | `zeroize` | yes | the feature of that name in `cipher` and `digest` |
//! | `rand_core` | with `getrandom` | keys and nonces from your own generator |
//! | `arrayvec`, `bytes` | no | those crates' types as buffers |
//! | `aead-05`, `cipher-04` | no | the traits of `aead` 0.5 and `cipher` 0.4 too, as `aead_05` and `cipher_04` |
//! | `std` | no | `colm::Reader` and `colm::Writer` |
//! | `hazmat` | no | `colm::hazmat::Colm0Unlimited`, which can be forged |
//!
//! `cargo doc` shows only the items whose features are on in your build. The examples assume that
//! `alloc` and `getrandom` are on.
//!
//! # Choosing an AEAD at run time
//!
//! Every AEAD implements [`DynAead`], which can be a trait object.
//!
//! ```
//! # #[cfg(all(feature = "chacha20poly1305", feature = "colm", feature = "sundae-gift"))] {
//! use bitlane::aead::KeyInit;
//! use bitlane::{DynAead, chacha20poly1305, colm, sundae};
//!
//! fn by_name(name: &str, key: &[u8]) -> Option<Box<dyn DynAead>> {
//!     Some(match name {
//!         "xchacha20-poly1305" => Box::new(chacha20poly1305::XChaCha20Poly1305::new_from_slice(key).ok()?),
//!         "colm127" => Box::new(colm::Colm127::new_from_slice(key).ok()?),
//!         "sundae-gift-96" => Box::new(sundae::SundaeGift96::new_from_slice(key).ok()?),
//!         _ => return None,
//!     })
//! }
//!
//! let cipher = by_name("colm127", &[7; 16]).expect("a known name, and a key of its length");
//! let nonce = vec![1; cipher.nonce_len()]; // A new one for each message.
//! let message = [b'x'; 5000];
//!
//! let mut sealed = vec![0; cipher.wire_len(message.len()).ok_or(bitlane::aead::Error)?];
//! cipher.seal_into(&nonce, b"header", &message, &mut sealed)?;
//!
//! let mut opened = vec![0; cipher.message_len(sealed.len()).ok_or(bitlane::aead::Error)?];
//! cipher.open_into(&nonce, b"header", &sealed, &mut opened)?;
//! assert_eq!(opened, message);
//! # }
//! # Ok::<(), bitlane::aead::Error>(())
//! ```
//!
//! # Many messages in one call
//!
//! Every AEAD implements [`AeadBatch`], which is faster than single calls for Deoxys-II and SUNDAE. The
//! module `sundae` has an example.

#![no_std]
#![cfg_attr(docsrs, feature(doc_cfg))]
#![forbid(unsafe_code)]

pub use aead;
#[cfg(feature = "aead-05")]
pub use bitlane_support::aead_05;
pub use bitlane_support::batch::{AeadBatch, BatchMessage};
#[cfg(feature = "cipher-04")]
pub use bitlane_support::cipher_04;
pub use bitlane_support::guard::with_data_independent_timing;
pub use bitlane_support::{Backend, BackendInit, dynamic::DynAead};
pub use cipher;
pub use digest;

/// *Feature `aes`.*
#[cfg(feature = "aes")]
#[doc(inline)]
pub use bitlane_aes as aes;
/// *Feature `camellia`.*
#[cfg(feature = "camellia")]
#[doc(inline)]
pub use bitlane_camellia as camellia;
/// *Feature `chacha20poly1305`.*
#[cfg(feature = "chacha20poly1305")]
#[doc(inline)]
pub use bitlane_chacha20poly1305 as chacha20poly1305;
/// *Feature `chunked`.*
#[cfg(feature = "chunked")]
#[doc(inline)]
pub use bitlane_chunked as chunked;
/// *Feature `colm`.*
#[cfg(feature = "colm")]
#[doc(inline)]
pub use bitlane_colm as colm;
/// *Feature `deoxys`.*
#[cfg(feature = "deoxys")]
#[doc(inline)]
pub use bitlane_deoxys as deoxys;
/// *Feature `gcm`.*
#[cfg(feature = "gcm")]
#[doc(inline)]
pub use bitlane_gcm as gcm;
/// *Feature `gcm-siv`.*
#[cfg(feature = "gcm-siv")]
#[doc(inline)]
pub use bitlane_gcm_siv as gcm_siv;
/// *Feature `gift`.*
#[cfg(feature = "gift")]
#[doc(inline)]
pub use bitlane_gift as gift;
/// *Feature `lightmac`.*
#[cfg(feature = "lightmac")]
#[doc(inline)]
pub use bitlane_lightmac as lightmac;
/// *Feature `morus`.*
#[cfg(feature = "morus")]
#[doc(inline)]
pub use bitlane_morus as morus;
/// *Feature `ocb`.*
#[cfg(feature = "ocb")]
#[doc(inline)]
pub use bitlane_ocb as ocb;
/// *Feature `skinny`.*
#[cfg(feature = "skinny")]
#[doc(inline)]
pub use bitlane_skinny as skinny;
/// *Feature `sundae`.*
#[cfg(any(feature = "sundae-aes", feature = "sundae-gift"))]
#[doc(inline)]
pub use bitlane_sundae as sundae;
/// *Feature `xts`.*
#[cfg(feature = "xts")]
#[doc(inline)]
pub use bitlane_xts as xts;
