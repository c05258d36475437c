//! The manual's recipe for an indirect dependency on `aes`, carried out as a reader would.

use std::path::Path;
use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, root};
use crate::plumbing::files;

const PAGE: &str = "docs/ecosystem.md";
const HEADING: &str = "### Indirect dependencies";

/// Follows the blocks of that section, in the crate at `folder`. A block of shell is commands for `cargo`.
/// Any other goes at the end of the file that its first line names.
pub fn follow(folder: &Path, cargo: impl Fn(&str) -> Command) -> Result {
    let page = files::read(&root().join(PAGE))?;
    let (_, section) = page
        .split_once(HEADING)
        .ok_or(format!("{PAGE} has no `{HEADING}`"))?;
    let section = section.split("\n##").next().unwrap_or(section);
    for block in section.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap_or_default();
        if language == "sh" {
            for line in text.lines() {
                cargo(line.trim_start_matches("cargo "))
                    .arg("--quiet")
                    .run()?;
            }
            continue;
        }
        let comment = text.lines().next().unwrap_or_default();
        let file = folder.join(comment.trim_start_matches(['#', '/', ' ']));
        let before = match file.exists() {
            true => files::read(&file)?,
            false => String::new(),
        };
        let text = text.replace("../../bitlane", &root().display().to_string());
        files::write(&file, before + &text)?;
    }
    Ok(())
}
