//! Internal to bitlane: RustCrypto trait glue, tag comparison and the failure rule.
