//! Buffers that end where memory does, and buffers longer than an algorithm's limit.

#![cfg(unix)]

use std::os::fd::AsRawFd;
use std::{ptr, slice};

use bitlane_tests::adapter::aead::{Api, Header};
use bitlane_tests::adapter::{Data, View, mac};
use bitlane_tests::{Input, Shape, coverage};

use crate::harness::{assert_bytes, each_backend, with_lengths};

/// A multiple of every system's page size.
const PAGE: usize = 64 << 10;

struct Mapping(&'static mut [u8]);

impl Mapping {
    /// Zeros that take no memory, and that nothing may write.
    fn read_only(len: usize) -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: the mapping is new, and lives until `drop`. A write to it ends the program.
        unsafe {
            let start = libc::mmap(ptr::null_mut(), len, libc::PROT_READ, flags, -1, 0);
            assert_ne!(start, libc::MAP_FAILED);
            Self(slice::from_raw_parts_mut(start.cast(), len))
        }
    }

    /// A page between two that cannot be touched.
    fn fenced() -> Self {
        let mapping = Self::read_only(3 * PAGE);
        let access = [
            libc::PROT_NONE,
            libc::PROT_READ | libc::PROT_WRITE,
            libc::PROT_NONE,
        ];
        for (page, access) in mapping.0.chunks_mut(PAGE).zip(access) {
            // SAFETY: the page is ours, and only `place` hands out any of it.
            let status = unsafe { libc::mprotect(page.as_mut_ptr().cast(), PAGE, access) };
            assert_eq!(status, 0);
        }
        mapping
    }

    /// A copy of `bytes` against the fence before them or after them.
    fn place(&mut self, bytes: &[u8], at_end: bool) -> &mut [u8] {
        let start = if at_end { 2 * PAGE - bytes.len() } else { PAGE };
        let place = &mut self.0[start..][..bytes.len()];
        place.copy_from_slice(bytes);
        place
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: this is the whole mapping, and nothing borrows it.
        unsafe { libc::munmap(self.0.as_mut_ptr().cast(), self.0.len()) };
    }
}

#[test]
fn no_call_reaches_outside_its_buffers() {
    let mut pages = [(); 4].map(|()| Mapping::fenced());
    each_backend(|algorithm, backend| {
        let keyed = algorithm.keyed(&algorithm.input(0, 0).key, backend);
        let longest = match algorithm.shape {
            Shape::Cipher { .. } => 65,
            Shape::Aead { .. } | Shape::Mac { .. } => 16 * 33,
        };
        for len in 0..=longest {
            let input = algorithm.input(len, len);
            let expected = keyed.encrypt(&input);
            for at_end in [true, false] {
                with_lengths(&input, || {
                    check(keyed.view(), &input, &expected, &mut pages, at_end)
                });
            }
        }
        coverage::record("pages", algorithm, backend);
    });
}

/// The system refuses to read where a stray access would end the program.
#[test]
fn the_fences_stand_next_to_the_bytes() {
    let (_reader, writer) = std::io::pipe().unwrap();
    // SAFETY: the system checks the address, and writes nothing to it.
    let is_readable = |at: *const u8| unsafe { libc::write(writer.as_raw_fd(), at.cast(), 1) == 1 };
    let mut page = Mapping::fenced();
    let end = page.place(&[1; 5], true).as_ptr_range().end;
    assert!(is_readable(end.wrapping_sub(1)) && !is_readable(end));
    let start = page.place(&[1; 5], false).as_ptr();
    assert!(is_readable(start) && !is_readable(start.wrapping_sub(1)));
}

fn check(view: View, input: &Input, expected: &[u8], pages: &mut [Mapping; 4], at_end: bool) {
    let [nonce, ad, source, output] = pages;
    let (nonce, ad) = (
        &*nonce.place(&input.nonce, at_end),
        &*ad.place(&input.ad, at_end),
    );
    let source = source.place(&input.message, at_end);
    let buffer = output.place(&input.message, at_end);
    let apart = Data {
        source: Some(source),
        buffer,
    };
    match view {
        View::Cipher(cipher) => {
            let call = cipher.calls()[0];
            cipher.encrypt_data(call, nonce, apart);
            assert_bytes(buffer, expected);
            if cipher
                .decrypt_data(call, nonce, (&mut *buffer).into())
                .is_some()
            {
                assert_bytes(buffer, &input.message);
            }
        }
        View::Aead(aead) => {
            let (api, header) = (Api::AeadInOut, Header(nonce, ad));
            let (tag, body) = aead.tag_and_body(expected.len()).unwrap();
            let mut actual = vec![0; tag.len()];
            aead.seal_detached(api, header, apart, &mut actual).unwrap();
            assert_bytes(&actual, &expected[tag]);
            assert_bytes(buffer, &expected[body]);
            aead.open_detached(api, header, (&mut *buffer).into(), &actual)
                .unwrap();
            assert_bytes(buffer, &input.message);
        }
        View::Mac(mac) => mac.verify(mac::Check::ALL[0], &[source], expected).unwrap(),
    }
}

/// qemu 7.2, which runs the other targets, keeps a record for every page of a mapping.
#[test]
#[cfg(target_arch = "x86_64")]
fn a_message_past_the_limit_is_refused_unwritten() {
    use crate::harness::{checked_backends, named};

    let gcm = (1 << 36) - 32;
    for (name, limit) in [
        ("aes128-gcm", gcm),
        ("camellia128-gcm", gcm),
        ("chacha20-poly1305", (1 << 38) - 64),
    ] {
        let algorithm = named(name)[0];
        for backend in checked_backends(algorithm) {
            let input = algorithm.input(0, 0);
            let keyed = algorithm.keyed(&input.key, backend);
            let View::Aead(aead) = keyed.view() else {
                unreachable!()
            };
            assert_too_long(aead, Header(&input.nonce, b""), limit + 1);
        }
    }
}

#[cfg(target_arch = "x86_64")]
fn assert_too_long(aead: &dyn bitlane_tests::adapter::aead::Aead, header: Header, len: usize) {
    use bitlane::aead::{Buffer, Result};

    /// A buffer whose length must not change.
    struct Fixed<'a>(&'a mut [u8]);
    impl AsRef<[u8]> for Fixed<'_> {
        fn as_ref(&self) -> &[u8] {
            self.0
        }
    }
    impl AsMut<[u8]> for Fixed<'_> {
        fn as_mut(&mut self) -> &mut [u8] {
            self.0
        }
    }
    impl Buffer for Fixed<'_> {
        fn extend_from_slice(&mut self, _: &[u8]) -> Result<()> {
            panic!("extended")
        }
        fn truncate(&mut self, _: usize) {
            panic!("truncated")
        }
    }

    let mut tag = vec![0; aead.tag().1];
    let wire = Mapping::read_only(len + tag.len());
    for api in Api::ALL {
        let message = &mut wire.0[..len];
        assert!(
            aead.seal_detached(api, header, (&mut *message).into(), &mut tag)
                .is_err()
        );
        assert!(
            aead.open_detached(api, header, (&mut *message).into(), &tag)
                .is_err()
        );
        assert!(
            aead.seal_attached(api, header, &mut Fixed(message))
                .is_err()
        );
        assert!(aead.open_attached(api, header, &mut Fixed(wire.0)).is_err());
    }
}
