//! bitlane's types inside RustCrypto's modes, of both generations.

mod buffers;
mod every_type;
mod manual;
mod modes;
mod naive;
mod older;
mod streams;
