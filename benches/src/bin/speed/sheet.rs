//! A file in `benches/data`: a line that names the machine, one that names the columns, and then
//! sorted lines of fields with tabs between.

use std::fs;

/// Replaces the file `name`.
pub fn save(
    name: &str,
    machine: &str,
    columns: &str,
    mut lines: Vec<String>,
) -> Result<(), String> {
    let path = format!("{}/data/{name}", env!("CARGO_MANIFEST_DIR"));
    lines.sort();
    eprintln!("saving {path}");
    let text = format!("# {machine}\n# {columns}\n{}\n", lines.join("\n"));
    fs::write(&path, text).map_err(|error| format!("{path}: {error}"))
}
