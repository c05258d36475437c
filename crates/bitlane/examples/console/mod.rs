//! Printing for `gateway` and `sensor_frame`. `println!` would panic once the reader has gone, as in
//! `gateway | head -1`.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

pub type Result = std::result::Result<(), Box<dyn Error>>;

/// Gives `run` the standard output, and exits quietly if that is closed.
pub fn main(run: fn(&mut dyn Write) -> Result) -> ExitCode {
    match run(&mut io::stdout()) {
        Err(error) if error.downcast_ref().map(io::Error::kind) != Some(ErrorKind::BrokenPipe) => {
            let _ = writeln!(io::stderr(), "{}: {error}", env!("CARGO_CRATE_NAME"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
