//! A [`Form`](form::Form) for each way to hold the state.
//!
//! | method | a position is | for |
//! | --- | --- | --- |
//! | [`fixsliced`] | a bit of a 32-bit lane | integers, and blocks that each have their own key |
//! | [`bytesliced`] | a byte, with a bit for each of eight blocks | batches |
//! | [`cells`] | a byte, with a bit for each slice | single blocks |

pub mod bit_moves;
pub mod byte_keys;
pub mod byte_moves;
pub mod bytesliced;
pub mod cells;
pub mod fixsliced;
pub mod form;
pub mod key_schedule;
pub mod lane_keys;
pub mod lanes;
