//! Outside Linux a draft has a random name that starts with `.tmp`, and stays if the process is killed.

use std::fs::File;
use std::io;
use std::path::Path;
use tempfile::NamedTempFile;

pub struct Draft(NamedTempFile);

impl Draft {
    /// On Unix only the owner can read it. On Windows it has the permissions of `folder`.
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        NamedTempFile::new_in(folder).map(Self)
    }

    pub fn file(&self) -> &File {
        self.0.as_file()
    }

    pub fn publish(self, path: &Path) -> io::Result<()> {
        self.0
            .persist_noclobber(path)
            .map_err(|error| error.error)?;
        Ok(())
    }
}
