//! What is drawn from the records of the steps.

pub mod matrix;
