//! The reference for camellia.
