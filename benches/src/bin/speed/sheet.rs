//! A file in `benches/data`: lines of fields with tabs between, of which the first two are the key.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::{env, fs};

pub struct Sheet {
    path: PathBuf,
    heading: String,
    lines: BTreeMap<String, String>,
}

impl Sheet {
    /// Keeps the saved lines only if they are from this kind of processor.
    pub fn open(name: &str, columns: &str) -> Self {
        let path = PathBuf::from(format!("{}/data/{name}.tsv", env!("CARGO_MANIFEST_DIR")));
        let heading = format!("# {}\n# {columns}\n", processor());
        let saved = fs::read_to_string(&path).unwrap_or_default();
        let line = |line: &str| {
            let (end, _) = line.match_indices('\t').nth(1)?;
            Some((line[..end].into(), line[end + 1..].into()))
        };
        let lines = saved.strip_prefix(&heading).unwrap_or_default().lines();
        Self {
            lines: lines.filter_map(line).collect(),
            path,
            heading,
        }
    }

    pub fn set(&mut self, key: String, value: String) {
        self.lines.insert(key, value);
    }

    pub fn save(&self) -> Result<(), String> {
        let lines: String = self
            .lines
            .iter()
            .map(|(key, value)| format!("{key}\t{value}\n"))
            .collect();
        eprintln!("saving {}", self.path.display());
        fs::write(&self.path, self.heading.clone() + &lines).map_err(|error| error.to_string())
    }
}

pub fn processor() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name| {
        let mut lines = info.lines();
        lines.find_map(|line| Some(line.strip_prefix(name)?.split_once(": ")?.1))
    };
    // Linux has no name for an Arm core, only numbers.
    let numbers = field("CPU implementer").zip(field("CPU part"));
    let numbers = numbers.map(|(maker, part)| format!("Arm implementer {maker}, part {part}"));
    let model = numbers.as_deref().or(field("model name"));
    let backends: Vec<_> = bitlane::Backend::available()
        .map(|backend| backend.to_string())
        .collect();
    format!(
        "{}, with the backends {}",
        model.unwrap_or(env::consts::ARCH),
        backends.join(", ")
    )
}
