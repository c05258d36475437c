//! For the programs that check streams: a figure beside its limit, and the process's memory.

use std::io;

/// Prints whether `figure` is at most `limit`, and returns that.
pub fn report(name: &str, figure: f64, limit: f64) -> bool {
    let verdict = if figure <= limit { "met" } else { "MISSED" };
    println!("{name:48} {verdict:6} {figure:6.2}  limit {limit}");
    figure <= limit
}

/// The most memory that this process has had so far, in MiB. Needs Linux.
pub fn peak_memory() -> io::Result<f64> {
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
    let kib: f64 = peak
        .and_then(|kib| kib.trim().parse().ok())
        .ok_or(io::ErrorKind::NotFound)?;
    Ok(kib / 1024.0)
}
