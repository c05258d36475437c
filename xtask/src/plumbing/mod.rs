//! What the steps share: running programs, files, the machines, and the record of coverage.

pub mod bochs;
pub mod command;
pub mod coverage;
pub mod files;
pub mod machine;
pub mod probe;
