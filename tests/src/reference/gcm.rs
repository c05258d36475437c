//! The reference for gcm.
