//! Files, with errors that name them.

use std::path::Path;
use std::{fs, io};

use crate::Result;
use crate::command::{Run, program, root};

fn about<T>(path: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|error| format!("{}: {error}", path.display()))
}

pub fn read(path: &Path) -> Result<String> {
    about(path, fs::read_to_string(path))
}

/// Makes the folders on the way, and leaves a file alone that is already right, to spare a rebuild.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result {
    if fs::read(path).is_ok_and(|old| old == contents.as_ref()) {
        return Ok(());
    }
    about(path, fs::create_dir_all(path.parent().unwrap_or(path)))?;
    about(path, fs::write(path, contents))
}

/// Makes `folder` exist, and be empty.
pub fn empty(folder: &Path) -> Result {
    if folder.exists() {
        about(folder, fs::remove_dir_all(folder))?;
    }
    about(folder, fs::create_dir_all(folder))
}

/// The files of the checkout that git does not ignore.
pub fn sources() -> Result<Vec<String>> {
    let list = program("git")
        .words("ls-files --cached --others --exclude-standard")
        .read()?;
    let exists = |file: &&str| root().join(file).exists();
    Ok(list.lines().filter(exists).map(String::from).collect())
}

/// Copies the [`sources`].
pub fn copy_sources(to: &Path) -> Result {
    sources()?.iter().try_for_each(|file| {
        let from = root().join(file);
        write(&to.join(file), about(&from, fs::read(&from))?)
    })
}
