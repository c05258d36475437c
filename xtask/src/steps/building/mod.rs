//! The sources are tidy, and build for every target and every kind of user.

pub mod builds;
pub mod lint;
pub mod outside;
pub mod platforms;
pub mod rustdoc;
