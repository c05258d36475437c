//! The checks that every algorithm in the catalog passes on every backend.

mod allocation;
mod answers;
mod backends;
mod batches;
mod colm;
mod counter_modes;
mod freed;
mod fuzz;
mod gcm;
mod harness;
mod heap;
mod keys;
mod lightmac;
mod long;
mod macs;
mod older_closure;
mod pages;
mod peers;
mod reference;
mod refusal;
mod skinny;
mod sweep;
mod wiping;
