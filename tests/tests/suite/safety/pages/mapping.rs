//! Memory from the system, with pages that cannot be touched.

use std::os::fd::AsRawFd;
use std::{ptr, slice};

/// A multiple of every system's page size.
const PAGE: usize = 64 << 10;

pub struct Mapping(pub &'static mut [u8]);

impl Mapping {
    /// Zeros that take no memory, and that nothing may write.
    pub fn read_only(len: usize) -> Self {
        let flags = libc::MAP_PRIVATE | libc::MAP_ANON;
        // SAFETY: the mapping is new, and lives until `drop`. A write to it ends the program.
        unsafe {
            let start = libc::mmap(ptr::null_mut(), len, libc::PROT_READ, flags, -1, 0);
            assert_ne!(start, libc::MAP_FAILED);
            Self(slice::from_raw_parts_mut(start.cast(), len))
        }
    }

    /// A page between two that cannot be touched.
    pub fn fenced() -> Self {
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
    pub fn place(&mut self, bytes: &[u8], at_end: bool) -> &mut [u8] {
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
