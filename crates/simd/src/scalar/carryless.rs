//! Carry-less multiplication.
