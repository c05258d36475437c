//! Arithmetic on words.
