//! Every way to encrypt and decrypt the sectors of a disk.

use alloc::vec::Vec;

use bitlane::xts::{Cipher, Error, Xts};

use super::{Data, View, adapter};
use crate::{Input, Shape};

/// A way to encrypt or decrypt one sector.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    /// `encrypt_sector`.
    One,
    /// `encrypt_sectors`.
    Many,
}

impl Route {
    /// Every route, the most usual first.
    pub const ALL: [Self; 2] = [Self::One, Self::Many];
}

/// The methods of `Xts`.
#[allow(missing_docs)]
pub trait Sectors {
    fn encrypt_sector(&self, sector: u128, data: &mut [u8]) -> Result<(), Error>;
    fn decrypt_sector(&self, sector: u128, data: &mut [u8]) -> Result<(), Error>;
    fn encrypt_sectors(&self, first: u128, sector_len: usize, data: &mut [u8])
    -> Result<(), Error>;
    fn decrypt_sectors(&self, first: u128, sector_len: usize, data: &mut [u8])
    -> Result<(), Error>;
}

/// The number of the sector that `input` holds.
pub fn number(input: &Input) -> u128 {
    u128::from_le_bytes(input.nonce[..].try_into().unwrap())
}

impl dyn Sectors + '_ {
    /// Encrypts the sector of `input`, passed `offset` bytes off alignment.
    pub fn encrypt(&self, route: Route, input: &Input, offset: usize) -> Vec<u8> {
        let call = |Data { buffer, .. }: Data| match route {
            Route::One => self.encrypt_sector(number(input), buffer),
            Route::Many => self.encrypt_sectors(number(input), buffer.len(), buffer),
        };
        let (result, output) = Data::run(&input.message, true, offset, call);
        result.expect("a valid sector was refused");
        output
    }

    /// Decrypts `sector` under the number of `input`.
    pub fn decrypt(&self, route: Route, input: &Input, sector: &[u8], offset: usize) -> Vec<u8> {
        let call = |Data { buffer, .. }: Data| match route {
            Route::One => self.decrypt_sector(number(input), buffer),
            Route::Many => self.decrypt_sectors(number(input), buffer.len(), buffer),
        };
        let (result, output) = Data::run(sector, true, offset, call);
        result.expect("a valid sector was refused");
        output
    }
}

adapter! {
    /// Adapts XTS over some cipher.
    Disk: [Sectors],
    Shape::Sector, view
}

fn view<T: Sectors>(disk: &Disk<T>) -> View<'_> {
    View::Sectors(&disk.0)
}

impl<C: Cipher> Sectors for Xts<C> {
    fn encrypt_sector(&self, sector: u128, data: &mut [u8]) -> Result<(), Error> {
        Xts::encrypt_sector(self, sector, data)
    }
    fn decrypt_sector(&self, sector: u128, data: &mut [u8]) -> Result<(), Error> {
        Xts::decrypt_sector(self, sector, data)
    }
    fn encrypt_sectors(
        &self,
        first: u128,
        sector_len: usize,
        data: &mut [u8],
    ) -> Result<(), Error> {
        Xts::encrypt_sectors(self, first, sector_len, data)
    }
    fn decrypt_sectors(
        &self,
        first: u128,
        sector_len: usize,
        data: &mut [u8],
    ) -> Result<(), Error> {
        Xts::decrypt_sectors(self, first, sector_len, data)
    }
}
