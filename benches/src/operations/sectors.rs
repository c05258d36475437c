//! XTS: ours, and that of C libraries. `encrypt` and `decrypt` take the whole length as one sector,
//! and `encrypt-512` and `decrypt-512` take it as sectors of 512 bytes.

use super::modes::{key_bytes, on_bytes};
use super::{Entry, Table};
use crate::peers::{Cipher, CipherInC, Mode};
use bitlane::cipher::KeyInit;
use bitlane::xts::{self, Xts};
use std::hint::black_box;

impl<C: xts::Cipher + 'static> Entry<'_, Xts<C>>
where
    Xts<C>: KeyInit,
{
    /// The four operations.
    pub fn sectors(self) -> Self {
        // The search for allocations tries the length 0 too, which is refused.
        self.operation("encrypt", 16, |xts, length| {
            on_bytes(length, move |bytes| {
                assert!(xts.encrypt_sector(black_box(1), bytes).is_ok() || length == 0);
            })
        })
        .operation("decrypt", 16, |xts, length| {
            on_bytes(length, move |bytes| {
                assert!(xts.decrypt_sector(black_box(1), bytes).is_ok() || length == 0);
            })
        })
        .operation("encrypt-512", 512, |xts, length| {
            on_bytes(length, move |bytes| {
                assert!(xts.encrypt_sectors(black_box(1), 512, bytes).is_ok());
            })
        })
        .operation("decrypt-512", 512, |xts, length| {
            on_bytes(length, move |bytes| {
                assert!(xts.decrypt_sectors(black_box(1), 512, bytes).is_ok());
            })
        })
    }
}

impl Table {
    /// The same in a C library, which takes a sector at a time. `key_len` counts both keys.
    #[allow(dead_code, reason = "each C library is behind a feature")]
    pub fn sectors_in_c<L: CipherInC>(
        &mut self,
        algorithm: &'static str,
        cipher: Cipher,
        key_len: usize,
    ) {
        for (operation, decrypt, length_step, sector_len) in [
            ("encrypt", false, 16, usize::MAX),
            ("decrypt", true, 16, usize::MAX),
            ("encrypt-512", false, 512, 512),
            ("decrypt-512", true, 512, 512),
        ] {
            self.in_c::<L>(algorithm, operation, length_step, move |length| {
                let mut library =
                    L::start(cipher, Mode::Xts, decrypt, &key_bytes(key_len), &[0; 16]);
                on_bytes(length, move |bytes| {
                    for (number, sector) in (1u128..).zip(bytes.chunks_mut(sector_len)) {
                        library.restart(&number.to_le_bytes());
                        library.apply(sector);
                    }
                })
            });
        }
    }
}
