//! Where a result goes, without replacing anything.

use super::draft::Draft;
use super::is_standard_stream;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

pub enum Output {
    /// Written directly, since the buffer of `io::stdout` would keep plaintext.
    Standard(Handle),
    /// A file that appears at `path` in [`Output::finish`], or never.
    New { draft: Draft, path: PathBuf },
}

impl Output {
    /// Refuses a name that is taken, before any work is done.
    pub fn create(path: &Path) -> io::Result<Self> {
        if is_standard_stream(path) {
            return Handle::stdout().map(Self::Standard);
        }
        // Unlike `exists`, this sees a link that leads nowhere.
        match path.symlink_metadata() {
            Ok(_) => return Err(taken()),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            Err(_) => {}
        }
        // `file_name` overlooks a final `/` or `/.`, which only a folder can have.
        let name = path.file_name().map(|name| name.as_encoded_bytes());
        if !name.is_some_and(|name| path.as_os_str().as_encoded_bytes().ends_with(name)) {
            return Err(io::Error::other("is not a name for a file"));
        }
        Ok(Self::New {
            draft: Draft::new_in(folder(path))?,
            path: path.into(),
        })
    }

    pub fn file(&self) -> &File {
        match self {
            Self::Standard(handle) => handle.as_file(),
            Self::New { draft, .. } => draft.file(),
        }
    }

    /// Whether the shell has pointed the standard output at `source`, as with `>> KEY`.
    pub fn writes_to(&self, source: &Handle) -> bool {
        matches!(self, Self::Standard(handle) if handle == source && is_regular(handle.as_file()))
    }

    /// Puts the bytes on the disk, and then their name, unless that has been taken meanwhile.
    pub fn finish(self) -> io::Result<()> {
        if is_regular(self.file()) {
            self.file().sync_all()?;
        }
        let Self::New { draft, path } = self else {
            return Ok(());
        };
        draft.publish(&path).map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => taken(),
            _ => error,
        })?;
        // Only Unix syncs a folder.
        if cfg!(unix) {
            let synced = File::open(folder(&path)).and_then(|folder| folder.sync_all());
            // A folder that may be written but not read cannot be synced.
            if let Err(error) = synced
                && error.kind() != ErrorKind::PermissionDenied
            {
                let _ = fs::remove_file(&path);
                return Err(error);
            }
        }
        Ok(())
    }
}

fn folder(path: &Path) -> &Path {
    let parent = path.parent().filter(|parent| *parent != Path::new(""));
    parent.unwrap_or(Path::new("."))
}

fn is_regular(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| metadata.is_file())
}

fn taken() -> io::Error {
    io::Error::new(ErrorKind::AlreadyExists, "exists, and will not be replaced")
}
