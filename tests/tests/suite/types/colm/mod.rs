//! What COLM has beyond the traits: any interval, lengths, slices and streams.

mod adapters;
mod intervals;
mod limit;
mod padding;
mod streams;

use bitlane_tests::assertions::colm::{Case, case, cases, is_zeros};
