//! The AES round without AES instructions. Deoxys is built from it too.

pub mod field;
pub mod fixsliced;
pub mod state;
pub mod vector_permute;
