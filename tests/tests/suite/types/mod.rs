//! What only some types have.

pub mod batches;
mod colm;
mod conversions;
mod counter_modes;
mod dyn_aead;
mod gcm;
mod gcm_siv;
mod lightmac;
mod macs;
mod ocb;
mod older_closure;
mod skinny;
mod xts;
