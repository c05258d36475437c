//! The reference for skinny.
