//! Benchmarks of bitlane beside its peers.
