//! Every type in the catalog gives the right bytes, on the backends that it should have.

mod answers;
mod backends;
mod fuzz;
mod long;
pub mod peers;
mod reference;
mod sweep;
