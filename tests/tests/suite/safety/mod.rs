//! Every type in the catalog refuses bad input, keeps to its memory and leaves no secret behind.

mod allocation;
mod freed;
mod keys;
mod pages;
mod refusal;
mod wiping;
