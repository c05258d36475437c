//! Rustdoc's pages, and the examples as a reader sees them there.
//!
//! Doctests do not cover this. They never see the facade's form of an example, and they may use hidden
//! lines and any dependency of their crate.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::Result;
use crate::plumbing::command::{Run, cargo, program, target_dir};
use crate::plumbing::files;

const INTERNAL: [&str; 4] = ["asm", "galois", "simd", "support"];

/// How rustdoc starts an example that should compile. The others have further classes.
const EXAMPLE: &str = r#"<div class="example-wrap"><pre class="rust rust-example-rendered">"#;

pub fn check() -> Result {
    let messages = cargo("doc --workspace --no-deps --lib --all-features")
        .words("--exclude bitlane-benches --exclude bitlane-tests --exclude bitlane-ecosystem")
        .words("--features tokio/io-util --message-format json-render-diagnostics")
        .env("RUSTDOCFLAGS", "-D warnings")
        .read()?;
    for folder in files::crates()? {
        if !INTERNAL.contains(&folder.as_str()) {
            let name = files::package(&folder).replace('-', "_");
            compile(&write_examples(&name)?, &name, &messages)?.run()?;
        }
    }

    // The control: a crate's own examples are of no use to a user of the facade.
    let control = compile(&write_examples("bitlane_aes")?, "bitlane", &messages)?.capture()?;
    match String::from_utf8_lossy(&control.stderr).contains("unresolved import `bitlane_aes`") {
        true => Ok(()),
        false => Err("an example can import a crate that its reader does not depend on".into()),
    }
}

/// Writes the examples on the pages of the crate `name` to one file, each as a function.
fn write_examples(name: &str) -> Result<PathBuf> {
    let mut source = String::new();
    for page in pages(&target_dir().join("doc").join(name))? {
        for html in files::read(&page)?.split(EXAMPLE).skip(1) {
            let code = text_of(html.split("</pre>").next().unwrap_or(html));
            source += &format!(
                "// {}\nconst _: fn() -> Result<(), Box<dyn std::error::Error>> = || {{\n{code}\nOk(())\n}};\n",
                page.display()
            );
        }
    }
    if source.is_empty() {
        return Err(format!("the pages of {name} have no example"));
    }
    let file = target_dir().join(format!("examples-shown/{name}.rs"));
    files::write(&file, source).map(|()| file)
}

/// The pages in `folder` and below.
fn pages(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.ends_with("typenum") {
        let folder = folder.display();
        return Err(format!(
            "rustdoc made {folder}: see `bitlane_support::foreign`"
        ));
    }
    let entries = fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    let mut found = Vec::new();
    for path in entries.flatten().map(|entry| entry.path()) {
        if path.is_dir() {
            found.extend(pages(&path)?);
        } else if path.extension() == Some("html".as_ref()) {
            found.push(path);
        }
    }
    Ok(found)
}

/// Highlighted code, without its markup.
fn text_of(html: &str) -> String {
    let text: String = html
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_tag, text)| text))
        .collect();
    text.replace("&lt;", "<")
        .replace("&gt;", ">")
        .replace("&quot;", "\"")
        .replace("&#39;", "'")
        .replace("&amp;", "&")
}

/// A command that checks `source` for a user whose only crate of ours is `dependency`. It reuses the
/// metadata that `cargo doc` has built and named in its `messages`, since a user's build takes long.
fn compile(source: &Path, dependency: &str, messages: &str) -> Result<Command> {
    let mut command = program("rustc");
    command
        .words("--edition 2024 --crate-type lib --crate-name user --emit metadata")
        .words("--allow warnings --deny unused-imports -o")
        .args([&source.with_extension("rmeta"), source])
        .arg("-L")
        .arg(format!(
            "dependency={}",
            target_dir().join("debug/deps").display()
        ));
    // Whoever uses the feature `tokio` depends on tokio too.
    for name in [dependency, "tokio"] {
        let is_its =
            |path: &&str| path.contains(&format!("lib{name}-")) && path.ends_with(".rmeta");
        let path = messages.split('"').find(is_its);
        let path = path.ok_or(format!("`cargo doc` has not built {name}"))?;
        command.arg("--extern").arg(format!("{name}={path}"));
    }
    Ok(command)
}
