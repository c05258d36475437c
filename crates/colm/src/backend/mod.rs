//! The ways through a message. [`staged`] is complete, and runs on any AES engine. With AES
//! instructions, [`pipelined`] first takes as much of a long input as suits it. Microcontrollers
//! take [`compact`] instead of both.

pub mod compact;
pub mod pipelined;
pub mod staged;
