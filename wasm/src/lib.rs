//! Arguments, output and a clock, which the standard library lacks on `wasm32-unknown-unknown`.
//! `run.mjs` provides them.

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    fn host_arguments(start: *mut u8, capacity: usize) -> usize;
    fn host_print(start: *const u8, len: usize);
    safe fn host_milliseconds() -> f64;
}

/// Has a panic print its message, and returns the program's arguments.
pub fn start() -> Vec<String> {
    std::panic::set_hook(Box::new(|panic| print(&panic.to_string())));
    let mut line = [0; 1024];
    // SAFETY: the host writes no more bytes than it is told.
    let len = unsafe { host_arguments(line.as_mut_ptr(), line.len()) };
    let line = String::from_utf8_lossy(&line[..len]);
    line.split_whitespace().map(String::from).collect()
}

/// Prints a line.
pub fn print(line: &str) {
    // SAFETY: the host only reads those bytes.
    unsafe { host_print(line.as_ptr(), line.len()) }
}

/// The seconds since the host started.
pub fn seconds() -> f64 {
    host_milliseconds() / 1000.0
}
