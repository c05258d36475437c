//! What only some types have.

pub mod batches;
mod colm;
mod counter_modes;
mod gcm;
mod lightmac;
mod macs;
mod older_closure;
mod skinny;
