//! The manual's pages.

use std::fs;
use std::path::{Path, PathBuf};

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

/// Each page's path from the root, and its text.
fn pages() -> Vec<(PathBuf, String)> {
    let entries = |folder: &Path| {
        let entries = Path::new(ROOT).join(folder).read_dir().unwrap();
        let path = |entry: std::io::Result<fs::DirEntry>| folder.join(entry.unwrap().file_name());
        entries.map(path).collect::<Vec<_>>()
    };
    let mut folders = entries("crates".as_ref());
    folders.extend(["", "benches", "docs"].map(PathBuf::from));
    let files = folders.iter().flat_map(|folder| entries(folder));
    let read = |page: PathBuf| {
        let text = fs::read_to_string(Path::new(ROOT).join(&page)).unwrap();
        (page, text)
    };
    files
        .filter(|file| file.extension() == Some("md".as_ref()))
        .map(read)
        .collect()
}

#[test]
fn every_block_of_rust_is_a_doctest() {
    let doctests = include_str!("../../src/lib.rs");
    let mut blocks = 0;
    for (page, text) in pages() {
        let name = page.display().to_string().replace('\\', "/");
        for fence in text
            .lines()
            .filter(|line| line.starts_with("```"))
            .step_by(2)
        {
            if !["```sh", "```text", "```toml"].contains(&fence) {
                assert_eq!(fence, "```rust", "in {name}");
                assert!(
                    doctests.contains(&format!("../{name}\"")),
                    "{name} is not tested"
                );
                blocks += 1;
            }
        }
    }
    assert!(blocks > 0);
}

#[test]
fn every_link_leads_to_a_file() {
    for (page, text) in pages() {
        let targets = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("https://")) {
            let path = Path::new(ROOT).join(page.with_file_name(target));
            assert!(path.exists(), "{} links to {target}", page.display());
        }
    }
}
