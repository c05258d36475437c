//! Internal to bitlane: vectors, CPU detection and dispatch.
