//! On Linux a draft has no name, so the kernel frees it however the process ends.

use rustix::fs::{AtFlags, CWD, Mode, OFlags, linkat, open};
use rustix::io::Errno;
use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::Path;

pub struct Draft(File);

impl Draft {
    /// Only the owner can read it.
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        match open(folder, flags, Mode::RUSR | Mode::WUSR) {
            Ok(file) => Ok(Self(file.into())),
            // As on NFS and FAT. A draft with a name would keep its plaintext after a kill.
            Err(Errno::OPNOTSUPP) => Err(io::Error::other(
                "this file system has no unnamed files (O_TMPFILE); write to - and redirect that",
            )),
            Err(error) => Err(error.into()),
        }
    }

    pub fn file(&self) -> &File {
        &self.0
    }

    pub fn publish(self, path: &Path) -> io::Result<()> {
        // The way that needs no privilege: see O_TMPFILE in open(2).
        let link = format!("/proc/self/fd/{}", self.0.as_raw_fd());
        Ok(linkat(CWD, link, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
    }
}
