//! The library keeps its speed, and builds quickly.

pub mod armv7;
pub mod build_time;
pub mod debug_speed;
pub mod inlining;
pub mod instructions;
pub mod race;
