//! XTS. `encrypt` and `decrypt` take the whole length as one sector, and `encrypt-512` and
//! `decrypt-512` take it as sectors of 512 bytes.

use super::Entry;
use super::modes::on_bytes;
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
