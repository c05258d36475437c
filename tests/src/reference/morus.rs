//! The reference for morus.
