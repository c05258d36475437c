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
fn every_link_leads_to_a_file_and_its_heading() {
    let mut broken = Vec::new();
    for (page, text) in pages() {
        let links = text
            .split("](")
            .skip(1)
            .filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, wanted) = link.split_once('#').unwrap_or((link, ""));
            let path = match file {
                "" => Path::new(ROOT).join(&page),
                _ => Path::new(ROOT).join(page.with_file_name(file)),
            };
            let has_heading = || {
                let target = fs::read_to_string(&path).unwrap();
                let mut headings = target.lines().filter(|line| line.starts_with('#'));
                headings.any(|heading| fragment(heading) == wanted)
            };
            if !(path.exists() && (wanted.is_empty() || has_heading())) {
                broken.push(format!("{} links to {link}", page.display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
}

/// The fragment that links to a heading, as GitHub makes it.
fn fragment(heading: &str) -> String {
    let mut text = heading.trim_start_matches('#').trim().to_lowercase();
    text.retain(|c| c.is_alphanumeric() || " -_".contains(c));
    text.replace(' ', "-")
}
