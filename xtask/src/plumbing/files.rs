//! Files, with errors that name them.

use std::path::Path;
use std::{fs, io};

use crate::Result;
use crate::plumbing::command::{Run, program, root};

fn about<T>(path: &Path, result: io::Result<T>) -> Result<T> {
    result.map_err(|error| format!("{}: {error}", path.display()))
}

pub fn read(path: &Path) -> Result<String> {
    about(path, fs::read_to_string(path))
}

pub fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    about(path, fs::read(path))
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
    let exists = |file: &&str| root().join(file).is_file();
    Ok(list.lines().filter(exists).map(String::from).collect())
}

/// Copies the [`sources`].
pub fn copy_sources(to: &Path) -> Result {
    sources()?.iter().try_for_each(|file| {
        let from = root().join(file);
        write(&to.join(file), read_bytes(&from)?)
    })
}

/// The folders in `crates/`.
pub fn crates() -> Result<Vec<String>> {
    let folders = about(root(), fs::read_dir(root().join("crates")))?.flatten();
    let mut names: Vec<_> = folders
        .map(|folder| folder.file_name().display().to_string())
        .collect();
    names.sort();
    Ok(names)
}

/// The package in one of those.
pub fn package(folder: &str) -> String {
    match folder {
        "bitlane" => folder.into(),
        _ => format!("bitlane-{folder}"),
    }
}

/// The first block of TOML in a page of the manual that holds `sign`.
pub fn toml_block(page: &str, sign: &str) -> Result<String> {
    let text = read(&root().join(page))?;
    let mut blocks = text
        .split("```")
        .filter_map(|part| part.strip_prefix("toml\n"));
    let block = blocks.find(|block| block.contains(sign));
    block
        .map(String::from)
        .ok_or(format!("{page} has no block with `{sign}`"))
}
