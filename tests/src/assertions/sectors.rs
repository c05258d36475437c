//! A call on many sectors gives each what it would get alone.

use bitlane::Backend;

use super::{about, assert_bytes};
use crate::adapter::View;
use crate::{Algorithm, noise};

/// Both directions, on `count` sectors whose numbers start at `first`.
pub fn assert_sectors(
    algorithm: &Algorithm,
    backend: Backend,
    first: u128,
    sector_len: usize,
    count: usize,
) {
    let keyed = algorithm.keyed(&algorithm.input(0, 0).key, backend);
    let View::Sectors(disk) = keyed.view() else {
        panic!("{algorithm} takes no sectors")
    };
    let mut plain = vec![0; sector_len * count];
    noise(count as u64)(&mut plain);
    let (mut singly, mut together) = (plain.clone(), plain.clone());
    let subject = format!("{count} sectors of {sector_len} bytes from {first:x}, on {backend}");
    about(subject, || {
        for (i, sector) in singly.chunks_mut(sector_len).enumerate() {
            disk.encrypt_sector(first + i as u128, sector).unwrap();
        }
        disk.encrypt_sectors(first, sector_len, &mut together)
            .unwrap();
        assert_bytes(&together, &singly);
        disk.decrypt_sectors(first, sector_len, &mut together)
            .unwrap();
        assert_bytes(&together, &plain);
    });
}
