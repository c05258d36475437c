//! XTS: many sectors in a call, and what it refuses.

use bitlane::xts::Error;
use bitlane_tests::adapter::View;
use bitlane_tests::adapter::sectors::{Route, Sectors};
use bitlane_tests::{Algorithm, Input, Shape};

use crate::harness::{assert_bytes, assert_sectors, each_backend, named};

/// The most bytes of a sector: 2^20 blocks.
const LONGEST: usize = 16 << 20;

/// Gives `check` each type on each backend, under the key that `choose` makes of an arbitrary one.
fn each_keyed(choose: impl Fn(&mut [u8]), check: impl Fn(&Algorithm, &dyn Sectors, Input)) {
    each_backend(|algorithm, backend| {
        let mut input = algorithm.input(0, 100);
        choose(&mut input.key);
        if let View::Sectors(disk) = algorithm.keyed(&input.key, backend).view() {
            check(algorithm, disk, input);
        }
    });
}

#[track_caller]
fn assert_unchanged(len: usize, error: Error, call: impl FnOnce(&mut [u8]) -> Result<(), Error>) {
    let original = vec![7; len];
    let mut data = original.clone();
    assert_eq!(call(&mut data), Err(error), "{len} bytes");
    assert_bytes(&data, &original);
}

#[track_caller]
fn assert_both_refuse(
    disk: &dyn Sectors,
    first: u128,
    sector_len: usize,
    len: usize,
    error: Error,
) {
    assert_unchanged(len, error, |data| {
        disk.encrypt_sectors(first, sector_len, data)
    });
    assert_unchanged(len, error, |data| {
        disk.decrypt_sectors(first, sector_len, data)
    });
}

#[test]
fn many_sectors_equal_one_at_a_time() {
    each_backend(|algorithm, backend| {
        let Shape::Sector = algorithm.shape else {
            return;
        };
        for count in (0..=34).chain([63, 64, 65, 131]) {
            assert_sectors(algorithm, backend, 0, 16 + count % 3 * 9, count);
        }
        for (sector_len, count) in [(512, 9), (520, 3), (4096, 2)] {
            assert_sectors(algorithm, backend, 1000, sector_len, count);
        }
        // The numbers carry, and the last of all is reached.
        for bits in [8, 32, 64, 127] {
            assert_sectors(algorithm, backend, (1 << bits) - 3, 16, 40);
        }
        assert_sectors(algorithm, backend, u128::MAX - 39, 16, 40);
    });
}

#[test]
fn wrong_lengths_and_numbers_are_refused_unchanged() {
    each_keyed(
        |_| (),
        |_, disk, _| {
            for len in 0..16 {
                assert_unchanged(len, Error::SectorLength, |data| {
                    disk.encrypt_sector(1, data)
                });
                assert_unchanged(len, Error::SectorLength, |data| {
                    disk.decrypt_sector(1, data)
                });
                assert_both_refuse(disk, 1, len, 16 * len, Error::SectorLength);
            }
            for sector_len in [LONGEST + 1, usize::MAX] {
                assert_both_refuse(disk, 1, sector_len, 0, Error::SectorLength);
            }
            for len in [1, 511, 513, 512 + 16, 3 * 512 - 1] {
                assert_both_refuse(disk, 1, 512, len, Error::PartialSector);
            }
            assert_both_refuse(disk, u128::MAX, 16, 2 * 16, Error::SectorNumber);
            assert_both_refuse(disk, u128::MAX - 39, 16, 41 * 16, Error::SectorNumber);
        },
    );
}

#[test]
fn the_longest_sector_is_taken_and_one_byte_more_is_not() {
    let algorithm = named("aes128-xts")[0];
    let keyed = (algorithm.new)(&algorithm.input(0, 0).key);
    let View::Sectors(disk) = keyed.view() else {
        unreachable!()
    };
    // With no data, only the length is judged. `long.rs` encrypts a sector of 10 MiB.
    assert_eq!(disk.encrypt_sectors(1, LONGEST, &mut []), Ok(()));
    assert_eq!(disk.decrypt_sectors(1, LONGEST, &mut []), Ok(()));
    assert_unchanged(LONGEST + 1, Error::SectorLength, |data| {
        disk.encrypt_sector(1, data)
    });
    assert_unchanged(LONGEST + 1, Error::SectorLength, |data| {
        disk.decrypt_sector(1, data)
    });
}

fn repeat_first_half(key: &mut [u8]) {
    key.copy_within(..key.len() / 2, key.len() / 2);
}

#[test]
fn equal_halves_of_a_key_only_decrypt() {
    each_keyed(repeat_first_half, |algorithm, disk, input| {
        assert_unchanged(32, Error::EqualKeys, |data| disk.encrypt_sector(1, data));
        assert_unchanged(32, Error::EqualKeys, |data| {
            disk.encrypt_sectors(1, 16, data)
        });
        let sector = (algorithm.reference)(&input);
        for route in Route::ALL {
            assert_bytes(&disk.decrypt(route, &input, &sector, 0), &input.message);
        }
    });
}

#[test]
fn halves_that_differ_in_any_one_byte_encrypt() {
    for at in 0..32 {
        let choose = |key: &mut [u8]| {
            repeat_first_half(key);
            key[at % key.len()] ^= 1 << (at % 8);
        };
        each_keyed(choose, |algorithm, disk, input| {
            assert_bytes(
                &disk.encrypt(Route::One, &input, 0),
                &(algorithm.reference)(&input),
            );
        });
    }
}
