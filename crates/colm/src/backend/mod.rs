//! Two ways through a message. [`staged`] is complete, and runs on any AES engine. With AES
//! instructions, [`pipelined`] first takes as much of a long input as suits it.

pub mod pipelined;
pub mod staged;
