//! Checks common to all of bitlane's algorithms.
