//! What the figures were measured on.

use std::{env, fs, process::Command};

/// The processor, its backends, and the compiler.
pub fn description() -> String {
    let backends: Vec<_> = bitlane::Backend::available()
        .map(|backend| backend.to_string())
        .collect();
    let processor = processor().unwrap_or(env::consts::ARCH.into());
    let rust = rust_version().unwrap_or("of an unknown version".into());
    format!(
        "{processor}, with Rust {rust} and the backends {}",
        backends.join(", ")
    )
}

/// Needs Linux.
fn processor() -> Option<String> {
    let info = fs::read_to_string("/proc/cpuinfo").ok()?;
    let field = |name| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find_map(|(key, value)| (key.trim() == name).then_some(value.trim()))
    };
    // Linux has no name for an Arm core, only numbers.
    if let Some((maker, part)) = field("CPU implementer").zip(field("CPU part")) {
        return Some(format!("Arm implementer {maker}, part {part}"));
    }
    // A virtual machine may give only the brand as its name, but the numbers tell the core.
    let (family, model): (u8, u8) = (
        field("cpu family")?.parse().ok()?,
        field("model")?.parse().ok()?,
    );
    let core = match (field("vendor_id")?, family, model) {
        ("AuthenticAMD", 25, 0x00..=0x0f | 0x20..=0x5f) => "Zen 3, ",
        ("AuthenticAMD", 25, _) => "Zen 4, ",
        ("AuthenticAMD", 26, _) => "Zen 5, ",
        _ => "",
    };
    Some(format!(
        "{} ({core}family {family}, model {model})",
        field("model name")?
    ))
}

fn rust_version() -> Option<String> {
    let output = Command::new("rustc").arg("--version").output().ok()?;
    let text = String::from_utf8(output.stdout).ok()?;
    text.split(' ').nth(1).map(String::from)
}
