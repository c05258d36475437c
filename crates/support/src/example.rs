//! Text for `#[doc = ...]`: the examples that many types share, and the imports of any example.
//!
//! An item has a page in its own crate, where it is imported from `bitlane_aes`, and another in the
//! facade, where it is imported from `bitlane::aes`. Rustdoc makes the first from the source, with
//! `cfg(doc)` set. It makes the second from the compiled crate, which was built without it. So each
//! crate defines a macro `import_path!` at its root, once for either case, and an example is written
//! only once. `cargo xtask doc` compiles both forms.
//!
//! No macro here can write those definitions, since a crate's own docs are expanded before its items.

#![allow(
    clippy::crate_in_macro_def,
    reason = "the path is that of the calling crate"
)]

pub use crate::{
    example_aead as aead, example_block_cipher as block_cipher, example_chunked as chunked,
    example_import as import, example_mac as mac, example_stream_cipher as stream_cipher,
    example_tweakable as tweakable, example_xts as xts,
};

/// A line that imports these items from the calling crate.
#[macro_export]
macro_rules! example_import {
    ($items:expr) => {
        concat!("use ", crate::import_path!(), "::", $items, ";")
    };
}

/// An example that imports `$name` and `$items`, and then has these lines.
#[doc(hidden)]
#[macro_export]
macro_rules! example_lines {
    ($($features:literal =>)? $name:ident, $items:expr, $([$($line:expr),*])*) => {
        concat!(
            "```\n",
            $("# #[cfg(all(", $features, "))]\n",)?
            "# {\n",
            $crate::example::import!(stringify!($name)), "\n",
            $crate::example::import!($items), "\n\n",
            $($($line,)* "\n",)*
            "# }\n# Ok::<(), Box<dyn std::error::Error>>(())\n```",
        )
    };
}

/// Seals and opens a message. The nonce is random, unless `counter` or `no_nonce` follows the name.
#[macro_export]
macro_rules! example_aead {
    ($name:ident) => {
        $crate::example::aead!($name, "Nonce, ", "Nonce::<", stringify!($name), ">::generate(); // A new one for each message.")
    };
    ($name:ident, counter) => {
        $crate::example::aead!($name, "", "1u64.to_be_bytes().into(); // Count the messages, and never repeat a number.")
    };
    ($name:ident, no_nonce) => {
        $crate::example::aead!($name, "", "[].into();")
    };
    ($name:ident, $nonce_import:literal, $($nonce:expr),+) => {
        $crate::example_lines!(
            r#"feature = "alloc", feature = "getrandom""# =>
            $name, concat!("aead::{Aead, Generate, Key, KeyInit, ", $nonce_import, "Payload}"),
            ["let cipher = ", stringify!($name), "::new(&Key::<", stringify!($name), ">::generate());"]
            ["let nonce = ", $($nonce),+]
            []
            [r#"let sealed = cipher.encrypt(&nonce, Payload { msg: b"secret", aad: b"header" })?;"#]
            [r#"let opened = cipher.decrypt(&nonce, Payload { msg: &sealed, aad: b"header" })?;"#]
            [r#"assert_eq!(opened, b"secret");"#]
        )
    };
}

/// Encrypts and decrypts blocks. The sizes are in bytes.
#[macro_export]
macro_rules! example_block_cipher {
    ($name:ident, key: $key:literal, block: $block:literal) => {
        $crate::example_lines!(
            $name, "cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit}",
            ["let key = [7; ", $key, "]; // In real use, random bytes."]
            ["let cipher = ", stringify!($name), "::new(&key.into());"]
            []
            ["let mut blocks = [[1; ", $block, "].into(), [2; ", $block, "].into()];"]
            ["cipher.encrypt_blocks(&mut blocks);"]
            ["cipher.decrypt_block(&mut blocks[1]);"]
            ["assert_eq!(blocks[1], [2; ", $block, "]);"]
        )
    };
}

/// Encrypts and decrypts a block of 16 bytes, under a tweak of 16 bytes.
#[macro_export]
macro_rules! example_tweakable {
    ($name:ident, key: $key:literal) => {
        $crate::example_lines!(
            $name, "cipher::{KeyInit, tweak::{TweakBlockCipherDecrypt, TweakBlockCipherEncrypt}}",
            ["let key = [7; ", $key, "]; // In real use, random bytes."]
            ["let cipher = ", stringify!($name), "::new(&key.into());"]
            []
            ["let (tweak, mut block) = ([1; 16].into(), [2; 16].into());"]
            ["cipher.encrypt_block(&tweak, &mut block);"]
            ["cipher.decrypt_block(&tweak, &mut block);"]
            ["assert_eq!(block, [2; 16]);"]
        )
    };
}

/// Encrypts a text, and seeks to decrypt a part of it.
#[macro_export]
macro_rules! example_stream_cipher {
    ($name:ident, key: $key:literal, iv: $iv:literal) => {
        $crate::example_lines!(
            $name, "cipher::{KeyIvInit, StreamCipher, StreamCipherSeek}",
            ["let (key, iv) = ([7; ", $key, "], [1; ", $iv, "]); // In real use, random bytes."]
            ["let mut cipher = ", stringify!($name), "::new(&key.into(), &iv.into());"]
            []
            [r#"let mut text = *b"attack at dawn";"#]
            ["cipher.apply_keystream(&mut text);"]
            []
            ["cipher.seek(10);"]
            ["cipher.apply_keystream(&mut text[10..]);"]
            [r#"assert_eq!(&text[10..], b"dawn");"#]
        )
    };
}

/// Computes and verifies a tag, under a key of 32 bytes.
#[macro_export]
macro_rules! example_mac {
    ($name:ident) => {
        $crate::example_lines!(
            $name, "{KeyInit, Mac}",
            [r#"let key = *b"0123456789abcdefghijklmnopqrstuv"; // In real use, random bytes."#]
            ["let mut mac = ", stringify!($name), "::new(&key.into());"]
            []
            [r#"mac.update(b"attack at dawn");"#]
            ["let tag = mac.finalize_reset().into_bytes();"]
            []
            ["// Check a tag with `verify`, which takes constant time, and never with `==` on its bytes."]
            [r#"mac.update(b"attack at dawn");"#]
            ["mac.verify(&tag)?;"]
        )
    };
}

/// Encrypts sectors, and decrypts one of them.
#[macro_export]
macro_rules! example_xts {
    ($name:ident) => {
        $crate::example_lines!(
            r#"feature = "getrandom""# =>
            $name, "cipher::{Key, KeyInit, common::Generate}",
            ["let xts = ", stringify!($name), "::new(&Key::<", stringify!($name), ">::generate());"]
            []
            ["// Sectors 100 to 107, of 512 bytes each."]
            ["let mut disk = [0x42; 8 * 512];"]
            ["xts.encrypt_sectors(100, 512, &mut disk)?;"]
            []
            ["let third = &mut disk[2 * 512..3 * 512];"]
            ["xts.decrypt_sector(102, third)?;"]
            ["assert_eq!(third, [0x42; 512]);"]
        )
    };
}

/// Seals and opens a whole stream.
#[macro_export]
macro_rules! example_chunked {
    ($name:ident) => {
        $crate::example_lines!(
            $name, "{Generate, Key, KeyInit}",
            ["let cipher = ", stringify!($name), "::new(&Key::<", stringify!($name), ">::generate());"]
            []
            [r#"let file = cipher.seal(b"orders.csv", b"attack at dawn")?;"#]
            [r#"assert_eq!(cipher.open(b"orders.csv", &file)?, b"attack at dawn");"#]
        )
    };
}
