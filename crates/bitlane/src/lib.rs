//! Fast, constant-time symmetric ciphers behind RustCrypto's traits. **The code is unaudited.**
//!
//! Each module is a crate of its own (`bitlane-deoxys`, and so on), behind a feature of the same
//! name. No compiler flags are needed: a key picks the fastest code for the CPU when it is made.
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
//! let nonce = vec![1; cipher.nonce_len()]; // a new one for each message
//! let message = [b'x'; 5000];
//!
//! let mut wire = vec![0; cipher.wire_len(message.len()).ok_or(bitlane::aead::Error)?];
//! cipher.seal_into(&nonce, b"header", &message, &mut wire)?;
//!
//! let mut opened = vec![0; cipher.message_len(wire.len()).ok_or(bitlane::aead::Error)?];
//! cipher.open_into(&nonce, b"header", &wire, &mut opened)?;
//! assert_eq!(opened, message);
//! # }
//! # Ok::<(), bitlane::aead::Error>(())
//! ```
//!
//! Every AEAD also implements [`AeadBatch`], which takes many messages in one call.
//!
//! # Rules for every type
//!
//! - After a failed open, the message's place in the output is all zeros. A buffer without room
//!   for the tag, or past an algorithm's length limit, is refused unchanged. No input causes a
//!   panic, except one past LightMAC's length limit or the end of ChaCha20's keystream, in a method
//!   that cannot return an error.
//! - No branch and no address depends on a secret, on any [`Backend`], key schedule included. For
//!   small cores, see the project's page on microcontrollers, and what `gcm` and `chacha20poly1305`
//!   say of their multipliers.
//! - Keys are `Clone + Send + Sync`, show no secret in `Debug`, and allocate nothing. They are
//!   wiped when dropped, whatever the features. Moving one leaves a copy that is not.
//! - In an optimised build, a call leaves no secret on the stack. Unless it is a bare block cipher's,
//!   it clears the vector registers too, and runs with Arm's [timing bit](with_data_independent_timing) set.
//! - A buffer holds no plaintext while it grows, nor past its end after an open.
//!
//! # Features
//!
//! | feature | default | gives |
//! | --- | --- | --- |
//! | `aes`, `camellia`, `chacha20poly1305`, `colm`, `deoxys`, `gift`, `morus` | yes | the module of that name |
//! | `skinny` | yes | that module, and with `deoxys` the experimental `DeoxysIISkinny` |
//! | `gcm`, `ocb`, `xts` | yes | that module, over whichever of `aes` and `camellia` are on; it needs one |
//! | `gcm-siv` | yes | the module `gcm_siv` |
//! | `lightmac` | yes | that module, over whichever of `aes` and `gift` are on |
//! | `sundae` | yes | that module; `sundae-gift` and `sundae-aes` each give it with one cipher |
//! | `chunked` | no | that module, for files and streams; it turns on `std` and `getrandom` |
//! | `rayon`, `tokio` | no | `chunked`, and with it all cores or tokio's traits |
//! | `alloc` | yes | `Aead`, and `Vec` as a buffer |
//! | `getrandom` | yes | `Generate::generate`, for keys and nonces |
//! | `zeroize` | yes | the feature of that name in `cipher` and `digest` |
//! | `rand_core` | with `getrandom` | keys and nonces from your own generator |
//! | `arrayvec`, `bytes` | no | those crates' buffers |
//! | `aead-05`, `cipher-04` | no | the traits of `aead` 0.5 and `cipher` 0.4 too, with the same bytes |
//! | `std` | no | `Read` and `Write` adapters for COLM's streams |
//! | `hazmat` | no | `colm::hazmat::Colm0Unlimited`, which can be forged |
//!
//! `--cfg bitlane_portable` in `RUSTFLAGS` compiles out all vector code.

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

#[cfg(feature = "aes")]
#[doc(inline)]
pub use bitlane_aes as aes;
#[cfg(feature = "camellia")]
#[doc(inline)]
pub use bitlane_camellia as camellia;
#[cfg(feature = "chacha20poly1305")]
#[doc(inline)]
pub use bitlane_chacha20poly1305 as chacha20poly1305;
#[cfg(feature = "chunked")]
#[doc(inline)]
pub use bitlane_chunked as chunked;
#[cfg(feature = "colm")]
#[doc(inline)]
pub use bitlane_colm as colm;
#[cfg(feature = "deoxys")]
#[doc(inline)]
pub use bitlane_deoxys as deoxys;
#[cfg(feature = "gcm")]
#[doc(inline)]
pub use bitlane_gcm as gcm;
#[cfg(feature = "gcm-siv")]
#[doc(inline)]
pub use bitlane_gcm_siv as gcm_siv;
#[cfg(feature = "gift")]
#[doc(inline)]
pub use bitlane_gift as gift;
#[cfg(feature = "lightmac")]
#[doc(inline)]
pub use bitlane_lightmac as lightmac;
#[cfg(feature = "morus")]
#[doc(inline)]
pub use bitlane_morus as morus;
#[cfg(feature = "ocb")]
#[doc(inline)]
pub use bitlane_ocb as ocb;
#[cfg(feature = "skinny")]
#[doc(inline)]
pub use bitlane_skinny as skinny;
#[cfg(any(feature = "sundae-aes", feature = "sundae-gift"))]
#[doc(inline)]
pub use bitlane_sundae as sundae;
#[cfg(feature = "xts")]
#[doc(inline)]
pub use bitlane_xts as xts;
